// The hashing half of hash-to-curve; the kernels do the rest.
#include <algorithm>

#include "engine/framing.hpp"

namespace ellig {
namespace {

SecretVector<Bytes64> digests_of(const Workshop& shop, Messages messages, DomainTag tag) {
  const Framing framing = hash_to_curve_framing(shop.curve, tag);
  SecretVector<Bytes64> digests(messages.items.size());
  if (messages.digested) {
    require_digests(messages, 64);
    for (size_t i = 0; i < digests.size(); ++i) std::copy_n(messages.items[i].begin(), 64, digests[i].begin());
    return digests;
  }
  const size_t size = digest_size(framing.hash);
  for (size_t k = 0; k < framing.prefixes.size(); ++k) {
    hash_each(shop, framing.hash, {bytes_of(framing.prefixes[k]), messages.items, bytes_of(framing.suffix)},
              column(digests).field(k * size, size));
  }
  return digests;
}

// b₁ ‖ b₂ from b₀, where bᵢ = H((b₀ ⊕ bᵢ₋₁) ‖ i ‖ tag): RFC 9380, section 5.3.1.
SecretVector<std::array<Bytes64, 2>> expand(const Workshop& shop, SecretVector<Bytes64> seeds, DomainTag tag) {
  const std::string suffix = tag_with_length(shop.curve, tag);
  SecretVector<std::array<Bytes64, 2>> blocks(seeds.size());
  hash_each(shop, Hash::sha512, {column(seeds), bytes_of('\x01' + suffix)}, column(blocks).field(0, 64));
  for (size_t i = 0; i < seeds.size(); ++i) {
    const Bytes64 first = blocks[i][0];
    for (size_t k = 0; k < first.size(); ++k) seeds[i][k] ^= first[k];
  }
  hash_each(shop, Hash::sha512, {column(seeds), bytes_of('\x02' + suffix)}, column(blocks).field(64, 64));
  return blocks;
}

void hash_to_points(const Workshop& shop, Messages messages, DomainTag tag, const PointsOut& points) {
  const size_t count = messages.items.size();
  require_count(count, points.bytes.count);
  auto digests = digests_of(shop, messages, tag);
  if (shop.curve == Curve::gls254) {
    require(points.spelling == Spelling::compressed, "gls254 has no coordinates");
    return shop.run(count, &GroupKernel::hash_to_curve, column(digests), points);
  }
  const auto uniform = expand(shop, std::move(digests), tag);
  shop.run(count, &GroupKernel::hash_to_curve, column(uniform), points);
}

}  // namespace

void Engine::hash_to_curve(Messages messages, DomainTag tag, std::span<Bytes32> points) {
  hash_to_points(*shop_, messages, tag, shop_->points(points));
}

void Engine::hash_to_curve(Messages messages, DomainTag tag, std::span<Coordinates> points) {
  hash_to_points(*shop_, messages, tag, shop_->points(points));
}

}  // namespace ellig
