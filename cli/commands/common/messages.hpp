// Messages: the text of -m, whole files, or lines.
#pragma once

#include "ellig/messages.hpp"
#include "session.hpp"
#include "split/reader.hpp"

namespace ellig::cli {

// Makes the digest that stands for a message too long to hold. If it is empty, every message is held whole.
using DigestMaker = std::function<MessageDigest()>;

RecordReader message_reader(const Session& session, const DigestMaker& make_digest);

struct MessageBatch : RecordBatch {
  std::vector<ByteView> items;

  // For the compute step.
  Messages messages();
};

// What --dst and --hash ask for. The tag lasts as long as the session.
Hashing chosen_hashing(const Session& session, const Suite& suite);

// The same, with --prehash and --no-prehash.
Signing chosen_signing(const Session& session, const Suite& suite);
DigestMaker digest_for(const Signing& signing, const Suite& suite);

}  // namespace ellig::cli
