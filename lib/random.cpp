#include "ellig/random.hpp"

#include <pthread.h>
#include <sodium.h>
#include <sys/mman.h>

#include <atomic>
#include <cstring>
#include <new>

#include "core/ct/poison.hpp"
#include "ellig/secret.hpp"
#include "sodium_start.hpp"

namespace ellig {
namespace {

// Returns a number, never zero, that differs from any that an ancestor of this process got before it forked.
//
// The number is kept in a word that a fork clears in the child. The handler does that on every system. The advice to
// Linux also covers the forks that run no handlers, such as _Fork and clone.
size_t process_generation() {
  static std::atomic<size_t> last_issued = 0;
  static std::atomic<size_t>* current = nullptr;
  [[maybe_unused]] static const bool is_watching = [] {
    void* page = mmap(nullptr, sizeof *current, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED) throw std::bad_alloc();
    current = new (page) std::atomic<size_t>(0);
#if defined(MADV_WIPEONFORK)
    madvise(page, sizeof *current, MADV_WIPEONFORK);
#endif
    if (pthread_atfork(nullptr, nullptr, [] { *current = 0; }) != 0) throw std::bad_alloc();
    return true;
  }();
  if (size_t cleared = 0; *current == cleared) current->compare_exchange_strong(cleared, ++last_issued);
  return *current;
}

}  // namespace

void Random::Release::operator()(Bytes32* key) const { sodium_free(key); }

// A child does not inherit the lock on its parent's memory, so it allocates again.
Bytes32& Random::key_to_set() {
  start_sodium();
  key_.reset(static_cast<Bytes32*>(sodium_malloc(sizeof(Bytes32))));
  if (!key_) throw std::bad_alloc();
  generation_ = process_generation();
  return *key_;
}

Random Random::seeded_for_tests(uint64_t seed) {
  Random random;
  Bytes32& key = random.key_to_set();
  key.fill(0);
  std::memcpy(key.data(), &seed, sizeof seed);
  return random;
}

void Random::fill(std::span<uint8_t> out) {
  if (generation_ != process_generation() || !key_) randombytes_buf(key_to_set().data(), sizeof(Bytes32));
  // One nonce yields the output and another the next key, so a later compromise reveals no earlier output.
  constexpr std::array<uint8_t, crypto_stream_chacha20_NONCEBYTES> for_output{0};
  constexpr std::array<uint8_t, crypto_stream_chacha20_NONCEBYTES> for_key{1};
  Secret<Bytes32> next;
  if (!out.empty()) crypto_stream_chacha20(out.data(), out.size(), for_output.data(), key_->data());
  crypto_stream_chacha20(next.data(), next.size(), for_key.data(), key_->data());
  *key_ = next;
  ct::poison(out.data(), out.size());
}

ByteSource source_of(Random random) {
  return [own = std::make_shared<Random>(std::move(random))](std::span<uint8_t> bytes) { own->fill(bytes); };
}

}  // namespace ellig
