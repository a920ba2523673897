#include "ellig/audit.hpp"

#include "commands/audit_report.hpp"
#include "commands/common/transform.hpp"

namespace ellig::cli {
namespace {

// Without --size, one short line would shrink the audit of all, so each must have room for a key.
constexpr size_t shortest_key = 32;

// Records are parsed one by one, because their lengths may all differ. The reader has already cut raw ones.
void add_records(Values& batch, const Parser& parser, size_t offset, Audit& audit) {
  const size_t needed = offset + parser.expected.size.value_or(shortest_key);
  for (size_t i = 0; i < batch.records.size(); ++i) {
    if (batch.faults.contains(i)) continue;
    std::optional<Value> value;
    try {
      value = batch.parse(parser, i);
      if (const Suite* named = value->stated.suite; named != nullptr && named != &parser.suite())
        throw InputError(concat({"this key is on ", named->name, ", but the audit is on ", parser.suite().name}));
      if (value->bytes.size() < needed) {
        throw InputError(concat({"this string has ", std::to_string(value->bytes.size()), " bytes, but needs ",
                                 std::to_string(needed), "; --keep-going skips such lines"}));
      }
    } catch (const InputError& error) {
      batch.fail(i, error.what());
      continue;
    }
    audit.add(ByteView(value->bytes).subspan(offset, parser.expected.size.value_or(std::dynamic_extent)));
  }
}

Exit audit_all(const Session& session, const std::vector<std::string>& operands, Destination& output, unsigned jobs) {
  Expected expected = expect_hidden_keys(session);
  expected.any_size = true;
  Writer writer = make_writer(session, output);
  ValueReader reader(session, operands, expected, session.curve(), [&](const Values& failed) { writer.write(failed); });
  const Suite& suite = reader.parser.suite();
  const bool is_raw = expected.format == &formats::raw;
  const auto offset = static_cast<size_t>(is_raw ? 0 : session.number(option::offset, 0, INT32_MAX).value_or(0));
  Audit audit(suite, {.kernel = chosen_kernel, .threads = jobs});
  for (Values batch; reader.read(batch) != Load::none; writer.write(batch))
    add_records(batch, reader.parser, offset, audit);

  const AuditReport findings = audit.report();
  if (findings.strings == 0) throw InputError("there are no hidden keys to audit");
  const Colour colour{output.is_terminal() && environment("NO_COLOR").empty() && environment("TERM") != "dumb"};
  output.write(session.has(option::json) ? report_as_json(findings) : report_as_text(findings, colour));
  if (findings.verdict() == Verdict::fail) return std::max(writer.worst, Exit::no);
  if (findings.verdict() == Verdict::pass && findings.had_own_tests()) return writer.worst;
  report(findings.had_own_tests() ? "no test could run; give more strings"
                                  : concat({"the tests for ", suite.name, " could not run, since its hidden keys have ",
                                            Expected{Kind::hidden_key}.sizes(suite), " bytes"}));
  return std::max(writer.worst, Exit::usage);
}

}  // namespace

Command audit_command() {
  return {.name = "audit",
          .summary = "test whether hidden keys, made by any program, can be told from random",
          .usage = "[OPTIONS] [INPUT...]",
          .details =
              "Runs a statistical test for each known way to make hidden keys wrongly. The strings may be keys, or\n"
              "whole messages, in which every offset is searched for a flawed key. Give them in the order in which\n"
              "they were made; 3,000 are enough for most curves. Name the curve with -c: on the wrong one, most\n"
              "faults do not show. The exit status is 1 if a test fails. A pass means only that no known\n"
              "distinguisher was found.",
          .examples =
              "  ellig keygen -n 10000 | ellig audit\n"
              "  ellig audit -c secp256k1 first-payloads.txt\n"
              "  ellig audit --from raw --size 32 --offset 0 captures/*",
          .options = {option::curve, option::from.listing(Kind::hidden_key),
                      option::size.described("test only N bytes of each string"),
                      option::offset.described("skip N bytes of each line, or with --from raw, of each file"),
                      option::stride, option::json, option::output, option::force,
                      option::keep_going.described("report a record that fails, such as a short capture, and go on"),
                      option::jobs, option::kernel, option::quiet},
          .run = [](const Session& session) {
            return for_each_output(session, {}, std::bind_front(audit_all, std::cref(session)));
          }};
}

}  // namespace ellig::cli
