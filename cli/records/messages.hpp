// Batches of messages: the text of -m, whole files, or lines.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "records/values.hpp"

namespace ellig::cli {

struct MessageBatch : RecordBatch {
  std::vector<ByteView> items;
  bool digested = false;
  SecretBytes whole;           // a message that is a whole input, or its digest
  std::optional<Fault> fault;  // why that input could not be read

  [[nodiscard]] Messages messages() const { return {items, digested}; }
};

// Makes the digest that stands for a message too long to hold. If it is empty, every message is held whole.
using DigestMaker = std::function<MessageDigest()>;

class MessageReader {
 public:
  MessageReader(const Session& session, DigestMaker make_digest);

  // As in RecordReader, but giving only the count.
  size_t peek();
  Intake take(size_t count, MessageBatch& batch);

  // How many are still to be taken, if that is known after `peek`.
  std::optional<size_t> remaining();

 private:
  void read_whole(Input input, MessageBatch& batch) const;

  DigestMaker make_digest_;
  std::vector<std::string> paths_;
  InputSequence inputs_;
  size_t inputs_taken_ = 0;
  std::optional<RecordReader> lines_;
};

// What --prehash, --no-prehash and the curve ask for.
Prehash chosen_prehash(const Session& session);
DigestMaker digest_for(Prehash prehash, Curve curve);

}  // namespace ellig::cli
