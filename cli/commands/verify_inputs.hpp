// The keys, signatures and messages of `verify`, read in step.
#pragma once

#include <optional>
#include <string>

#include "commands/common/inputs.hpp"
#include "commands/common/messages.hpp"

namespace ellig::cli {

// As many of each, except that there are no keys when one serves for all.
struct SignedBatch {
  Values keys;
  Values signatures;
  MessageBatch messages;
};

class VerifyInputs {
 public:
  VerifyInputs(const Session& session, const std::string& keys, const std::string& signatures);

  // For the read step. Unequal counts are an InputError as soon as they are in sight.
  Load read(SignedBatch& batch);

  // For the compute step. Each gives a plain value for every record, and adds the faults.
  Keys keys_of(Values& batch, Engine& engine, Faults& faults) const;
  Signatures signatures_of(Values& batch, Engine& engine, Faults& faults) const;

  [[nodiscard]] const std::optional<Keys>& only_key() const { return only_key_; }
  [[nodiscard]] const std::optional<Fault>& only_key_fault() const { return only_key_fault_; }
  [[nodiscard]] const Parser& key_parser() const { return keys_.parser; }
  [[nodiscard]] const Signing& signing() const { return signing_; }

 private:
  std::optional<Keys> look_for_only_key(const Session& session);
  size_t match(Source& source, std::string_view partner);

  Source keys_;
  std::optional<Fault> only_key_fault_;
  std::optional<Keys> only_key_;
  Source signatures_;
  Signing signing_;
  MessageReader messages_;
  bool by_lines_;
  uint64_t taken_ = 0;
};

}  // namespace ellig::cli
