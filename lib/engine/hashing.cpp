#include "engine/hashing.hpp"

namespace ellig {
namespace {

void check(bool succeeded) {
  if (!succeeded) throw SystemError("OpenSSL could not compute a hash");
}

// OpenSSL is faster on long messages, once there is enough of them to repay its start.
bool is_bulk(Parts parts, size_t count) {
  size_t total = 0;
  for (size_t i = 0; i < count; ++i) total += message_size(parts, i);
  return total > (size_t{1} << 20) && total / count > 4096;
}

}  // namespace

StreamingHash::StreamingHash(Hash hash) : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  check(context_ &&
        EVP_DigestInit_ex(context_.get(), hash == Hash::sha512 ? EVP_sha512() : EVP_blake2s256(), nullptr) == 1);
}

void StreamingHash::update(ByteView bytes) { check(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()) == 1); }

void StreamingHash::finish(std::span<uint8_t> digest) {
  check(EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr) == 1);
}

void hash_each(const Workshop& shop, Hash hash, std::initializer_list<Part> parts, const Output& digests) {
  if (!is_bulk(parts, digests.count)) {
    const PrimeKernel& kernel = shop.prime(digests.count);
    return (hash == Hash::sha512 ? kernel.sha512 : kernel.blake2s)(parts, digests);
  }
  for (size_t i = 0; i < digests.count; ++i) {
    StreamingHash stream(hash);
    for (const Part& part : parts) stream.update(part[i]);
    stream.finish(digests[i]);
  }
}

void require_digests(Messages messages, size_t size) {
  for (const ByteView digest : messages.items) require(digest.size() == size, "a digested message has the wrong size");
}

}  // namespace ellig
