// The one key that an option names. Each offers its curve to the session, and is checked against it.
#pragma once

#include <string>

#include "records/values.hpp"

namespace ellig::cli {

// The secret key of -k, checked to be in its curve's range.
Secret<Bytes32> load_secret_key(Session& session);

enum class CurveGuess : bool { forbidden, allowed };

// The public key in a literal or a file, decoded first under --hidden-key, and checked to be a public key.
Bytes32 load_public_key(Session& session, const std::string& operand, CurveGuess guess);

// Reads the values of expect_peer_keys as public keys, without checking them.
void as_public_keys(const Session& session, Engine& engine, const Group& values, std::span<Bytes32> keys);

struct JudgedKey {
  Bytes32 key;
  Status status;  // why it is no public key, if it is none
};

// The key in a batch of one record, which must parse.
JudgedKey judge_public_key(const Session& session, const ValueReader& reader, Values& values);

}  // namespace ellig::cli
