#include "commands/common/inputs.hpp"

#include <algorithm>
#include <cctype>
#include <limits>

#include "parse/mistakes.hpp"

namespace ellig::cli {
namespace {

Input open_operand(const std::string& operand, const Expected& expected, const Suite& suite) {
  if (operand == "-" || expected.kind == Kind::secret_key || (expected.format && is_binary(*expected.format))) {
    return Input::open(operand);
  }
  const bool exists = status_of(operand).has_value();
  const bool parses = std::holds_alternative<Value>(parse_value(text::trim(operand), expected, suite));
  if (parses && exists) warn(concat({operand, " is taken as a value; for the file of that name, put ./ in its path"}));
  // One that only nearly parses is read too, to say what is wrong with it.
  const bool is_literal = parses || (!exists && resembles_value(operand));
  return is_literal ? Input::from_memory(argument_name, bytes_of(operand)) : Input::open(operand);
}

void choose_layout(const Session& session, Syntax& syntax) {
  if (!session.has(option::offset) && !session.has(option::stride)) return;
  if (syntax.style != Style::raw)
    throw InputError("--offset and --stride pick strings out of binary records; add --from raw");
  constexpr uint64_t largest_file = std::numeric_limits<int64_t>::max();
  syntax.raw.offset = session.number(option::offset, 0, largest_file).value_or(0);
  syntax.raw.stride = session.number(option::stride, syntax.raw.size, largest_file);
}

void check_size(Expected expected, const Suite& suite) {
  const std::optional<size_t> size = std::exchange(expected.size, std::nullopt);
  const HiddenSizes& hidden = suite.hidden;
  if (!size && expected.format == Format::raw && hidden.generated != hidden.encoded) {
    throw InputError(concat({"raw hidden keys need --size: ", std::to_string(hidden.generated),
                             " if keygen made them, or ", std::to_string(hidden.encoded), " if encode did"}));
  }
  if (!size || expected.encoding_of(*size, suite)) return;
  throw InputError(concat({"--size must be ", expected.sizes(suite), " on ", suite.name}));
}

// Random bytes have a chance below 2⁻⁶⁰ of passing.
bool looks_like_digits(std::string_view record) {
  return record.size() >= 32 &&
         std::ranges::all_of(bytes_of(record), [](uint8_t c) { return std::isalnum(c) != 0 || c == '+' || c == '/'; });
}

// The curve of the run, if this record settles it.
std::optional<Curve> curve_by(std::string_view record, const Source& source, bool keeps_going) {
  const Parser& parser = source.parser;
  const Parsed parsed = parse_value(record, parser.expected, parser.suite(), parser.passphrase);
  const Value* value = std::get_if<Value>(&parsed);
  if (value == nullptr) return std::nullopt;
  const bool is_other_key_file =
      value->format && value->format != KeyFormat::secret_line && value->suite != &parser.suite();
  if (keeps_going && is_other_key_file && !leads_mixed_lists(*value->suite)) return std::nullopt;
  return parser.curve.after(value->suite, source.records.source());
}

Curve settle_curve(Source& source, bool keeps_going, const FaultSink& sink) {
  constexpr size_t most_held = 256;
  for (size_t failed = 0; failed < most_held || sink;) {
    const std::span<const Record> records = source.records.peek(failed + 1);
    if (failed == records.size()) break;
    std::optional<Curve> curve;
    while (failed < records.size() && !(curve = curve_by(records[failed].text, source, keeps_going))) {
      ++failed;
      if (!keeps_going) return source.parser.curve;
    }
    if (sink && failed > 0) {
      Values batch;
      source.records.take(std::exchange(failed, 0), batch);
      parse_batch(source.parser, batch);
      sink(batch, faults_of(source.parser, batch));
    }
    if (curve && (sink || failed < most_held)) return *curve;
  }
  return source.parser.curve;
}

}  // namespace

RecordReader read_operands(const Session& session, std::vector<std::string> operands, const Expected& expected,
                           const Suite& suite, const Syntax& syntax) {
  for (const std::string& operand : operands) {
    if (expected.kind == Kind::secret_key && resembles_value(operand) && !status_of(operand)) {
      throw InputError(secret_as_argument);
    }
  }
  const auto open = [expected, &suite](const std::string& operand) { return open_operand(operand, expected, suite); };
  return {std::move(operands), open, syntax, session.batch_size()};
}

Source open_source(const Session& session, std::vector<std::string> operands, const Expected& expected, Curve curve,
                   const FaultSink& sink) {
  if (expected.format == Format::wg) {
    const auto is_x25519 = [](const Suite& suite) { return suite.key_files.is_x25519; };
    curve = curve.after(&*std::ranges::find_if(all_suites(), is_x25519), "--from");
  }
  if (expected.kind == Kind::hidden_key && expected.format == Format::raw) check_size(expected, *curve.suite);
  Syntax syntax = expected.syntax(*curve.suite);
  syntax.keeps_going = session.has(option::keep_going);
  syntax.whole_chains = !sink;
  choose_layout(session, syntax);

  Source source{{expected, curve, session.passphrase()},
                read_operands(session, std::move(operands), expected, *curve.suite, syntax)};
  const bool can_name_curve = expected.format != Format::raw && !is_signature(expected.kind);
  if (curve.origin.empty() && can_name_curve) source.parser.curve = settle_curve(source, syntax.keeps_going, sink);
  if (expected.kind == Kind::hidden_key) check_size(expected, source.parser.suite());
  // A key file that names the curve gets its own complaint.
  const bool names_itself = expected.format && key_format(*expected.format) && expected.kind != Kind::signature;
  if (expected.format && !names_itself) require_format(*expected.format, expected.kind, source.parser.curve);

  if (expected.format == Format::raw && !source.records.peek().empty() &&
      looks_like_digits(source.records.peek()[0].text)) {
    warn(concat({source.records.source(), " looks like text; if it is, leave out --from raw"}));
  }
  return source;
}

Expected expect_hidden_keys(const Session& session) {
  constexpr uint64_t largest = 1024;
  return {.kind = Kind::hidden_key,
          .format = session.format(option::from, Kind::hidden_key),
          .size = session.number(option::size, 1, largest)};
}

Expected expect_peer_keys(const Session& session) {
  if (session.has(option::hidden_key)) return {.kind = Kind::hidden_key};
  return {.kind = Kind::public_key, .offers_hidden_key = true};
}

}  // namespace ellig::cli
