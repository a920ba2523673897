// A short array with one value, such as a field element or a point, for each group of records.
#pragma once

#include "core/lanes/lanes.hpp"

namespace ellig {

// Holds at most L::batch values, on the stack. It does not wipe them: a caller that passes secrets wipes the whole
// stack afterwards.
template <class T, Lanes L>
class Batch {
 public:
  template <class Function>
  Batch(size_t size, const Function& make) : size_(size) {
    if (size > L::batch) __builtin_trap();
    for (size_t i = 0; i < size; ++i) new (&items_[i]) T(make(i));
  }
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;

  // This lets a function return a local batch by name. Compilers elide the move, so it costs nothing in practice.
  Batch(Batch&& other) noexcept : Batch(other.size_, [&](size_t i) { return other[i]; }) {}

  [[nodiscard]] size_t size() const { return size_; }
  T& operator[](size_t i) { return items_[i]; }
  const T& operator[](size_t i) const { return items_[i]; }

 private:
  size_t size_;
  T items_[L::batch];  // NOLINT(modernize-avoid-c-arrays): left uninitialised beyond size_
};

// Returns the batch make(0), make(1), …, make(size − 1).
template <Lanes L, class Function>
auto tabulate(size_t size, const Function& make) {
  return Batch<std::remove_cvref_t<decltype(make(size_t{}))>, L>(size, make);
}

}  // namespace ellig
