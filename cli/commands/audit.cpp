#include "ellig/audit.hpp"

#include "commands/audit_report.hpp"
#include "commands/commands.hpp"
#include "commands/common/transform.hpp"
#include "run/pipeline.hpp"

namespace ellig::cli {
namespace {

constexpr Option json{"--json", "", "", "print the report as JSON"};

struct Work {
  Examiner examiner;
  Values batch = {};
  Faults faults = {};
  std::vector<Observation> observations = {};
};

// Some tests compare neighbours, so strings of different sizes go back into the input's order.
void examine(const Parser& parser, Work& work) {
  parse_batch(parser, work.batch);
  work.faults = faults_of(parser, work.batch);
  work.observations.assign(work.batch.records.size(), {});
  for (const Group& group : work.batch.groups) {
    std::vector<Observation> examined = work.examiner.examine(HiddenKeys(group.values));
    for (size_t i = 0; i < examined.size(); ++i) work.observations[group.indexes[i]] = std::move(examined[i]);
  }
  std::erase_if(work.observations, [](const Observation& observation) { return observation.string.empty(); });
}

Colour colour_for(const Destination& output) {
  return output.is_terminal() && environment("NO_COLOR").empty() && environment("TERM") != "dumb" ? Colour::yes
                                                                                                  : Colour::no;
}

Exit audit_all(const Session& session, const std::vector<std::string>& operands, Destination& output, unsigned jobs) {
  Expected expected = expect_hidden_keys(session);
  expected.audited = true;
  Writer writer = make_writer(session, output);
  const auto report_faults = [&](const RecordBatch& /*batch*/, const Faults& faults) { writer.write({}, faults); };
  Source source = open_source(session, operands, expected, session.curve(), report_faults);
  Audit audit(source.parser.suite());
  const auto write = [&](Work& work) {
    report_faults(work.batch, work.faults);
    audit.add(work.observations);
  };
  run_pipeline<Work>(jobs, {[&] { return Work{Examiner(source.parser.suite(), session.kernel())}; },
                            [&](Work& work) { return source.records.read(work.batch); },
                            [&](Work& work) { examine(source.parser, work); }, write});

  const AuditReport findings = audit.report();
  if (findings.strings == 0) throw InputError("there are no hidden keys to audit");
  output.write(session.has(json) ? report_as_json(findings) : report_as_text(findings, colour_for(output)));
  if (findings.verdict() != Verdict::too_few_samples) {
    return std::max(writer.worst(), findings.verdict() == Verdict::fail ? Exit::no : Exit::ok);
  }
  report("no test could run; give more strings");
  return std::max(writer.worst(), Exit::usage);
}

Exit run(const Session& session) {
  return for_each_output(session, {}, session.jobs(), [&](const auto& operands, Destination& output, unsigned jobs) {
    return audit_all(session, operands, output, jobs);
  });
}

}  // namespace

Command audit_command() {
  return {.name = "audit",
          .summary = "test whether hidden keys, made by any program, can be told from random",
          .usage = "[OPTIONS] [INPUT...]",
          .details =
              "Runs a statistical test for each known way to make hidden keys wrongly. Give the strings in the\n"
              "order in which they were made, each for a different key; 5,000 are enough for every test. Name\n"
              "their curve with -c: on the wrong one, most faults do not show. The exit status is 1 if a test\n"
              "fails. A pass means only that no known distinguisher was found.",
          .examples =
              "  ellig keygen -n 10000 | ellig audit\n"
              "  ellig audit --from raw --size 32 --offset 0 captures/*",
          .options = {option::curve, option::from_bytes, option::size, option::offset, option::stride, json,
                      option::output, option::force,
                      option::described(option::keep_going,
                                        "report a record that fails, such as a short capture, and go on"),
                      option::jobs, option::kernel, option::quiet},
          .most_operands = any_number,
          .run = run};
}

}  // namespace ellig::cli
