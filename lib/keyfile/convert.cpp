// Which formats a key fits, and the arithmetic that takes it there.
#include "ellig/engine.hpp"
#include "keyfile/formats.hpp"

namespace ellig {
namespace {

using namespace keyfile;

bool lacks_sign(const Key& key) { return !key.secret && key.encoding == Encoding::x_only; }

// The suite on which the format would hold that half; null if there is none.
const Suite* destination(const Key& key, KeyFormat format, Half half) {
  if (half == Half::secret_key && !key.secret) return nullptr;
  for (const Suite* suite : {key.suite, &exchange_suite(*key.suite)}) {
    if (!holds(format, half, *suite)) continue;
    return lacks_sign(key) && public_encoding(format, *suite) != Encoding::x_only ? nullptr : suite;
  }
  return nullptr;
}

[[noreturn]] void refuse_format(const Key& key, KeyFormat format, Half half) {
  if (half == Half::secret_key && !key.secret) throw InputError("this is a public key, which holds no secret");
  const std::string name(format_name(format, half));
  std::string message = "the " + name + " format cannot hold a key on " + std::string(key.suite->name);
  if (name.empty()) {
    message = half == Half::secret_key ? "that format holds no secret key" : "that format holds no public key";
  } else if (holds(format, half, *key.suite)) {
    message = "this key is x alone, and the " + name + " format needs the sign of y, which ellig will not invent";
  }
  const std::vector<KeyFormat> fitting = formats_that_fit(key, half);
  for (size_t i = 0; i < fitting.size(); ++i) {
    message += i == 0 ? "; it fits " : i + 1 < fitting.size() ? ", " : " and ";
    message += format_name(fitting[i], half);
  }
  throw InputError(message);
}

Keys checked_public_key(const Key& key, Engine& engine) {
  if (const auto fault = check_halves(key, engine)) throw InputError(fault->message);
  if (key.secret) {
    const auto bytes = public_half(*key.secret, Encoding::standard, engine);
    if (!bytes) throw InputError("the secret key is zero, or not below the group's order");
    return {*bytes, bytes->size()};
  }
  Keys given(key.public_key, key.public_key.size(), key.encoding);
  if (engine.check(given)[0] != Status::ok)
    throw InputError("this is no public key on " + std::string(key.suite->name));
  return given;
}

}  // namespace

std::vector<KeyFormat> formats_that_fit(const Key& key, Half half) {
  using enum KeyFormat;
  std::vector fitting{pem, der, ssh, age, wireguard, nostr, secret_line, fingerprint};
  std::erase_if(fitting, [&](KeyFormat format) { return destination(key, format, half) == nullptr; });
  return fitting;
}

Key convert_key(const Key& key, KeyFormat format, Half half, Engine& engine) {
  const Suite* suite = destination(key, format, half);
  if (suite == nullptr) refuse_format(key, format, half);
  const bool is_exchanged = suite != key.suite;
  Keys keys = checked_public_key(key, engine);
  const Encoding encoding =
      is_exchanged ? Encoding::standard : public_encoding(format, *suite).value_or(keys.encoding());
  if (is_exchanged) keys = engine.exchange_keys(keys);
  if (encoding != keys.encoding()) keys = engine.convert(keys, encoding);

  Key converted{.suite = suite, .public_key = {keys[0].begin(), keys[0].end()}, .encoding = encoding};
  if (half == Half::secret_key) {
    converted.secret = is_exchanged ? engine.exchange_secret(key.secret.value()) : key.secret;
    converted.comment = key.comment;
  }
  return converted;
}

}  // namespace ellig
