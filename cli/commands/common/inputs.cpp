#include "commands/common/inputs.hpp"

#include <algorithm>

#include "ellig/audit.hpp"
#include "parse/mistakes.hpp"

namespace ellig::cli {
namespace {

Curve curve_by_format(const Expected& expected, const Curve& curve) {
  const auto is_x25519 = [](const Suite& suite) { return suite.key_files.is_x25519; };
  return expected.format == Format::wg ? curve.after(&*std::ranges::find_if(all_suites(), is_x25519), "--from") : curve;
}

Syntax chosen_syntax(const Session& session, const Parser& parser, bool whole_chains) {
  if (is_signature(parser.expected.kind)) signatures_of(parser.suite());
  if (is_ciphertext(parser.expected.kind)) kem_of(parser.suite());
  Syntax syntax = parser.expected.syntax(parser.suite());
  syntax.keeps_going = session.has(option::keep_going);
  syntax.whole_chains = whole_chains;
  if (!session.has(option::offset) && !session.has(option::stride)) return syntax;
  if (syntax.layout.style != Style::raw) {
    throw InputError("--offset and --stride pick strings out of binary records; add --from raw");
  }
  syntax.layout.offset = session.number(option::offset, 0, INT64_MAX).value_or(0);
  syntax.layout.stride = session.number(option::stride, syntax.layout.size, INT64_MAX);
  return syntax;
}

Syntax with_whole_chains(Syntax syntax) {
  syntax.whole_chains = true;
  return syntax;
}

// Random bytes have a chance below 2⁻⁶⁰ of passing.
bool looks_like_digits(std::string_view record) {
  return record.size() >= 32 &&
         std::ranges::all_of(bytes_of(record), [](uint8_t c) { return std::isalnum(c) != 0 || c == '+' || c == '/'; });
}

}  // namespace

ValueReader::ValueReader(Parser its_parser, std::vector<std::string> operands, bool is_option)
    : parser(std::move(its_parser)),
      records(
          std::move(operands), [this, is_option](const std::string& each) { return open(each, is_option); },
          with_whole_chains(parser.expected.syntax(parser.suite())), 256) {}

ValueReader::ValueReader(const Session& session, std::vector<std::string> operands, const Expected& expected,
                         const Curve& curve, const PassOn& pass_on)
    : parser{expected, curve_by_format(expected, curve), session.passphrase},
      records(
          std::move(operands), [this](const std::string& each) { return open(each, false); },
          chosen_syntax(session, parser, !pass_on), session.batch_size) {
  if (expected.of_any_size && !expected.size && expected.format != Format::raw) settle_size();
  const bool can_name_curve =
      expected.format != Format::raw && !is_signature(expected.kind) && !is_ciphertext(expected.kind);
  if (parser.curve.origin.empty() && can_name_curve) settle_curve(session.has(option::keep_going), pass_on);
  check_size(expected, parser.suite());
  // The longest usual record is a line from keygen.
  if (parser.suite().kem) records.fit_batches(parser.suite().largest_batch, 5 * parser.suite().hidden.encoded);
  // A key file that names the curve gets its own complaint.
  const bool names_itself = expected.format && key_format(*expected.format) && expected.kind != Kind::signature;
  if (expected.format && !names_itself) require_format(*expected.format, expected.kind, parser.curve);
  if (expected.format == Format::raw && !records.peek().empty() && looks_like_digits(records.peek()[0].text)) {
    warn(concat({records.name(), " looks like text; if it is, leave out --from raw"}));
  }
}

Source ValueReader::open(const std::string& operand, bool is_whole) {
  const Expected& expected = parser.expected;
  const bool exists = operand == "-" || status_of(operand);
  // One that only nearly parses is a value too, so as to say what is wrong with it.
  const bool is_no_file = !exists && resembles_value(operand);
  if (expected.kind == Kind::secret_key) {
    if (is_no_file) throw InputError(secret_as_argument);
    Source source = Source::open(operand);
    if (is_whole) source.await_all(longest_record, "a secret key may have at most 1 MiB");
    return source;
  }
  if (is_held_open(operand) || (expected.format && is_binary(*expected.format))) return Source::open(operand);
  if (is_no_file) return Source::of_argument(operand);
  Parsed parsed = parser.parse(text::trim(operand));
  if (!std::holds_alternative<Value>(parsed)) return Source::open(operand);
  if (exists) warn(concat({operand, " is taken as a value; for the file of that name, put ./ in its path"}));
  if (!contains(operand, "\n")) parsed_ahead_.push_back(std::move(parsed));
  return Source::of_argument(operand);
}

const Parsed& ValueReader::parsed(size_t index) {
  while (parsed_ahead_.size() <= index)
    parsed_ahead_.push_back(parser.parse(records.peek()[parsed_ahead_.size()].text));
  return parsed_ahead_[index];
}

// One string of an odd size is more likely damaged, so several must agree.
void ValueReader::settle_size() {
  constexpr size_t enough = 16;
  const auto odd_size = [&](size_t index) {
    const auto* mistake = std::get_if<Mistake>(&parsed(index));
    return mistake != nullptr && mistake->bytes.size() <= audit_longest_string ? mistake->bytes.size() : 0;
  };
  if (records.peek(enough).size() < enough) return;
  for (size_t index = 0; index < enough; ++index) {
    if (odd_size(index) == 0 || odd_size(index) != odd_size(0)) return;
  }
  parser.expected.size = odd_size(0);
  parsed_ahead_.clear();
}

void ValueReader::settle_curve(bool keeps_going, const PassOn& pass_on) {
  constexpr size_t most_held = 256;
  size_t failed = 0;
  const auto pass_on_failed = [&] {
    if (Values batch; pass_on && take(std::exchange(failed, 0), batch) != Load::none) pass_on(parser, batch);
  };
  while ((pass_on || failed < most_held) && failed < records.peek(failed + 1).size()) {
    const Value* value = std::get_if<Value>(&parsed(failed));
    const bool is_other_key_file =
        value != nullptr && value->format && value->format != KeyFormat::secret_line && value->suite != &parser.suite();
    if (value != nullptr && (!keeps_going || !is_other_key_file || leads_mixed_lists(*value->suite))) {
      const Curve curve = parser.curve.after(value->suite, records.name());
      pass_on_failed();
      if (failed != 0) parsed_ahead_.clear();  // those that failed on the default curve may parse on this one
      parser.curve = curve;
      return;
    }
    if (++failed == records.peek().size() || !keeps_going) pass_on_failed();
    if (!keeps_going) return;
  }
}

Load ValueReader::take(size_t count, Values& batch) {
  batch.parsed_ahead.clear();
  for (; batch.parsed_ahead.size() < count && !parsed_ahead_.empty(); parsed_ahead_.pop_front()) {
    batch.parsed_ahead.push_back(std::move(parsed_ahead_.front()));
  }
  if (parser.expected.kind == Kind::hidden_key && std::exchange(last_source_, records.name()) != records.name()) {
    const std::optional<Value> key = value_beside(records.name(), ".hidden", ".pub", {Kind::public_key});
    if (key && key->suite != nullptr && key->suite != &parser.suite()) {
      warn(concat({records.name(), " is read on ", parser.suite().name, ", but the public key beside it is on ",
                   key->suite->name, "; if they belong together, give -c ", key->suite->name}));
    }
  }
  return records.take(count, batch);
}

std::optional<Value> value_beside(std::string_view source, std::string_view its_suffix, std::string_view suffix,
                                  const Expected& expected) {
  if (!source.ends_with(its_suffix)) return std::nullopt;
  const std::string path = concat({source.substr(0, source.size() - its_suffix.size()), suffix});
  if (!is_regular(status_of(path))) return std::nullopt;
  RecordReader reader({path}, Source::open, {}, 1);
  Parsed parsed = parse_value(reader.peek().empty() ? "" : reader.peek()[0].text, expected, all_suites()[0]);
  return std::holds_alternative<Value>(parsed) ? std::optional(std::get<Value>(std::move(parsed))) : std::nullopt;
}

void check_size(Expected expected, const Suite& suite) {
  const std::optional<size_t> size = std::exchange(expected.size, std::nullopt);
  const HiddenSizes& hidden = suite.hidden;
  if (expected.kind == Kind::hidden_key && !size && expected.format == Format::raw &&
      hidden.generated != hidden.encoded) {
    throw InputError(concat({"raw hidden keys need --size: ", std::to_string(hidden.generated),
                             " if keygen made them, or ", std::to_string(hidden.encoded), " if encode did"}));
  }
  if (size && !expected.of_any_size && !expected.shape_of(*size, suite)) {
    throw InputError(concat({"--size must be ", expected.sizes(suite), " on ", suite.name}));
  }
}

Expected expect_hidden_keys(const Session& session) {
  return {.kind = Kind::hidden_key,
          .format = session.format(option::from, Kind::hidden_key),
          .size = session.number(option::size, 1, audit_longest_string)};
}

}  // namespace ellig::cli
