#pragma once

#include "ellig/recipients.hpp"

namespace ellig {

// 32 bytes of HKDF-SHA-256 (RFC 5869), whose info is "ellig seal v", the version, a space and the label.
Secret<Bytes32> derive_key(SealVersion version, ByteView secret, ByteView salt, std::string_view label);

// The key of each capsule that was made for a public key. Its salt holds the capsule as it was written, padding bits
// and all, so no other encoding of it opens the file.
SharedSecrets capsule_keys(SealVersion version, const SharedSecrets& shared, const RecordList& capsules,
                           ByteView public_key, std::string_view suite_name);

// For a sender, who has made one capsule.
Secret<Bytes32> only_key(const SharedSecrets& keys);

}  // namespace ellig
