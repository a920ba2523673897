// The one key that an option names. Each offers its curve to the session, and is checked against it.
#pragma once

#include <string>

#include "session.hpp"

namespace ellig::cli {

// The secret key of -k, checked to be in its curve's range.
Secret<Bytes32> load_secret_key(Session& session);

enum class CurveGuess : bool { forbidden, allowed };

// The public key in a literal or a file, decoded first under --hidden-key, and checked to be a public key.
Bytes32 load_public_key(Session& session, const std::string& operand, CurveGuess guess);

}  // namespace ellig::cli
