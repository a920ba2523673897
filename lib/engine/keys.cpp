#include "engine/keys.hpp"

#include <algorithm>

#include "engine/dispatch.hpp"
#include "engine/hashing.hpp"
#include "engine/hiding.hpp"

namespace ellig {
namespace {

// RFC 7748, section 5.
void clamp(Bytes32& scalar) {
  scalar[0] &= 0xf8;
  scalar[31] = (scalar[31] & 0x7f) | 0x40;
}

SecretVector<Bytes64> expand_seeds(const Workshop& shop, std::span<const Bytes32> seeds) {
  SecretVector<Bytes64> expanded(seeds.size());
  hash_each(shop, Hash::sha512, {column(seeds)}, column(expanded));
  return expanded;
}

SecretVector<Bytes32> scalars_of(const Workshop& shop, std::span<const Bytes32> secrets) {
  SecretVector<Bytes32> scalars(secrets.begin(), secrets.end());
  if (shop.curve == Curve::ed25519) {
    const auto expanded = expand_seeds(shop, secrets);
    for (size_t i = 0; i < scalars.size(); ++i) std::copy_n(expanded[i].begin(), 32, scalars[i].begin());
  }
  if (is_25519(shop.curve)) std::for_each(scalars.begin(), scalars.end(), clamp);
  return scalars;
}

bool is_valid_secret(const Workshop& shop, const Bytes32& secret) {
  if (is_25519(shop.curve)) return true;
  const Uint256 scalar = load_uint256(secret);
  const auto valid = shop.order().is_reduced(scalar) & ~is_zero<ScalarLanes>(scalar);
  return declassify(valid.bit()) != 0;  // an invalid secret is reported to the user
}

SecretVector<Bytes32> new_secrets(Workshop& shop, size_t count) {
  if (is_25519(shop.curve)) {
    auto secrets = shop.draw<Bytes32>(count);
    if (shop.curve == Curve::curve25519) std::for_each(secrets.begin(), secrets.end(), clamp);
    return secrets;
  }
  // 512 bits modulo ℓ, with 1 in place of 0: within 2^−248 of uniform on [1, ℓ).
  const auto wide = shop.draw<Bytes64>(count);
  SecretVector<Bytes32> secrets(count);
  for (size_t i = 0; i < count; ++i) {
    Uint256 scalar = shop.order().reduce_bytes(wide[i]);
    scalar[0] |= is_zero<ScalarLanes>(scalar).bit();
    store_uint256(secrets[i], scalar);
  }
  return secrets;
}

// Half of all attempts fail, and each is discarded whole. Keeping its key for another T, or stepping its secret,
// would leave a trace in the one that succeeds.
void generate_single(Workshop& shop, std::span<Bytes32> secrets, std::span<Bytes32> keys, const Output& hidden) {
  for (size_t done = 0; done < secrets.size();) {
    const size_t attempts = std::min<size_t>(2 * (secrets.size() - done) - 1, 1024);
    const auto candidates = new_secrets(shop, attempts);
    const auto choices = shop.draw(attempts);
    const auto scalars = scalars_of(shop, candidates);
    SecretVector<Bytes32> points(attempts);
    SecretVector<Bytes32> preimages(attempts);
    std::vector<Status> outcomes(attempts);
    shop.run(attempts, &GroupKernel::try_keys, column(scalars), column(choices), shop.points(points), column(preimages),
             fresh(outcomes));
    publish(outcomes);

    for (size_t i = 0; i < attempts && done < secrets.size(); ++i) {
      if (outcomes[i] != Status::ok) continue;
      secrets[done] = candidates[i];
      keys[done] = points[i];
      std::copy_n(preimages[i].begin(), 32, hidden[done++].begin());
    }
  }
  pad(shop, hidden);
}

void generate_squared(Workshop& shop, std::span<Bytes32> secrets, std::span<Bytes32> keys, const Output& hidden) {
  const auto drawn = new_secrets(shop, secrets.size());
  std::copy(drawn.begin(), drawn.end(), secrets.begin());
  shop.run(keys.size(), &GroupKernel::multiply_base, column(drawn), shop.points(keys));
  std::vector<Status> statuses(keys.size());
  encode_squared(shop, shop.points(keys), hidden, statuses);
}

Secret<KeyPair> make_key_pair(const Workshop& shop, const Bytes32& secret) {
  Secret<KeyPair> pair;
  pair.secret = secret;
  pair.scalar = shop.order().reduce(secret_scalar(shop, secret));
  Secret<Bytes32> scalar;
  store_uint256(scalar, pair.scalar);
  shop.run(1, &GroupKernel::multiply_base, repeated(scalar, 1),
           PointsOut{column(std::span(&pair.key, 1)), Spelling::compressed});

  const auto prefix = as_writable_records<32>(pair.nonce_prefix);
  if (shop.curve == Curve::ed25519) {
    std::copy_n(expand_seeds(shop, {&secret, 1})[0].begin() + 32, 32, prefix[0].begin());
  } else if (shop.curve == Curve::curve25519) {
    // XEdDSA: u does not tell a point from its negative, so both sides take the one whose sign bit is 0.
    const auto negative = Order::Condition::from_low_bit(pair.key[31] >> 7);
    pair.scalar = select(negative, shop.order().negate(pair.scalar), pair.scalar);
    pair.key[31] &= 0x7f;
    prefix[0].fill(0xff);
    prefix[0][0] = 0xfe;
    store_uint256(prefix[1], pair.scalar);
  } else {
    prefix[0] = secret;
    prefix[1] = pair.key;
  }
  declassify_bytes(&pair.key, sizeof pair.key);  // it is the public key
  return pair;
}

}  // namespace

Secret<Uint256> secret_scalar(const Workshop& shop, const Bytes32& secret) {
  if (!is_valid_secret(shop, secret))
    throw InputError("the secret key is not a scalar between 1 and the group's order");
  return load_uint256(scalars_of(shop, {&secret, 1})[0]);
}

const KeyPair& key_pair(Workshop& shop, const Bytes32& secret) {
  // That a caller uses the same key again is no secret.
  const bool known =
      shop.last_key_pair && declassify(sodium_memcmp(shop.last_key_pair->secret.data(), secret.data(), 32)) == 0;
  if (!known) shop.last_key_pair = make_key_pair(shop, secret);
  return *shop.last_key_pair;
}

void Engine::keygen(std::span<Bytes32> secrets, std::span<Bytes32> keys, std::span<uint8_t> hidden) {
  require_count(secrets.size(), keys.size());
  const Output strings = column(hidden, keys.size(), fresh_hidden_key_size(curve()));
  shop_->with_secrets(
      keys.size(), [&] { (strings.size == 32 ? generate_single : generate_squared)(*shop_, secrets, keys, strings); });
}

void Engine::pubkey(std::span<const Bytes32> secrets, std::span<Bytes32> keys, std::span<Status> statuses) {
  require_count(secrets.size(), keys.size(), statuses.size());
  shop_->with_secrets(keys.size(), [&] {
    for (size_t i = 0; i < secrets.size(); ++i)
      statuses[i] = is_valid_secret(*shop_, secrets[i]) ? Status::ok : Status::bad_secret;
    const auto scalars = scalars_of(*shop_, secrets);
    shop_->run(keys.size(), &GroupKernel::multiply_base, column(scalars), shop_->points(keys));
  });
}

Bytes32 curve25519_public_from_ed25519(const Bytes32& key) {
  std::array<Bytes32, 1> u;
  std::array<Status, 1> status;
  ellig_portable_prime.curve25519.respell({repeated(key, 1), Spelling::compressed}, {column(u), Spelling::u},
                                          fresh(status));
  return u[0];
}

void curve25519_secret_from_ed25519(const Bytes32& seed, Bytes32& secret) {
  const Workshop shop(Curve::ed25519, find_kernel("portable"), {});
  shop.with_secrets(1, [&] { store_uint256(secret, secret_scalar(shop, seed)); });
}

}  // namespace ellig
