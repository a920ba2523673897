// Runs of lane values.
#pragma once

#include "core/lanes/lanes.hpp"

namespace ellig {

// At most L::batch values, on the stack. Whoever computes with secrets wipes the stack afterwards.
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

  // Lets a function return a batch that it has changed in place. Compilers build it where it is returned to.
  Batch(Batch&& other) noexcept : Batch(other.size_, [&](size_t i) { return other[i]; }) {}

  [[nodiscard]] size_t size() const { return size_; }
  T& operator[](size_t i) { return items_[i]; }
  const T& operator[](size_t i) const { return items_[i]; }

 private:
  size_t size_;
  T items_[L::batch];  // NOLINT(modernize-avoid-c-arrays): left uninitialised beyond size_
};

// The batch make(0), make(1), …, make(size − 1).
template <Lanes L, class Function>
auto tabulate(size_t size, const Function& make) {
  return Batch<std::remove_cvref_t<decltype(make(size_t{}))>, L>(size, make);
}

}  // namespace ellig
