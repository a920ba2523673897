// Storage that wipes itself, and the one way to let a secret-derived value steer the program.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <vector>

namespace ellig {

void wipe(void* data, size_t size);

// Tells the constant-time checkers that these bytes are public. Every call says why they are.
void declassify_bytes(const void* data, size_t size);

template <class T>
[[nodiscard]] T declassify(T value) {
  declassify_bytes(&value, sizeof value);
  return value;
}

// A plain value, such as a Bytes32, that is wiped when it goes out of scope.
template <class T>
requires std::is_trivially_copyable_v<T>
struct Secret : T {
  Secret() : T{} {}
  Secret(const T& value) : T(value) {}  // implicit, since becoming secret is always safe
  Secret(const Secret&) = default;
  Secret& operator=(const Secret&) = default;
  ~Secret() { wipe(static_cast<T*>(this), sizeof(T)); }
};

template <class T>
struct WipingAllocator {
  using value_type = T;

  WipingAllocator() = default;
  template <class U>
  explicit WipingAllocator(const WipingAllocator<U>& /*other*/) {}

  T* allocate(size_t count) { return std::allocator<T>{}.allocate(count); }
  void deallocate(T* data, size_t count) {
    wipe(data, count * sizeof(T));
    std::allocator<T>{}.deallocate(data, count);
  }
  bool operator==(const WipingAllocator&) const = default;
};

// A vector that wipes every buffer that it gives up, when it grows too.
template <class T>
using SecretVector = std::vector<T, WipingAllocator<T>>;
using SecretBytes = SecretVector<uint8_t>;

}  // namespace ellig
