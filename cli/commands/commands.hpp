// Each command is described and implemented in the file of its name.
#pragma once

#include "command.hpp"

namespace ellig::cli {

Command keygen_command();
Command pubkey_command();
Command encode_command();
Command decode_command();
Command hash_to_curve_command();
Command sign_command();
Command verify_command();
Command derive_command();
Command seal_command();
Command open_command();
Command audit_command();
Command info_command();
Command speed_command();

}  // namespace ellig::cli
