// Whole sealed files in memory, and what a hostile sender or recipient can make with a program of their own.
#pragma once

#include <sodium.h>

#include <utility>

#include "ellig/seal.hpp"
#include "support/records.hpp"

namespace ellig::test {

using Identities = std::vector<std::unique_ptr<Identity>>;

inline SealContext seeded_context(uint64_t seed = 1, std::string_view kernel = {}) {
  return SealContext(kernel,
                     [next = std::make_shared<uint64_t>(seed << 32U)] { return Random::seeded_for_tests((*next)++); });
}

inline Bytes joined(std::initializer_list<ByteView> parts) {
  Bytes whole;
  for (const ByteView part : parts) whole.insert(whole.end(), part.begin(), part.end());
  return whole;
}

struct Person {
  Person(const Suite& own_suite, SealContext& context) : suite(&own_suite) {
    const KeyPairs pair = context.engine(own_suite).keygen(1);
    secret = SecretKey(pair.secrets[0]);
    key = pair.keys;
  }

  [[nodiscard]] std::unique_ptr<Recipient> recipient(SealContext& context) const {
    return key_recipient(*suite, key[0], key.encoding(), context);
  }

  [[nodiscard]] Identities identities(SealContext& context) const {
    Identities own;
    own.push_back(key_identity(*suite, secret, context));
    return own;
  }

