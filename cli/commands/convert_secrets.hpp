// `convert --secret`.
#pragma once

#include "session.hpp"

namespace ellig::cli {

Exit convert_secrets(const Session& session);

}  // namespace ellig::cli
