// The keys, signatures and messages of `verify`, read in step.
#pragma once

#include "commands/common/inputs.hpp"
#include "commands/common/messages.hpp"

namespace ellig::cli {

// As many of each, except that there are no keys when the first serves for all.
struct SignedBatch {
  Values keys;
  Values signatures;
  MessageBatch messages;
  bool is_under_first_key = false;
};

class VerifyInputs {
 public:
  VerifyInputs(const Session& session, const std::string& key_operand, const std::string& signature_operand);

  // For the read step. Unequal counts are an InputError as soon as they are in sight.
  Load read(SignedBatch& batch);

  // For the compute step. Each returns a plain value for every record, or gives that record a fault.
  Keys keys_of(Values& batch) const;
  Signatures signatures_of(Values& batch) const;

  ValueReader keys;  // first, since they may name the curve
  ValueReader signatures;
  Signing signing;

  // These are set if there was no second key in sight. A fault is reported for every signature that is bad under the
  // key, and if the key is unusable for the good ones too; a batch then has one message.
  std::optional<Keys> first_key;
  std::optional<Fault> first_key_fault;
  bool is_first_key_usable = false;

 private:
  size_t match(ValueReader& partners, std::string_view partner);

  RecordReader messages_;
  bool by_lines_;
  bool has_second_key_ = false;
  uint64_t taken_ = 0;
};

}  // namespace ellig::cli
