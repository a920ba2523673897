// Batches of messages: the text of -m, whole files, or lines.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "ellig/messages.hpp"
#include "session.hpp"
#include "split/reader.hpp"

namespace ellig::cli {

struct MessageBatch : RecordBatch {
  std::vector<ByteView> items;
  bool digested = false;
  SecretBytes whole;  // a message that is a whole input, or its digest

  [[nodiscard]] Messages messages() const { return {items, digested}; }
};

// Makes the digest that stands for a message too long to hold. If it is empty, every message is held whole.
using DigestMaker = std::function<MessageDigest()>;

class MessageReader {
 public:
  MessageReader(const Session& session, DigestMaker make_digest);

  // As in RecordReader, but giving only the count.
  size_t peek();
  Load take(size_t count, MessageBatch& batch);

  // How many are still to be taken, if that is known after `peek`.
  std::optional<size_t> remaining();

 private:
  void read_whole(Input input, MessageBatch& batch) const;

  DigestMaker make_digest_;
  std::vector<std::string> paths_;
  OpenInput open_;
  size_t inputs_taken_ = 0;
  std::optional<RecordReader> lines_;
};

// What --dst and --hash ask for. The tag lasts as long as the session.
Hashing chosen_hashing(const Session& session, const Suite& suite);

// And --prehash and --no-prehash.
Signing chosen_signing(const Session& session, const Suite& suite);
DigestMaker digest_for(const Signing& signing, const Suite& suite);

}  // namespace ellig::cli
