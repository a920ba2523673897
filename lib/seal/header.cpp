// The header of a sealed file. In version 1 it is one capsule, whose key is the chunks'. In version 2:
//
//   header   = commitment ‖ stanza… ‖ perhaps 32 random bytes
//   stanza   = capsule ‖ ChaCha20-Poly1305(the capsule's key, zero nonce, contents)
//   contents = file key ‖ size of the header ‖ size of the signature ‖ zeros
#include <sodium.h>

#include <bit>

#include "ellig/seal.hpp"
#include "seal/kdf.hpp"

namespace ellig {
namespace {

struct Contents {
  Bytes32 file_key;
  uint32_t header_size;
  uint16_t signature_size;
  std::array<uint8_t, 10> reserved;
};
static_assert(sizeof(Contents) == 48 && std::endian::native == std::endian::little);

constexpr size_t wrapped_size = sizeof(Contents) + crypto_aead_chacha20poly1305_ietf_ABYTES;
constexpr std::array<uint8_t, 12> zero_nonce{};  // a capsule's key is used once

ByteView bytes_in(const Contents& contents) { return {reinterpret_cast<const uint8_t*>(&contents), sizeof contents}; }

void wrap(const Contents& contents, ByteView key, std::span<uint8_t> wrapped) {
  crypto_aead_chacha20poly1305_ietf_encrypt(wrapped.data(), nullptr, bytes_in(contents).data(), sizeof contents,
                                            nullptr, 0, nullptr, zero_nonce.data(), key.data());
}

std::optional<Secret<Contents>> unwrap(ByteView wrapped, ByteView key) {
  Secret<Contents> contents;
  const int failed =
      crypto_aead_chacha20poly1305_ietf_decrypt(reinterpret_cast<uint8_t*>(&contents), nullptr, nullptr, wrapped.data(),
                                                wrapped_size, nullptr, 0, zero_nonce.data(), key.data());
  if (declassify(failed) != 0) return std::nullopt;  // whether a file opens is public
  declassify_bytes(&contents.header_size, sizeof(Contents) - sizeof contents.file_key);  // and so is its layout
  return contents;
}

// Both keys depend on every stanza, and the commitment's place is fixed, so all who open a file get the same data.
FileKeys keys_of(const Contents& contents, ByteView header) {
  const ByteView stanzas = header.subspan(commitment_size);
  Bytes32 hash;
  crypto_hash_sha256(hash.data(), stanzas.data(), stanzas.size());
  const auto key = [&](std::string_view label) {
    return derive_key(SealVersion::two, bytes_in(contents), hash, label);
  };
  return {.header_size = header.size(),
          .chunk_key = key("payload"),
          .signature_size = contents.signature_size,
          .commitment = declassify<Bytes32>(key("commitment"))};  // it is written in the clear
}

// Version 1 has no marker and no commitment. The only sign of it is that a chunk is authentic under the capsule's key.
std::optional<Opener> open_version_1(const FileStart& start, const Identity& identity, SealContext& context) {
  const CapsuleShape shape = identity.shape();
  if (!shape.has_version_1 || start.window.size() < shape.size) return std::nullopt;
  const RecordList capsule(start.bytes.first(shape.size), shape.size);
  const SharedSecrets key = identity.decapsulate(SealVersion::one, capsule, context);
  if (key.statuses()[0] != Status::ok) return std::nullopt;

  const Opener opener({.header_size = shape.size, .chunk_key = secret32(key[0])});
  const ByteView body = start.window.subspan(shape.size);
  if (start.may_end_anywhere) return opener.find_chunk(start.chunk_index, body) ? std::optional(opener) : std::nullopt;
  const ByteView chunk = body.first(std::min(body.size(), sealed_chunk_size));
  SecretBytes data(chunk.size());
  const bool opens = opener.open({start.chunk_index, chunk.size() == body.size()}, chunk, data).complete;
  return opens ? std::optional(opener) : std::nullopt;
}

// The search tries 1 offset, then 8, then 64, and then 256 at a time. These count the offsets before each short range.
constexpr std::array<size_t, 3> short_ranges{0, 1, 9};

size_t first_offset(size_t range) {
  constexpr size_t after_those = 73, batch = 256;
  const size_t tried =
      range < short_ranges.size() ? short_ranges[range] : after_those + (range - short_ranges.size()) * batch;
  return commitment_size + tried * stanza_alignment;
}

size_t room_in(ByteView start) { return std::min(start.size(), largest_header_size); }

// Tries the offsets from `first` up to `end`.
std::optional<Secret<Contents>> find_stanza(ByteView start, size_t first, size_t end, const Identity& identity,
                                            SealContext& context) {
  const CapsuleShape shape = identity.shape();
  const size_t room = room_in(start);
  if (shape.comes_first) end = commitment_size + 1;
  RecordList capsules(shape.size);
  for (size_t at = first; at < end && at + shape.size + wrapped_size <= room; at += stanza_alignment) {
    capsules.push_back(start.subspan(at, shape.size));
  }
  if (capsules.count() == 0) return std::nullopt;

  const SharedSecrets keys = identity.decapsulate(SealVersion::two, capsules, context);
  for (size_t i = 0; i < keys.count(); ++i) {
    if (keys.statuses()[i] != Status::ok) continue;
    const size_t wrapped_at = first + i * stanza_alignment + shape.size;
    auto contents = unwrap(start.subspan(wrapped_at, wrapped_size), keys[i]);
    // A stanza beyond its header is a recipient's attempt to forward a signed file, disguised as padding.
    if (contents && wrapped_at + wrapped_size <= contents->header_size) return contents;
  }
  return std::nullopt;
}

HeaderSearch::Verdict open_version_2(ByteView start, const Contents& contents) {
  if (contents.reserved != decltype(contents.reserved){}) return HeaderFault::later_version;
  const size_t size = contents.header_size;
  if (size > room_in(start) || size % stanza_alignment != 0) return HeaderFault::damaged;
  const FileKeys keys = keys_of(contents, start.first(size));
  if (crypto_verify_32(keys.commitment.data(), start.data()) != 0) return HeaderFault::damaged;
  return Opener(keys);
}

}  // namespace

void Recipients::add(std::unique_ptr<Recipient> recipient) {
  const CapsuleShape shape = recipient->shape();
  const bool first_is_taken = !all_.empty() && all_[0]->shape().comes_first;
  if (shape.size % stanza_alignment != 0 || (shape.comes_first && first_is_taken)) {
    throw std::invalid_argument("no identity would find this recipient's stanza");
  }
  if (fingerprints_.contains(recipient->fingerprint())) return;
  const size_t stanza_size = shape.size + wrapped_size;
  if (commitment_size + stanzas_size_ + stanza_size > largest_header_size) {
    throw InputError("too many recipients: a header may have 65,536 bytes, which is room for " +
                     std::to_string((largest_header_size - commitment_size) / stanza_size) + " of this kind");
  }
  stanzas_size_ += stanza_size;
  fingerprints_.insert(recipient->fingerprint());
  all_.insert(shape.comes_first ? all_.begin() : all_.end(), std::move(recipient));
}

bool Recipients::is_weakened() const {
  const auto has = [&](Hardness hardness) {
    return std::ranges::any_of(all_, [&](const auto& recipient) { return recipient->shape().hardness == hardness; });
  };
  return has(Hardness::lattice) && has(Hardness::curve);
}

Sealer::Sealer(const Recipients& recipients, size_t signature_size, SealContext& context,
               std::optional<uint64_t> file_size) {
  const auto all = recipients.all();
  if (all.empty() || signature_size > UINT16_MAX) throw std::invalid_argument("no recipient, or too long a signature");
  if (all.size() == 1 && all[0]->shape().has_version_1 && signature_size == 0 && !file_size) {
    header_.resize(all[0]->shape().size);
    keys_ = {.header_size = header_.size(), .chunk_key = all[0]->encapsulate(SealVersion::one, header_, context)};
    return;
  }

  const std::optional<size_t> header_size =
      file_size ? sealed_header_size(recipients, *file_size) : commitment_size + recipients.stanzas_size();
  if (!header_size) throw InputError("no file for these recipients has that size");
  header_.resize(*header_size);
  Secret<Contents> contents;
  context.random().fill(contents.file_key);
  contents.header_size = static_cast<uint32_t>(header_.size());
  contents.signature_size = static_cast<uint16_t>(signature_size);
  std::span rest = std::span(header_).subspan(commitment_size);
  for (const auto& recipient : all) {
    const size_t size = recipient->shape().size;
    wrap(contents, recipient->encapsulate(SealVersion::two, rest.first(size), context), rest.subspan(size));
    rest = rest.subspan(size + wrapped_size);
  }
  if (!rest.empty()) context.random().fill(rest);
  keys_ = keys_of(contents, header_);
  std::ranges::copy(keys_.commitment, header_.begin());
}

bool HeaderSearch::has_step(size_t step) const {
  if (start_.chunk_index > 0) return step < identities_.size();  // only version 1 is left to try
  return !identities_.empty() && first_offset(step / identities_.size()) < room_in(start_.bytes);
}

HeaderSearch::Verdict HeaderSearch::take_step(size_t step, SealContext& context) const {
  const Identity& identity = *identities_[step % identities_.size()];
  const size_t range = step / identities_.size();
  if (const auto opener = range == 0 ? open_version_1(start_, identity, context) : std::nullopt) return *opener;
  if (start_.chunk_index > 0) return HeaderFault::not_ours;
  const auto contents = find_stanza(start_.bytes, first_offset(range), first_offset(range + 1), identity, context);
  return contents ? open_version_2(start_.bytes, *contents) : HeaderFault::not_ours;
}

bool HeaderSearch::is_short(size_t step) const {
  // Many identities add up to a long time, which threads should share.
  constexpr size_t most_short_steps = 16;
  return step < std::min(short_ranges.size() * identities_.size(), most_short_steps);
}

double HeaderSearch::share_done(size_t step) const {
  const size_t count = identities_.size(), range = step / count;
  const size_t first = first_offset(range), end = std::min(first_offset(range + 1), room_in(start_.bytes));
  const size_t done = (first - commitment_size) * count + (end - first) * (step % count + 1);
  return static_cast<double>(done) / static_cast<double>((room_in(start_.bytes) - commitment_size) * count);
}

}  // namespace ellig
