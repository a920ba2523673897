#include "ellig/audit.hpp"

#include "commands/audit_report.hpp"
#include "commands/common/transform.hpp"

namespace ellig::cli {
namespace {

struct Examination {
  std::optional<Examiner> examiner;
  Values batch;
  std::vector<Observation> observations;
};

// Some tests compare neighbours, so strings of different sizes go back into the input's order.
void examine(const Parser& parser, Examination& exam) {
  if (!exam.examiner) exam.examiner.emplace(parser.suite(), chosen_kernel);
  exam.batch.parse_all(parser);
  exam.observations.assign(exam.batch.records.size(), {});
  for (const Group& group : exam.batch.groups) {
    std::vector<Observation> examined = exam.examiner->examine(HiddenKeys(group.values));
    for (size_t i = 0; i < examined.size(); ++i) exam.observations[group.indexes[i]] = std::move(examined[i]);
  }
  std::erase_if(exam.observations, [](const Observation& observation) { return observation.string.empty(); });
}

Colour colour_for(const Destination& output) {
  return output.is_terminal() && environment("NO_COLOR").empty() && environment("TERM") != "dumb" ? Colour::yes
                                                                                                  : Colour::no;
}

Exit audit_all(const Session& session, const std::vector<std::string>& operands, Destination& output, unsigned jobs) {
  Expected expected = expect_hidden_keys(session);
  expected.any_size = true;
  Writer writer = make_writer(session, output);
  ValueReader reader(session, operands, expected, session.curve(), [&](const Values& failed) { writer.write(failed); });
  const Suite& suite = reader.parser.suite();
  Audit audit(suite);
  run_pipeline<Examination>(
      jobs, [&](Examination& exam) { return reader.read(exam.batch); },
      [&](Examination& exam) { examine(reader.parser, exam); },
      [&](const Examination& exam) {
        writer.write(exam.batch);
        audit.add(exam.observations);
      });

  const AuditReport findings = audit.report();
  if (findings.strings == 0) throw InputError("there are no hidden keys to audit");
  output.write(session.has(option::json) ? report_as_json(findings) : report_as_text(findings, colour_for(output)));
  if (findings.verdict() == Verdict::fail) return std::max(writer.worst, Exit::no);
  if (findings.verdict() == Verdict::pass && findings.had_own_tests) return writer.worst;
  report(findings.had_own_tests ? "no test could run; give more strings"
                                : concat({"the tests for ", suite.name, " could not run, since its hidden keys have ",
                                          Expected{Kind::hidden_key}.sizes(suite), " bytes"}));
  return std::max(writer.worst, Exit::usage);
}

Exit run_audit(const Session& session) {
  return for_each_output(session, {}, std::bind_front(audit_all, std::cref(session)));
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
          .options = {option::curve, option::from_bytes, option::size, option::offset, option::stride, option::json,
                      option::output, option::force,
                      option::keep_going.described("report a record that fails, such as a short capture, and go on"),
                      option::jobs, option::kernel, option::quiet},
          .run = run_audit};
}

}  // namespace ellig::cli
