// The core's surroundings on a machine with an operating system: its kernels, randomness, hashes and memory.
#pragma once

#include <sodium.h>

#include <bitset>
#include <vector>

#include "ellig/random.hpp"
#include "ellig/secret.hpp"
#include "ellig/suite.hpp"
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
  // An empty `family` chooses the best. One that is unknown, or that this CPU lacks, is an InputError.
  Host(const Suite& its_suite, std::string_view family, Random its_random);
  Host(const Suite& its_suite, const Kernel& only, Random its_random);  // which is not tested before use
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  virtual ~Host();

  // From this many signatures under one key, building its comb repays the cost.
  static constexpr size_t comb_threshold = 128;

  const Suite& suite;

  [[nodiscard]] const Backend& backend() const { return batch_.backend; }

  // The kernel for a call on this many records, once the self-test has found that it gets this operation right.
  const Operations& on(Operation operation, size_t count);

  // Runs work(operations) on secrets, then wipes the stack that it used.
  template <class Work>
  void with_secrets(Operation operation, size_t count, const Work& work) {
    struct Wiper {
      size_t depth;
      ~Wiper() { sodium_stackzero(depth); }
    };
    const Operations& operations = on(operation, count);
    const Wiper wiper{stack_bytes(operations, count)};
    in_own_frame(work, operations);
  }

  // The last secret that decapsulated, and its expansion.
  struct {
    SecretBytes secret, expanded;
  } kept;

  void check(const Hashing& hashing) const;

  void random(std::span<uint8_t> bytes) override { random_.fill(bytes); }
  void hash(Hash hash, std::initializer_list<Part> parts, const ColumnOut& digests) override;
  uint64_t* comb_memory(size_t words) override;

 private:
  [[nodiscard]] size_t stack_bytes(const Operations& operations, size_t count) const;

  template <class Work>
  [[gnu::noinline]] static void in_own_frame(const Work& work, const Operations& operations) {
    work(operations);
  }

  Kernel batch_, one_record_;
  std::bitset<operation_count> untested_in_batch_, untested_on_one_record_;
  HashFunction batch_hash_, one_record_hash_;
  Random random_;
  size_t count_ = 0;  // of the call in progress
  std::vector<uint64_t> comb_;
};

}  // namespace ellig
