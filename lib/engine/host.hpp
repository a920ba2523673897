// The core's Context on a machine with an operating system. It chooses kernels, and supplies randomness, hashes and
// memory.
#pragma once

#include <sodium.h>

#include <bitset>
#include <vector>

#include "ellig/engine.hpp"
#include "engine/operation.hpp"
#include "suite/kernel.hpp"

namespace ellig {

inline void require(bool condition, const char* complaint) {
  if (!condition) throw std::invalid_argument(complaint);
}

template <class Part>
const Part& required(const std::optional<Part>& part) {
  if (!part) throw std::invalid_argument("this suite lacks that operation or encoding");
  return *part;
}

class Host : public Context {
 public:
  // These take what the constructors of Engine take.
  Host(const Suite& its_suite, std::string_view family, Random random, EngineHooks hooks);
  Host(const Suite& its_suite, const Kernel& only, ByteSource random);
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  virtual ~Host();

  // From this many signatures under one key, building its comb repays the cost.
  static constexpr size_t comb_threshold = 128;

  const Suite& suite;

  [[nodiscard]] const Backend& backend() const { return batch_.kernel.backend; }

  // Starts a call on this many records: chooses its kernel, and runs the hook if this is the operation's first use.
  const Operations& on(Operation operation, size_t count);

  // Runs work(operations) on secrets, then wipes the stack that it used.
  template <class Work>
  void with_secrets(Operation operation, size_t count, const Work& work) {
    struct Wiper {
      size_t depth;
      ~Wiper() { sodium_stackzero(depth); }
    };
    const Operations& operations = on(operation, count);
    const Wiper wiper{stack_bytes(count)};
    in_own_frame(work, operations);
  }

  // The KEM's secret key that was used last, and its expansion, which the next call can reuse.
  struct {
    SecretBytes secret, expanded;
  } kept;

  // See verification.cpp.
  struct {
    size_t credit = 0, debt = 0;
  } account_for_sums;

  void check(const Hashing& hashing) const;

  void random(std::span<uint8_t> bytes) override { random_(bytes); }
  void hash(Hash hash, std::initializer_list<Part> parts, const ColumnOut& digests) override;
  uint64_t* comb_memory(size_t words) override;
  void* sum_memory(size_t bytes) override;
  const Operations& hybrid_curve(size_t records) override { return *path_for(records).curve; }

 private:
  // What runs a call. One record and a batch each have their own, since one record would leave most lanes idle.
  struct Path {
    Path(const Suite& suite, const Kernel& its_kernel, Calls calls);

    Kernel kernel;
    HashFunction hash;
    const Operations* curve = nullptr;  // of a hybrid KEM
    std::bitset<operation_count> used;
  };

  Path& path_for(size_t records) { return records == 1 ? one_record_ : batch_; }
  size_t stack_bytes(size_t records);

  template <class Work>
  [[gnu::noinline]] static void in_own_frame(const Work& work, const Operations& operations) {
    work(operations);
  }

  Path batch_, one_record_;
  ByteSource random_;
  EngineHooks hooks_;
  size_t count_ = 0;  // of the call in progress
  std::vector<uint64_t> comb_;

  struct alignas(memory_alignment) Line {
    std::array<uint8_t, memory_alignment> bytes;
  };
  std::vector<Line> sum_;
};

}  // namespace ellig
