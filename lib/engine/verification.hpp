// Decides which signatures are verified together, with one equation, and which one by one.
#pragma once

#include "engine/host.hpp"

namespace ellig {

// Takes what Operations::Signatures::verify takes, and gives the same statuses.
void verify_in_stretches(Host& host, ColumnIn keys, const Signing& signing, Part messages, ColumnIn signatures,
                         ColumnOut statuses);

}  // namespace ellig
