#include "ellig/random.hpp"

#include <sodium.h>

#include <cstring>
#include <new>

#include "core/ct/poison.hpp"
#include "ellig/secret.hpp"
#include "sodium_start.hpp"

namespace ellig {

void Random::Release::operator()(Bytes32* key) const { sodium_free(key); }

void Random::allocate_key() {
  start_sodium();
  key_.reset(static_cast<Bytes32*>(sodium_malloc(sizeof(Bytes32))));
  if (!key_) throw std::bad_alloc();
}

Random Random::seeded_for_tests(uint64_t seed) {
  Random random;
  random.allocate_key();
  random.key_->fill(0);
  std::memcpy(random.key_->data(), &seed, sizeof seed);
  return random;
}

Random Random::zeros_for_tests() {
  Random random;
  random.gives_zeros_ = true;
  return random;
}

void Random::fill(std::span<uint8_t> out) {
  if (gives_zeros_) return wipe(out.data(), out.size());
  if (!key_) {
    allocate_key();
    randombytes_buf(key_->data(), key_->size());
  }
  // One nonce yields the output and another the next key, so a later compromise reveals no earlier output.
  constexpr std::array<uint8_t, crypto_stream_chacha20_NONCEBYTES> for_output{0};
  constexpr std::array<uint8_t, crypto_stream_chacha20_NONCEBYTES> for_key{1};
  Secret<Bytes32> next;
  if (!out.empty()) crypto_stream_chacha20(out.data(), out.size(), for_output.data(), key_->data());
  crypto_stream_chacha20(next.data(), next.size(), for_key.data(), key_->data());
  *key_ = next;
  ct::poison(out.data(), out.size());
}

}  // namespace ellig
