// The keys, signatures and messages of `verify`, read in step.
#pragma once

#include <optional>
#include <string>

#include "records/messages.hpp"

namespace ellig::cli {

// As many of each, except that there are no keys when one serves for all.
struct SignedBatch {
  Values keys;
  Values signatures;
  MessageBatch messages;
};

class VerifyInputs {
 public:
  VerifyInputs(Session& session, const std::string& keys, const std::string& signatures);

  // For a worker's read step. Unequal counts are an InputError as soon as they are in sight.
  Intake read(SignedBatch& batch);

  [[nodiscard]] const std::optional<Bytes32>& only_key() const { return only_key_; }
  [[nodiscard]] const std::optional<Fault>& only_key_fault() const { return only_key_fault_; }
  [[nodiscard]] const ValueReader& keys() const { return keys_; }
  [[nodiscard]] const ValueReader& signatures() const { return signatures_; }
  [[nodiscard]] Prehash prehash() const { return prehash_; }

 private:
  std::optional<Bytes32> look_for_only_key(const Session& session);
  size_t match(RecordReader& partners, std::string_view partner, size_t held);

  ValueReader keys_;
  std::optional<Values> first_key_;  // taken early, to see whether it is the only one
  std::optional<Fault> only_key_fault_;
  std::optional<Bytes32> only_key_;
  ValueReader signatures_;
  Prehash prehash_;
  MessageReader messages_;
  bool by_lines_;
  uint64_t taken_ = 0;
};

}  // namespace ellig::cli
