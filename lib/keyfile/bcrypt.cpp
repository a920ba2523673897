// OpenBSD's bcrypt_pbkdf(3): PBKDF2 around the costly key schedule of Provos and Mazières's bcrypt.
// Blowfish looks up tables by its key, so unlike all else here the passphrase does decide addresses, as in OpenSSH.
#include <openssl/bn.h>
#include <sodium.h>

#include <new>

#include "keyfile/ssh.hpp"
#include "text/openssl.hpp"

namespace ellig::keyfile::ssh {
namespace {

constexpr size_t subkey_count = 18;
using State = std::array<uint32_t, subkey_count + 4 * 256>;  // the subkeys, and then the four S-boxes
using Digest = Secret<std::array<uint32_t, 16>>;             // SHA-512, as big-endian words

template <size_t count>
std::array<uint32_t, count> words_of(ByteView bytes) {
  std::array<uint32_t, count> words;
  for (size_t i = 0; i < count; ++i) words[i] = static_cast<uint32_t>(big_endian(bytes.subspan(4 * i, 4)));
  return words;
}

void check(bool succeeded) {
  if (!succeeded) throw std::bad_alloc();
}

// Adds ±2^bits · arctan(1/x) = ±2^bits · (1/x − 1/3x³ + 1/5x⁵ − …) to the sum.
void add_arctangent(BIGNUM* sum, int bits, BN_ULONG x, bool negative) {
  const Number power(BN_new()), term(BN_new());
  check(power && term && BN_set_bit(power.get(), bits) == 1);
  BN_div_word(power.get(), x);
  for (BN_ULONG odd = 1; BN_is_zero(power.get()) == 0; odd += 2, negative = !negative) {
    check(BN_copy(term.get(), power.get()) != nullptr);
    BN_div_word(term.get(), odd);
    check((negative ? BN_sub : BN_add)(sum, sum, term.get()) == 1);
    BN_div_word(power.get(), x * x);
  }
}

// Blowfish starts from the fraction of π, which is 16·arctan(1/5) − 4·arctan(1/239) by Machin's formula.
State fraction_of_pi() {
  constexpr size_t spare_bytes = 8;  // take up the rounding of some ten thousand terms
  std::array<uint8_t, 1 + sizeof(State) + spare_bytes> digits;
  constexpr int bits = 8 * (sizeof digits - 1);
  const Number pi(BN_new());
  check(pi != nullptr);
  add_arctangent(pi.get(), bits + 4, 5, false);
  add_arctangent(pi.get(), bits + 2, 239, true);
  BN_bn2binpad(pi.get(), digits.data(), sizeof digits);
  return words_of<std::tuple_size_v<State>>(ByteView(digits).subspan(1));
}

void encrypt(const State& state, uint32_t& left, uint32_t& right) {
  const auto f = [&](uint32_t x) {
    const auto box = [&](size_t i) { return state[subkey_count + 256 * i + (x >> (24 - 8 * i) & 255U)]; };
    return ((box(0) + box(1)) ^ box(2)) + box(3);
  };
  uint32_t l = left ^ state[0], r = right;
  for (size_t round = 1; round <= 16; round += 2) {
    r ^= f(l) ^ state[round];
    l ^= f(r) ^ state[round + 1];
  }
  left = r ^ state[17];
  right = l;
}

// With a salt of zeros, this is Blowfish's own key schedule.
void expand(State& state, const Digest& key, const Digest& salt = {}) {
  for (size_t i = 0; i < subkey_count; ++i) state[i] ^= key[i % key.size()];
  uint32_t left = 0, right = 0;
  for (size_t i = 0; i < state.size(); i += 2) {
    left ^= salt[i % salt.size()];
    right ^= salt[(i + 1) % salt.size()];
    encrypt(state, left, right);
    state[i] = left;
    state[i + 1] = right;
  }
}

Digest sha512(ByteView bytes) {
  Secret<Bytes64> digest;
  crypto_hash_sha512(digest.data(), bytes.data(), bytes.size());
  return words_of<16>(digest);
}

Secret<Bytes32> bcrypt_hash(const Digest& passphrase, const Digest& salt) {
  constexpr int repeats = 64;
  static const State initial = fraction_of_pi();
  Secret<State> state = initial;
  expand(state, passphrase, salt);
  for (int i = 0; i < repeats; ++i) {
    expand(state, salt);
    expand(state, passphrase);
  }
  Secret<std::array<uint32_t, 8>> words = words_of<8>(bytes_of("OxychromaticBlowfishSwatDynamite"));
  for (size_t at = 0; at < words.size(); at += 2) {
    for (int i = 0; i < repeats; ++i) encrypt(state, words[at], words[at + 1]);
  }
  Secret<Bytes32> hash;
  for (size_t i = 0; i < hash.size(); ++i) hash[i] = static_cast<uint8_t>(words[i / 4] >> (8 * (i % 4)));
  return hash;
}

}  // namespace

void bcrypt_pbkdf(std::string_view passphrase, ByteView salt, size_t rounds, std::span<uint8_t> out) {
  const Digest key = sha512(bytes_of(passphrase));
  const size_t blocks = (out.size() + 31) / 32;
  for (size_t block = 0; block < blocks; ++block) {
    SecretBytes input(salt.begin(), salt.end());
    input.insert(input.end(), {0, 0, 0, static_cast<uint8_t>(block + 1)});
    Secret<Bytes32> sum;
    for (size_t round = 0; round < rounds; ++round) {
      const Secret<Bytes32> hash = bcrypt_hash(key, sha512(input));
      for (size_t i = 0; i < sum.size(); ++i) sum[i] ^= hash[i];
      input.assign(hash.begin(), hash.end());
    }
    // The blocks are interleaved, so that no part of the output comes cheaper than the whole.
    for (size_t i = block; i < out.size(); i += blocks) out[i] = sum[i / blocks];
  }
}

}  // namespace ellig::keyfile::ssh
