#include "run/advice.hpp"

#include "ellig/engine.hpp"

namespace ellig::cli {
namespace {

std::string_view explain(Status status) {
  switch (status) {
    case Status::not_canonical: return "its encoding is not canonical";
    case Status::not_on_curve: return "it is not on the curve";
    case Status::identity: return "it is the identity";
    case Status::low_order: return "it has low order";
    case Status::mixed_order: return "it has mixed order";
    case Status::bad_prefix: return "its first byte is not the prefix that goes with its size";
    case Status::bad_secret: return "it is zero, or not below the group's order";
    default: return "it is malformed";
  }
}

// The record's value, if it has one that names no curve.
std::optional<RecordList> plain_value(std::string_view record, const Expected& expected, const Suite& suite) {
  const Parsed parsed = Parser{expected, {&suite}}.parse(record);
  const Value* value = std::get_if<Value>(&parsed);
  return value != nullptr && value->suite == nullptr ? std::optional(value->as_list()) : std::nullopt;
}

bool fits_bare_exchange(std::string_view record, const Parser& parser) {
  const Suite& suite = parser.suite();
  const std::optional<RecordList> point = plain_value(record, parser.expected, suite);
  if (!point || !suite.exchange->bare || !suite.exchange->bare->takes_any_point) return false;
  const SecretKey any_secret(bytes_of("any secret gives the same answer"));
  return Engine(suite).derive_bare(any_secret, Keys(*point)).statuses()[0] == Status::ok;
}

bool is_key_on(const Suite& suite, std::string_view record, Encoding encoding) {
  const std::optional<RecordList> key = plain_value(record, {.kind = Kind::public_key, .encoding = encoding}, suite);
  return key && Engine(suite).check(Keys(*key))[0] == Status::ok;
}

std::optional<Status> status_as_hidden(std::string_view record, const Suite& suite) {
  const std::optional<RecordList> hidden = plain_value(record, {Kind::hidden_key}, suite);
  if (!hidden) return std::nullopt;
  Engine engine(suite);
  return engine.check(engine.decode_peers(HiddenKeys(*hidden)))[0];
}

}  // namespace

std::string complain_of(Kind kind, const Suite& suite, Status status) {
  if (status == Status::no_bare_encoding) return "this point has no bare encoding, like about half of all points";
  if (status == Status::not_hidden)
    return "this is a point as it stands, which no hidden key is; leave out --hidden-key";
  if (kind == Kind::signature) {
    return concat(
        {"this signature cannot be hidden on ", suite.name,
         ", since it would not come back unchanged: a scalar is out of range, as with libsignal's top bit, or "
         "a point is not of prime order"});
  }
  const bool was_hidden = kind == Kind::hidden_key;
  return concat({was_hidden ? "once decoded, " : "", "this is not ", describe(was_hidden ? Kind::public_key : kind),
                 " on ", suite.name, ": ", explain(status)});
}

std::string advice_on_key(std::string_view record, std::string_view source, const Parser& parser) {
  const Expected& expected = parser.expected;
  if (expected.kind != Kind::public_key) return "";
  const std::optional<Status> as_hidden = status_as_hidden(record, parser.suite());
  if (as_hidden == Status::not_hidden && parser.suite().keys.uncompressed == parser.suite().hidden.encoded + 1) {
    return "it is x and y, which need 04 in front";
  }
  const bool may_be_hidden = expected.offers_hidden_key && as_hidden == Status::ok;
  std::string if_hidden = may_be_hidden ? "if it is a hidden key, give --hidden-key" : "";
  if (may_be_hidden && source.ends_with(".hidden")) return if_hidden;

  const auto curves_that_take = [&](Encoding encoding) {
    return curves_where(
        [&](const Suite& other) { return &other != &parser.suite() && is_key_on(other, record, encoding); });
  };
  std::string others = curves_that_take(Encoding::standard);
  // Half of all values are x-only keys, so those are the last resort.
  if (others.empty() && expected.encoding == Encoding::x_only) others = curves_that_take(Encoding::x_only);
  std::string advice;
  if (!others.empty()) {
    const std::string& origin = parser.curve.origin;
    advice = origin.empty() || origin == "-c"
                 ? concat({"it is a key on ", others, ": if that is meant, give -c ", others})
                 : concat({"it is a key on ", others, ", but ", origin, " is not"});
    if (may_be_hidden) if_hidden = "if it is a hidden key after all, decode it first";
  }
  if (expected.offers_bare && fits_bare_exchange(record, parser)) {
    advice += concat({advice.empty() ? "" : "; ", "if it is meant as a bare point, as in RFC 7748, give --bare"});
  }
  return advice.empty() ? if_hidden : with_remedy(advice, if_hidden);
}

}  // namespace ellig::cli
