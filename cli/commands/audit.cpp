#include "ellig/audit.hpp"

#include <cstdlib>
#include <limits>

#include "commands/audit_report.hpp"
#include "commands/commands.hpp"
#include "records/values.hpp"

namespace ellig::cli {
namespace {

constexpr Option offset{"--offset", "", "N",
                        "with --from raw, skip N bytes of each file; alone, take one string from each"};
constexpr Option stride{"--stride", "", "N", "with --from raw, the strings begin N bytes apart"};
constexpr Option json{"--json", "", "", "print the report as JSON"};

class AuditWorker : public Worker {
 public:
  AuditWorker(const Session& session, ValueReader& reader, Audit& audit)
      : engine_(session.engine()), reader_(reader), audit_(audit) {}

  Intake read() override { return reader_.read(values_); }

  // Some tests compare neighbours, so strings of the two sizes go back into the input's order.
  void compute() override {
    Faults faults;
    reader_.parse(values_, engine_, faults);
    if (!faults.empty()) throw InputError(faults.begin()->second.message);
    specimens_.resize(values_.records.size());
    for (const Group& group : values_.groups) {
      if (group.count() == 0) continue;
      const std::vector<Specimen> examined = examine(engine_, group.bytes(), group.size);
      for (size_t i = 0; i < examined.size(); ++i) specimens_[group.indexes[i]] = examined[i];
    }
  }

  void write() override { audit_.add(specimens_); }

 private:
  Engine engine_;
  ValueReader& reader_;
  Audit& audit_;
  Values values_;
  std::vector<Specimen> specimens_;
};

std::optional<RawLayout> chosen_layout(const Session& session, const Expected& expected) {
  if (!session.has(offset) && !session.has(stride)) return std::nullopt;
  if (expected.format != Format::raw) {
    throw InputError("--offset and --stride pick strings out of binary records; add --from raw");
  }
  constexpr uint64_t largest_file = std::numeric_limits<int64_t>::max();
  const uint64_t least_stride = expected.size;  // overlapping strings are not independent, and would raise false alarms
  return RawLayout{.size = expected.size,
                   .offset = session.number(offset, 0, largest_file).value_or(0),
                   .stride = session.number(stride, least_stride, largest_file)};
}

Colour colour_for(const Output& output) {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value != nullptr ? value : "");
  };
  return output.is_terminal() && variable("NO_COLOR").empty() && variable("TERM") != "dumb" ? Colour::yes : Colour::no;
}

Exit run(Session& session) {
  const Expected expected = expect_hidden_keys(session);
  const std::optional<RawLayout> layout = chosen_layout(session, expected);
  Output output = session.open_output();
  ValueReader reader(session, expected, session.inputs(), layout);
  Audit audit(session.curve());
  run_pipeline(session.jobs(), [&] { return std::make_unique<AuditWorker>(session, reader, audit); });

  const AuditReport report = audit.report();
  if (report.findings.empty()) throw InputError("there are no hidden keys to audit");
  output.write(session.has(json) ? report_as_json(report) : report_as_text(report, colour_for(output)));
  output.commit();
  if (report.verdict() == Verdict::too_few_samples) throw InputError("no test could run; give more strings");
  return report.verdict() == Verdict::fail ? Exit::no : Exit::ok;
}

}  // namespace

Command audit_command() {
  return {.name = "audit",
          .summary = "test whether hidden keys, made by any program, can be told from random",
          .usage = "[OPTIONS] [INPUT...]",
          .details =
              "Runs a statistical test for each known way to make hidden keys wrongly. Give the strings in the\n"
              "order in which they were made, each for a different key; 3,000 are enough for every test. Name\n"
              "their curve with -c: on the wrong one, most faults do not show. The exit status is 1 if a test\n"
              "fails. A pass means only that no known distinguisher was found.",
          .examples =
              "  ellig keygen -n 10000 | ellig audit\n"
              "  ellig audit --from raw --size 32 --offset 0 captures/*",
          .options = {option::curve, option::from_bytes, option::size, offset, stride, json, option::output,
                      option::jobs, option::kernel, option::quiet},
          .most_operands = any_number,
          .run = run};
}

}  // namespace ellig::cli
