#pragma once

#include "ellig/recipients.hpp"

namespace ellig {

// 32 bytes of HKDF-SHA-256 (RFC 5869), whose info is "ellig seal v", the version, a space and the label.
Secret<Bytes32> derive_key(SealVersion version, ByteView secret, ByteView salt, std::string_view label);

}  // namespace ellig
