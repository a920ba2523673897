// Prints the nanoseconds for one thing at a time:
//   bench_single CURVE OPERATION   a batch of one record in the library, on the kernel that ELLIG_KERNEL names
//   bench_single BASELINE          a call of libsodium or OpenSSL
//   bench_single cycle             a clock cycle
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "ellig/engine.hpp"
#include "timing.hpp"

namespace bench {
namespace {

using namespace ellig;

template <class T>
std::span<T> one(T& value) {
  return {&value, 1};
}

// Each addition waits for the one before it, and takes one cycle on every current CPU.
double time_cycle() {
  constexpr int additions = 16384;
  uint64_t sum = 0;
  const double chain = best_time([&](size_t step) {
#pragma GCC unroll 64
    for (int i = 0; i < additions; ++i) {
      sum += step;
      asm volatile("" : "+r"(sum), "+r"(step));
    }
  });
  return chain / additions;
}

class SingleRecords {
 public:
  SingleRecords(Curve curve, std::string_view kernel)
      : engine_(curve, kernel), size_(fresh_hidden_key_size(curve)), hidden_(items * size_) {
    engine_.keygen(secrets_, keys_, hidden_);
  }

  double time(std::string_view operation) {
    if (operation == "keygen") return timed([&](size_t i) { engine_.keygen(one(secrets_[i]), one(out_), hidden(i)); });
    if (operation == "decode") return timed([&](size_t i) { engine_.decode(hidden(i), size_, one(out_)); });
    if (operation == "decode-bare") return timed([&](size_t i) { engine_.decode_bare(hidden(i), size_, one(out_)); });
    if (operation == "encode") return timed([&](size_t i) { engine_.encode(key(i), one(wide_), one(status_)); });
    if (operation == "encode-bare") {
      engine_.decode_bare(hidden_, size_, keys_);
      return timed([&](size_t i) { engine_.encode_bare(key(i), one(out_), one(status_)); });
    }
    if (operation == "derive") {
      return timed([&](size_t i) { engine_.derive(secrets_[0], key(i), one(out_), one(status_)); });
    }
    if (operation == "derive-bare") {
      return timed([&](size_t i) { engine_.derive_bare(secrets_[0], key(i), one(out_), one(status_)); });
    }
    if (operation == "hash") return timed([&](size_t i) { engine_.hash_to_curve(message(i), {}, one(out_)); });
    if (operation == "sign") return timed([&](size_t i) { sign(secrets_[0], i); });
    if (operation == "verify") {
      for (size_t i = 0; i < items; ++i) sign(secrets_[i], i);
      return timed([&](size_t i) { engine_.verify(key(i), signature(i), message(i), Prehash::no, one(status_)); });
    }
    throw InputError("no such operation");
  }

 private:
  template <class Operation>
  double timed(Operation operation) {
    return best_time([&](size_t i) {
      operation(i);
      if (status_ != Status::ok) throw SystemError("a record failed");
    });
  }

  std::span<const Bytes32> key(size_t i) { return one(keys_[i]); }
  std::span<uint8_t> hidden(size_t i) { return std::span(hidden_).subspan(i * size_, size_); }
  std::span<uint8_t> signature(size_t i) { return std::span(signatures_[i]).first(signature_size(engine_.curve())); }
  void sign(const Bytes32& secret, size_t i) { engine_.sign(secret, message(i), Prehash::no, signature(i)); }
  Messages message(size_t i) {
    message_ = keys_[i];
    return {one(message_)};
  }

  Engine engine_;
  size_t size_;
  std::vector<uint8_t> hidden_;
  std::array<Bytes32, items> secrets_{}, keys_{};
  std::array<Bytes64, items> signatures_{};
  ByteView message_;
  Bytes32 out_{};
  Bytes64 wide_{};
  Status status_ = Status::ok;
};

double measure(std::string_view what, std::string_view operation) {
  if (what == "cycle") return time_cycle();
  if (const auto time = time_baseline(what)) return *time;
  const char* kernel = std::getenv("ELLIG_KERNEL");
  for (const Curve curve : all_curves) {
    if (name(curve) == what) return SingleRecords(curve, kernel != nullptr ? kernel : "").time(operation);
  }
  throw InputError("no such curve or baseline");
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  std::printf("%.4f\n", bench::measure(argc > 1 ? argv[1] : "", argc > 2 ? argv[2] : ""));
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench_single: %s\n", error.what());
  return 2;
}
