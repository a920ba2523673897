// The inside of an Engine: its kernel, its randomness and what it remembers, and the way from spans to kernel calls.
#pragma once

#include <sodium.h>

#include <algorithm>
#include <optional>

#include "curve/orders.hpp"
#include "ellig/engine.hpp"
#include "ellig/secret.hpp"
#include "kernel/table.hpp"

namespace ellig {

// Contiguous records as a column.
template <class Records>
auto column(Records&& records) {
  using Record = std::remove_pointer_t<decltype(records.data())>;
  using Byte = std::conditional_t<std::is_const_v<Record>, const uint8_t, uint8_t>;
  return Column<Byte>{reinterpret_cast<Byte*>(records.data()), records.size(), sizeof(Record), sizeof(Record)};
}

inline void require(bool condition, const char* complaint) {
  if (!condition) throw std::invalid_argument(complaint);
}

template <class... Sizes>
void require_count(size_t count, Sizes... others) {
  require(((others == count) && ...), "the spans of a batch disagree in size");
}

// `count` records of `size` bytes, back to back.
template <class Byte>
Column<Byte> column(std::span<Byte> bytes, size_t count, size_t size) {
  require_count(count * size, bytes.size());
  return {bytes.data(), count, size, size};
}

inline Input repeated(const Bytes32& value, size_t count) { return {value.data(), count, value.size(), 0}; }

// Sets every status to `ok`, as kernels expect.
inline Output fresh(std::span<Status> statuses) {
  std::fill(statuses.begin(), statuses.end(), Status::ok);
  return column(statuses);
}

// Whether an input is valid is told to the user, and a failed attempt is independent of the one that is kept.
inline void publish(std::span<const Status> statuses) { declassify_bytes(statuses.data(), statuses.size()); }

// A secret key made ready for signing and key exchange.
struct KeyPair {
  Bytes32 secret;
  Uint256 scalar;        // reduced
  Bytes32 key;           // scalar·G; on curve25519, XEdDSA's Edwards key
  Bytes64 nonce_prefix;  // what the nonce's hash starts with, but for the 8 zero bytes of a short signature
};

// The comb of a signer whose signatures come in bulk.
struct SignerComb {
  Bytes32 key;
  std::vector<uint64_t> words;
  Status status;
};

class Workshop {
 public:
  Workshop(Curve its_curve, const Kernel& its_kernel, Random its_random)
      : curve(its_curve), kernel(its_kernel), random(std::move(its_random)) {}

  const Curve curve;
  const Kernel kernel;
  Random random;
  std::optional<Secret<KeyPair>> last_key_pair;
  std::optional<SignerComb> last_comb;

  [[nodiscard]] const Order& order() const {
    if (is_25519(curve)) return order_25519;
    return curve == Curve::curve1174 ? order_1174 : order_gls254;
  }

  // The tables for a call on this many records.
  [[nodiscard]] const PrimeKernel& prime(size_t count) const {
    return *(count == 1 ? kernel.lone_prime : kernel.prime);
  }
  [[nodiscard]] const GroupKernel& group(size_t count) const {
    if (curve == Curve::gls254) return (count == 1 ? kernel.lone_binary : kernel.binary)->gls254;
    return is_25519(curve) ? prime(count).curve25519 : prime(count).curve1174;
  }

  // Records as points, in this curve's own spelling.
  template <class Records>
  [[nodiscard]] auto points(Records&& records) const {
    const auto bytes = column(records);
    if (curve == Curve::curve25519) return Points{bytes, bytes.size == 32 ? Spelling::u : Spelling::uv};
    return Points{bytes, bytes.size == 32 ? Spelling::compressed : Spelling::xy};
  }

  // Calls a kernel's function on any number of records, a batch at a time. Columns are cut; the rest pass as they are.
  template <class Function, class... Arguments>
  void run(size_t count, Function GroupKernel::*function, const Arguments&... arguments) const {
    const GroupKernel& table = group(count);
    require(table.*function != nullptr, "this curve lacks that operation");
    for (size_t first = 0; first < count; first += table.batch) {
      (table.*function)(cut(arguments, first, std::min(table.batch, count - first))...);
    }
  }

  // Does some work on `count` secrets, then wipes the stack that it used.
  template <class Work>
  void with_secrets(size_t count, const Work& work) const {
    struct Wiper {
      size_t depth;
      ~Wiper() { sodium_stackzero(depth); }
    };
    const Wiper wiper{group(count).stack_bytes};
    in_own_frame(work);
  }

  template <class T = uint8_t>
  SecretVector<T> draw(size_t count) {
    SecretVector<T> values(count);
    random.fill(flatten_writable(values));
    return values;
  }

 private:
  template <class Work>
  [[gnu::noinline]] static void in_own_frame(const Work& work) {
    work();
  }

  template <class T>
  static auto cut(const T& argument, size_t first, size_t count) {
    if constexpr (std::is_pointer_v<T>) {
      return argument;
    } else {
      return argument.rows(first, count);
    }
  }
};

}  // namespace ellig