  const Suite* suite;
  SecretKey secret;
  Keys key;
};

inline Recipients recipients_of(const std::vector<Person>& people, SealContext& context) {
  Recipients recipients;
  for (const Person& person : people) recipients.add(person.recipient(context));
  return recipients;
}

inline Bytes seal_file(const Recipients& recipients, ByteView data, SealContext& context,
                       Padding padding = Padding::none, const Person* signer = nullptr,
                       std::optional<uint64_t> size = {}) {
  const Sealer sealer(recipients, signer != nullptr ? signer->suite->signature->size : 0, context, size);
  SignedText text(sealer.keys());
  text.absorb(data);
  const Bytes carried =
      joined({data, signer != nullptr ? text.sign(context.engine(*signer->suite), signer->secret) : Bytes{}});
  const size_t header_size = sealer.header().size();
  Bytes chunks(size ? *size - header_size : sealed_body_size(header_size, carried.size(), padding, context.random()));
  sealer.seal({}, carried, chunks);
  return joined({sealer.header(), chunks});
}

inline HeaderSearch::Verdict open_header(ByteView file, const Identities& identities, SealContext& context,
                                         bool may_end_anywhere = false, size_t chunk_index = 0) {
  const auto front = [](ByteView bytes) { return bytes.first(std::min(bytes.size(), sealed_start_size)); };
  const ByteView window = front(file.subspan(chunk_index * sealed_chunk_size));
  const HeaderSearch search({front(file), may_end_anywhere, chunk_index, window}, identities);
  HeaderSearch::Verdict verdict = HeaderFault::not_ours;
  for (size_t step = 0; search.has_step(step) && !HeaderSearch::is_settled(verdict); ++step) {
    verdict = search.take_step(step, context);
  }
  return verdict;
}

inline std::optional<Bytes> open_file(ByteView file, const Identities& identities, SealContext& context,
                                      const Person* signer = nullptr) {
  const auto header = open_header(file, identities, context);
  const auto* opener = std::get_if<Opener>(&header);
  if (opener == nullptr) return std::nullopt;
  const ByteView chunks = file.subspan(opener->keys().header_size);
  Bytes carried(chunks.size()), data;
  Assembler assembler(*opener, [&](ByteView part) { data.insert(data.end(), part.begin(), part.end()); });
  if (!assembler.take({}, chunks, carried, opener->open({}, chunks, carried))) return std::nullopt;
  if (assembler.finish() != Ending::whole || !assembler.signature()) return std::nullopt;
  if (signer == nullptr) return data;
  SignedText text(opener->keys());
  text.absorb(data);
  const bool is_signed = text.is_signed_by(context.engine(*signer->suite), signer->key, *assembler.signature());
  return is_signed ? std::optional(data) : std::nullopt;
}

// The size of the sealed file with which `bytes` begin.
inline std::optional<size_t> find_end(ByteView bytes, const Identities& identities, SealContext& context) {
  const auto header = open_header(bytes, identities, context, true);
  const auto* opener = std::get_if<Opener>(&header);
  if (opener == nullptr) return std::nullopt;
  size_t end = opener->keys().header_size;
  for (uint64_t index = 0; const auto chunk = opener->find_chunk(index, bytes.subspan(end)); ++index) {
    end += chunk->size;
    if (chunk->is_last) return end;
  }
  return std::nullopt;
}

struct Salvaged {
  Bytes data;
  std::vector<std::pair<size_t, size_t>> lost;
  Ending ending;
};

// Returns nothing if the header cannot be opened.
inline std::optional<Salvaged> salvage(ByteView file, const Identities& identities, SealContext& context,
                                       size_t chunks_per_run = 2) {
  for (size_t index = 0; index * sealed_chunk_size < file.size(); ++index) {
    const auto header = open_header(file, identities, context, true, index);
    const auto* opener = std::get_if<Opener>(&header);
    if (opener == nullptr) continue;
    Salvaged result{};
    Assembler assembler(
        *opener, [&](ByteView part) { result.data.insert(result.data.end(), part.begin(), part.end()); },
        [&](uint64_t first, uint64_t end) { result.lost.emplace_back(first, end); });
    Bytes carried(chunks_per_run * sealed_chunk_size);
    for (ByteView rest = file.subspan(opener->keys().header_size + index * sealed_chunk_size); !rest.empty();) {
      const ByteView chunks = rest.first(std::min(rest.size(), carried.size()));
      rest = rest.subspan(chunks.size());
      const ChunkRun run{std::exchange(index, index + chunks_per_run), rest.empty()};
      if (!assembler.take(run, chunks, carried, opener->open(run, chunks, carried))) return std::nullopt;
    }
    result.ending = assembler.finish();
    return result;
  }
  return std::nullopt;
}

// Whether the result is the data, with zeros in the reported ranges, and all of it unless the end is reported lost.
inline bool is_truthful(const Salvaged& result, Bytes data) {
  if (result.ending == Ending::data_lost) data.resize(std::min(data.size(), result.data.size()));
  for (const auto& [first, end] : result.lost) {
    if (first >= end || end > data.size()) return false;
    std::fill_n(&data[first], end - first, 0);
  }
  return result.data == data;
}

namespace forge {

inline Bytes encrypted(ByteView key, ByteView plain, bool is_last_chunk) {
  std::array<uint8_t, 12> nonce{};
  nonce.back() = is_last_chunk ? 1 : 0;
  Bytes out(plain.size() + chunk_tag_size);
  crypto_aead_chacha20poly1305_ietf_encrypt(out.data(), nullptr, plain.data(), plain.size(), nullptr, 0, nullptr,
                                            nonce.data(), key.data());
  return out;
}

inline Bytes contents(uint32_t header_size, uint16_t signature_size = 0) {
  Bytes bytes(48);
  std::memcpy(&bytes[32], &header_size, sizeof header_size);
  std::memcpy(&bytes[36], &signature_size, sizeof signature_size);
  return bytes;
}

// A file of version 2 with one stanza, which may hold any 48 bytes, and one chunk, which may hold anything at all.
// The header has `spare` zeros after the stanza.
inline Bytes file(const Recipient& recipient, ByteView contents, ByteView plain_chunk, SealContext& context,
                  size_t spare = 0) {
  const auto hmac = [](ByteView key, ByteView message) {
    Bytes32 tag;
    crypto_auth_hmacsha256(tag.data(), message.data(), message.size(), key.data());
    return tag;
  };
  Bytes capsule(recipient.shape().size);
  const Bytes32 key = recipient.encapsulate(SealVersion::two, capsule, context);
  const Bytes stanza = joined({capsule, encrypted(key, contents, false), Bytes(spare)});
  Bytes32 salt;
  crypto_hash_sha256(salt.data(), stanza.data(), stanza.size());
  const Bytes32 extracted = hmac(salt, contents);
  return joined({hmac(extracted, bytes_of("ellig seal v2 commitment\x01")), stanza,
                 encrypted(hmac(extracted, bytes_of("ellig seal v2 payload\x01")), plain_chunk, true)});
}

}  // namespace forge
}  // namespace ellig::test
