#include "run/advice.hpp"

#include "run/engines.hpp"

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
    case Status::bad_modulus: return "it fails the modulus check of FIPS 203";
    case Status::too_many_zeros: return "it has too many zeros, so that anyone might open the file";
    default: return "it is malformed";
  }
}

bool is_key_on(const Suite& suite, ByteView bytes, Encoding encoding = Encoding::standard) {
  const std::optional<Shape> shape =
      Expected{.kind = Kind::public_key, .encoding = encoding}.shape_of(bytes.size(), suite);
  return shape && engine_for(suite).check(Keys(bytes, bytes.size(), shape->encoding))[0] == Status::ok;
}

// Nothing if no hidden key has that size.
std::optional<Status> status_as_hidden(ByteView bytes, const Suite& suite) {
  if (!suite.hidden.allow(bytes.size())) return std::nullopt;
  return engine_for(suite).check(engine_for(suite).decode_peers(HiddenKeys(bytes, bytes.size())))[0];
}

bool fits_bare_exchange(ByteView bytes, const Suite& suite) {
  const bool takes_any_point = suite.exchange && suite.exchange->bare && suite.exchange->bare->takes_any_point;
  const SecretKey any_secret(bytes_of("any secret gives the same answer"));
  return takes_any_point && bytes.size() == suite.keys.standard &&
         engine_for(suite).derive_bare(any_secret, Keys(bytes, bytes.size())).statuses()[0] == Status::ok;
}

// On a KEM: "a hidden key or a ciphertext".
std::string other_kinds_of_size(size_t size, const Expected& expected, const Suite& suite) {
  std::vector<std::string_view> kinds;
  for (const Kind kind : {Kind::public_key, Kind::hidden_key, Kind::ciphertext, Kind::hidden_ciphertext}) {
    if (suite.kem && kind != expected.kind && Expected{kind}.raw_size(suite) == size) kinds.push_back(describe(kind));
  }
  return join(kinds, ", ", " or ");
}

std::string curves_with_key(ByteView bytes, const Parser& parser) {
  const auto curves = [&](Encoding encoding) {
    return curves_where(
        [&](const Suite& other) { return &other != &parser.suite() && is_key_on(other, bytes, encoding); });
  };
  // Half of all values are x-only keys, so those are the last resort.
  const std::string others = curves(Encoding::standard);
  return others.empty() ? curves(parser.expected.encoding) : others;
}

}  // namespace

std::string complain_of(Kind kind, const Suite& suite, Status status) {
  if (status == Status::no_bare_encoding) return "this point has no bare encoding, like about half of all points";
  if (status == Status::not_ciphertext) return "this is a public key, not a ciphertext";
  if (status == Status::not_hidden && suite.kem) return "this is a plain public key, not a hidden one";
  if (status == Status::bad_secret) kind = Kind::secret_key;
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

std::string likely_mix_ups(ByteView bytes, std::string_view source, const Parser& parser) {
  const Expected& expected = parser.expected;
  const Suite& suite = parser.suite();
  const size_t size = bytes.size();
  const bool wants_key = expected.kind == Kind::public_key;
  const std::optional<Status> as_hidden = wants_key ? status_as_hidden(bytes, suite) : std::nullopt;
  const bool may_be_hidden = expected.offers_hidden_key && as_hidden == Status::ok;
  const bool is_named_hidden = may_be_hidden && source.ends_with(".hidden");
  const std::string other_curves = wants_key && !is_named_hidden ? curves_with_key(bytes, parser) : "";
  const bool is_curve_free = parser.curve.origin.empty() || parser.curve.origin == "-c";
  const std::string curves_of_size =
      is_point(expected.kind) || suite.kem || expected.size || expected.shape_of(size, suite)
          ? ""
          : curves_where([&](const Suite& other) { return expected.shape_of(size, other).has_value(); });
  const std::string other_kinds = other_kinds_of_size(size, expected, suite);
  const std::pair<bool, std::string> mix_ups[]{
      {!other_kinds.empty(), "it has the size of " + other_kinds},
      {as_hidden == Status::not_hidden && suite.keys.uncompressed == size + 1, "it is x and y, which need 04 in front"},
      {wants_key && size == 33 && bytes[0] == 5,
       "libsignal writes 05 before an X25519 key: leave out that byte, and give -c curve25519"},
      {suite.name.starts_with("bn254") && 2 * size == expected.raw_size(suite) && bytes[0] >= 0x80 &&
           (wants_key || expected.kind == Kind::signature),
       "if it is a compressed point from gnark's Bytes(), give that of RawBytes(), which has y too"},
      {wants_key && size == suite.keys.x_only && expected.encoding != Encoding::x_only,
       "if it is x alone, give --x-only"},
      {!other_curves.empty() && is_curve_free,
       concat({"it is a key on ", other_curves, ": if that is meant, give -c ", other_curves})},
      {!other_curves.empty() && !is_curve_free,
       concat({"it is a key on ", other_curves, ", but ", parser.curve.origin, " is not"})},
      {expected.offers_bare && !is_named_hidden && fits_bare_exchange(bytes, suite),
       "if it is meant as a bare point, as in RFC 7748, give --bare"},
      {may_be_hidden && other_curves.empty(), "if it is a hidden key, give --hidden-key"},
      {may_be_hidden && !other_curves.empty(), "if it is a hidden key after all, decode it first"},
      {expected.kind == Kind::signature && size == suite.signature->hidden_size && size != suite.signature->size,
       "if it is in hidden form, give --hidden to verify"},
      {expected.kind == Kind::hidden_signature && size == suite.signature->size, "an ordinary one has that size"},
      {!curves_of_size.empty(), "that is the size on " + curves_of_size},
  };
  std::vector<std::string_view> likely;
  for (const auto& [applies, advice] : mix_ups) {
    if (applies) likely.push_back(advice);
  }
  return join(likely, "; ");
}

std::string_view likely_mix_up(const Verification& failed, const Suite& suite) {
  Engine& engine = engine_for(suite);
  const auto& [key, signature, message, signing] = failed;
  const auto verifies = [&](const Keys& by, const Signatures& with, const Signing& how) {
    return engine.verify(by, with, failed.message, how)[0] == Status::ok;
  };
  // Only where the two forms have one size can they be mistaken for each other.
  const bool may_be_hidden = signature.record_size() == suite.signature->hidden_size;
  const Signatures revealed = may_be_hidden ? engine.reveal(HiddenSignatures(signature)) : signature;
  const bool was_prehashed = signing.prehash == Prehash::yes;
  Signing by_keccak = signing, other_mode = signing;
  by_keccak.hashing.hash = Hash::keccak256;
  other_mode.prehash = was_prehashed ? Prehash::no : Prehash::yes;

  if (verifies(key, revealed, signing)) return "the signature is in hidden form; try --hidden";
  if (suite.hidden.allow(key.record_size()) &&
      verifies(engine.decode(HiddenKeys(key.bytes(), key.record_size())), signature, signing)) {
    return "the key is a hidden key; try --hidden-key";
  }
  if (suite.signature->hashes_to_curve && verifies(key, signature, by_keccak))
    return "the message was hashed with Keccak; try --hash keccak256";
  if (suite.signature->needs_prehash) return {};
  // The message itself has gone by, so the other mode cannot be tested.
  if (message.digested) return "if the signature was made without prehashing, try --no-prehash";
  if (!verifies(key, signature, other_mode) && !verifies(key, revealed, other_mode)) return {};
  return was_prehashed ? "the message was not prehashed; try --no-prehash" : "the message was prehashed; try --prehash";
}

}  // namespace ellig::cli
