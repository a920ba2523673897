// When work goes to OpenSSL. Its ciphers and hashes are the fastest on long data, but the first use of any takes 2 ms,
// which is more than a whole short run.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ellig {

enum class Bulk : uint8_t {
  stream,  // one message to hash, against libsodium, which is several times as slow
  hashes,  // many messages, against the kernel's lanes
  cipher,  // a sealed file, against libsodium, which takes half as long again
};

constexpr bool repays_openssl(Bulk work, uint64_t bytes) {
  switch (work) {
    case Bulk::stream: return bytes > uint64_t{64} << 10U;
    case Bulk::hashes: return bytes > uint64_t{1} << 20U;
    default: return bytes >= uint64_t{4} << 20U;
  }
}

// However many there are, lanes are faster on messages of up to this many bytes.
inline constexpr size_t longest_message_for_lanes = 4096;

}  // namespace ellig
