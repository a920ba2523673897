// Which bytes of memory are secret.
#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <stdexcept>

namespace ellig::tracer {

// A bit for each of up to 64 bytes, which is set if that byte is secret.
using ByteSet = uint64_t;

constexpr ByteSet first_bytes(size_t count) { return count >= 64 ? ~ByteSet{0} : (ByteSet{1} << count) - 1; }

// It has a bit for each byte of the address space. The kernel provides only the pages that are touched.
class SecretMemory {
 public:
  SecretMemory()
      : bits_(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
    if (bits_ == MAP_FAILED) throw std::runtime_error("the tracer cannot reserve 16 TiB of address space");
  }
  SecretMemory(const SecretMemory&) = delete;
  SecretMemory& operator=(const SecretMemory&) = delete;
  ~SecretMemory() { munmap(bits_, size); }

  // These two take at most 64 bytes.
  [[nodiscard]] ByteSet get(uintptr_t address, size_t count) const {
    const uint64_t* words = words_at(address);
    const size_t shift = address % 64;
    return (words[0] >> shift | words[1] << 1U << (63 - shift)) & first_bytes(count);
  }

  void set(uintptr_t address, size_t count, ByteSet secret) {
    const ByteSet changes = get(address, count) ^ (secret & first_bytes(count));
    uint64_t* words = words_at(address);
    const size_t shift = address % 64;
    words[0] ^= changes << shift;
    words[1] ^= changes >> 1U >> (63 - shift);
  }

  void fill(uintptr_t address, size_t count, bool is_secret) {
    for (size_t i = 0; i < count; i += 64) set(address + i, count - i, is_secret ? ~ByteSet{0} : 0);
  }

  void copy(uintptr_t to, uintptr_t from, size_t count) {
    for (size_t i = 0; i < count; i += 64) set(to + i, count - i, get(from + i, count - i));
  }

  [[nodiscard]] bool has_secret(uintptr_t address, size_t count) const {
    for (size_t i = 0; i < count; i += 64) {
      if (get(address + i, count - i) != 0) return true;
    }
    return false;
  }

 private:
  static constexpr uintptr_t address_space = uintptr_t{1} << 47U;
  static constexpr size_t size = address_space / 8 + 8;

  // A prefetch may name any address.
  [[nodiscard]] uint64_t* words_at(uintptr_t address) const {
    return static_cast<uint64_t*>(bits_) + address % address_space / 64;
  }

  void* bits_;
};

}  // namespace ellig::tracer
