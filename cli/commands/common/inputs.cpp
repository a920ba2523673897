#include "commands/common/inputs.hpp"

#include "ellig/audit.hpp"

namespace ellig::cli {
namespace {

std::optional<Value> try_parse(const Parser& parser, const Record& record) try {
  return parser.parse(record);
} catch (const InputError&) {
  return std::nullopt;
}

// A hidden key decodes on every curve, and may even pass for a public key, so a mistake would give an unrelated key
// without any error. The names of keygen's files are the only clue.
void check_hidden_file(const std::string& path, const Parser& parser) {
  if (!path.ends_with(".hidden")) return;
  if (is_point(parser.expected.kind)) {
    throw InputError(
        path + ": by its name this is a hidden key, but a plain public key is wanted; " +
        (contains(parser.expected.hint, "--hidden-key") ? "give --hidden-key" : "'ellig decode' prints that"));
  }
  if (parser.expected.kind != Kind::hidden_key) return;
  const Suite* own = nullptr;
  for (const std::string_view suffix : {".pub", ""}) {
    const auto key = own == nullptr
                         ? value_beside(path, ".hidden", suffix, {.kind = Kind::public_key, .also = Kind::secret_key})
                         : std::nullopt;
    if (key) own = key->stated.suite;
  }
  const bool is_asked_for = !parser.curve.origin.empty() || !environment("ELLIG_CURVE").empty();
  if (own == nullptr || own == &parser.suite() || (is_asked_for && &exchange_suite(*own) == &parser.suite())) return;
  throw InputError(concat({path, ": this would be read on ", parser.suite().name, ", but the key beside it is on ",
                           own->name, "; give -c ", own->name}));
}

Source open_operand(const std::string& operand, const Parser& parser) {
  const Expected& expected = parser.expected;
  const bool exists = operand == "-" || is_held_open(operand) || status_of(operand);
  const bool is_keylike =
      exists ? could_be_key(operand) : could_be_key(unknown_part_of(operand)) && !contains(operand, ".");
  if (expected.kind == Kind::secret_key) {
    if (!exists && is_keylike) throw InputError(secret_as_argument);
    Source source = Source::open(operand);
    if (expected.is_option) source.await_all(longest_record, "a secret key may have at most 1 MiB");
    return source;
  }
  if (!is_held_open(operand) && (expected.format == nullptr || !expected.format->is_binary)) {
    // One that only nearly parses is taken for a value too, so that the error says what is wrong with it.
    const bool is_value =
        (!exists && is_keylike) || ((!exists || is_keylike) && try_parse(parser, {text::trim(operand)}));
    if (is_value && exists) warn(operand + " is taken as a value; for the file of that name, put ./ in its path");
    if (is_value) return Source::of_argument(operand);
  }
  Source source = Source::open(operand);
  check_hidden_file(operand, parser);
  return source;
}

Syntax chosen_syntax(const Session& session, const Parser& parser) {
  if (is_signature(parser.expected.kind)) signatures_of(parser.suite());
  if (is_ciphertext(parser.expected.kind)) kem_of(parser.suite());
  Syntax syntax = parser.expected.syntax(parser.suite());
  syntax.keeps_going = session.has(option::keep_going);
  if (!session.has(option::offset) && !session.has(option::stride)) return syntax;
  if (syntax.style != Style::raw && parser.expected.any_size && !session.has(option::stride)) return syntax;
  if (syntax.style != Style::raw) throw InputError("here --offset and --stride need binary records; add --from raw");
  syntax.offset = session.number(option::offset).value_or(0);
  syntax.stride = session.number(option::stride, syntax.size);
  return syntax;
}

}  // namespace

ValueReader::ValueReader(Parser its_parser, std::vector<std::string> operands)
    : parser(std::move(its_parser)),
      records(
          std::move(operands), [this](const std::string& each) { return open_operand(each, parser); },
          parser.expected.syntax(parser.suite()), 256) {}

ValueReader::ValueReader(const Session& session, std::vector<std::string> operands, const Expected& expected,
                         const Curve& curve, const std::function<void(const Values&)>& pass_on)
    : parser{expected, curve, session.passphrase},
      records(
          std::move(operands), [this](const std::string& each) { return open_operand(each, parser); },
          chosen_syntax(session, parser), session.batch_size) {
  const Format* from = expected.format;
  if (from == &formats::wireguard && curve.origin.empty())
    parser.curve = curve.after(suite_named("curve25519"), "--from");
  const bool can_name_curve = from != &formats::raw && !is_signature(expected.kind) && !is_ciphertext(expected.kind);
  if (parser.curve.origin.empty() && can_name_curve) settle_curve(session.has(option::keep_going), pass_on);
  check_size(expected, parser.suite());
  // The longest usual record is a line from keygen.
  if (parser.suite().kem) records.fit_batches(parser.suite().largest_batch, 5 * parser.suite().hidden.encoded);
  // A key with a marker names its own curve, and a conflict is reported with its line.
  if (from != nullptr && (from->recognise == nullptr || !can_name_curve))
    require_format(*from, expected.kind, parser.curve);
  if (from == &formats::raw && !records.peek().empty() && text::has_run(records.peek()[0].text, 32, "+/"))
    warn(records.name() + " looks like text; if it is, leave out --from raw");
}

void ValueReader::settle_curve(bool keeps_going, const std::function<void(const Values&)>& pass_on) {
  constexpr size_t most_unread = 256;
  for (size_t unread = 0; unread < most_unread && unread < records.peek(unread + 1).size();) {
    if (std::optional<Value> value = try_parse(parser, records.peek()[unread])) {
      parser.curve = parser.curve.after(value->stated.suite, records.name());
      if (unread == 0) first_ = std::move(value);
      return;
    }
    if (Values failed; pass_on && take(1, failed) != Load::none) {
      failed.parse_all(parser);
      pass_on(failed);
    } else {
      ++unread;
    }
    if (!keeps_going) return;
  }
}

Load ValueReader::take(size_t count, Values& batch) {
  const Load load = records.take(count, batch);
  if (load == Load::none) return load;
  batch.first = std::exchange(first_, std::nullopt);
  screen.check(parser, records, batch);
  return load;
}

std::optional<Value> value_beside(std::string_view source, std::string_view its_suffix, std::string_view suffix,
                                  const Expected& expected) {
  if (!source.ends_with(its_suffix)) return std::nullopt;
  const std::string path = concat({source.substr(0, source.size() - its_suffix.size()), suffix});
  if (!is_regular(status_of(path))) return std::nullopt;
  const Parser parser{expected, {all_suites().data()}};
  RecordReader reader({path}, Source::open, expected.syntax(parser.suite()), 1);
  return reader.peek().empty() ? std::nullopt : try_parse(parser, reader.peek()[0]);
}

void check_size(Expected expected, const Suite& suite) {
  const std::optional<size_t> size = std::exchange(expected.size, std::nullopt);
  if (expected.kind != Kind::hidden_key) return;
  const std::string sizes = concat({Expected{Kind::hidden_key}.sizes(suite), " on ", suite.name});
  if (!size && expected.format == &formats::raw && suite.hidden.generated != suite.hidden.encoded)
    throw InputError("raw hidden keys need --size, which is " + sizes);
  if (size && !expected.shape_of(*size, suite)) throw InputError("--size must be " + sizes);
}

Expected expect_hidden_keys(const Session& session) {
  return {.kind = Kind::hidden_key,
          .format = session.format(option::from, Kind::hidden_key),
          .size = session.number(option::size, 1, audit_longest_string)};
}

}  // namespace ellig::cli
