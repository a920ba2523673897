// RFC 9380's hash_to_curve, with expand_message_xmd.
#pragma once

#include "core/concepts.hpp"
#include "core/field/tower/quadratic.hpp"

namespace ellig {

// The variable parts of a suite's name, such as "P256", SHA-256 and "SSWU".
struct XmdName {
  std::string_view curve;
  Hash hash;
  std::string_view map;
};

// Returns what is hashed before and after the message to give b₀ (section 5.3.1). If the caller gives no tag, the tag
// is `before`, the suite's name, and `after`.
inline Framing xmd_framing(Context& context, const XmdName& name, const Hashing& hashing, size_t size,
                           std::string_view before, std::string_view after) {
  static constexpr std::array<uint8_t, 136> zeros{};
  const Hash hash = hashing.hash.value_or(name.hash);
  const auto [hash_name, block_size] = hash == Hash::sha256   ? std::pair<std::string_view, size_t>{"SHA-256", 64}
                                       : hash == Hash::sha512 ? std::pair<std::string_view, size_t>{"SHA-512", 128}
                                                              : std::pair<std::string_view, size_t>{"KECCAK-256", 136};
  Framing framing{.hash = hash, .prefixes = {{{ByteView(zeros).first(block_size)}}}};
  const auto append = [&](std::initializer_list<std::string_view> parts) {
    for (const std::string_view part : parts) {
      for (const uint8_t byte : bytes_of(part)) framing.suffix_bytes[framing.suffix_size++] = byte;
    }
  };

  framing.suffix_bytes = {0, static_cast<uint8_t>(size), 0};
  framing.suffix_size = 3;
  if (!hashing.tag) {
    append({before, name.curve, "_XMD:", hash_name, "_", name.map, "_RO_", after});
  } else if (hashing.tag->size() <= 255) {
    append({*hashing.tag});
  } else {
    context.hash(hash, {bytes_of("H2C-OVERSIZE-DST-"), bytes_of(*hashing.tag)},
                 {&framing.suffix_bytes[3], 1, digest_size(hash), 0});
    framing.suffix_size += digest_size(hash);
  }
  framing.suffix_bytes[framing.suffix_size] = static_cast<uint8_t>(framing.suffix_size - 3);
  ++framing.suffix_size;
  return framing;
}

// Computes b₁ ‖ b₂ ‖ … from b₀, where bᵢ = H((b₀ ⊕ bᵢ₋₁) ‖ i ‖ tag). Each record of `uniform` must have room for `size`
// rounded up to whole digests.
template <size_t Capacity>
void xmd_expand(Context& context, const Framing& framing, const ColumnIn& seeds, const ColumnOut& uniform,
                size_t size) {
  const size_t block = digest_size(framing.hash);
  const Scratch<64, Capacity> mixed(seeds.count);
  for (size_t at = 0; at < size; at += block) {
    for (size_t i = 0; at > 0 && i < seeds.count; ++i) {
      for (size_t k = 0; k < block; k += 8) {
        store_integer(&mixed[i][k], load_integer(&seeds[i][k]) ^ load_integer(&uniform[i][at - block + k]));
      }
    }
    const std::array index{static_cast<uint8_t>(at / block + 1)};
    context.hash(framing.hash, {at == 0 ? seeds : mixed.field(0, block), ByteView(index), framing.suffix().subspan(3)},
                 uniform.field(at, block));
  }
}

template <class ItsCodec, class Map, const XmdName& Name>
class XmdHashToCurve {
 public:
  using Codec = ItsCodec;

 private:
  using C = typename Codec::C;
  using F = typename C::F;
  using L = typename F::L;
  using Point = typename C::Point;
  static_assert(PointMap<Map, C>);
  static constexpr size_t element_size = 48 * degree<F>;

 public:
  static Framing framing_between(Context& context, const Hashing& hashing, std::string_view before,
                                 std::string_view after) {
    return xmd_framing(context, Name, hashing, 2 * element_size, before, after);
  }
  static Framing framing(Context& context, const Hashing& hashing) {
    return framing_between(context, hashing, "ellig-V01-CS01-with-", "");
  }

  // The rest of section 3's hash_to_curve, once each message has been hashed to its b₀, which is in `seeds`.
  static Batch<Point, L> points(Context& context, const Framing& framing, const ColumnIn& seeds) {
    const Scratch<(2 * element_size + 63) / 64 * 64, C::batch> uniform(seeds.count);
    xmd_expand<C::batch>(context, framing, seeds, uniform, 2 * element_size);
    const auto q0 = images(uniform);
    const auto q1 = images(uniform.field(element_size, element_size));
    return tabulate<L>(q0.size(), [&](size_t i) { return C::clear_cofactor(q0[i] + q1[i]); });
  }

  static void hash_to_curve(Context& context, const Framing& framing, ColumnIn seeds, PointsOut out) {
    Codec::write(out, points(context, framing, seeds));
  }

 private:
  [[gnu::noinline]] static auto images(const ColumnIn& uniform) {
    return Map::map(group_count<L>(uniform.count), [&](size_t i) {
      return from_coefficients<F>([&](size_t k) { return hash_to_field(uniform.field(48 * k, 48), i); });
    });
  }

  // 48 big-endian bytes, modulo p.
  static BaseOf<F> hash_to_field(const ColumnIn& bytes, size_t group) {
    static constexpr auto two_to_192 = BaseOf<F>::constant({0, 0, 0, 1});
    const Words<L> upper = load<L, std::endian::big>(bytes, group);
    const Words<L> lower = load<L, std::endian::big>(bytes.field(16, 32), group);
    return BaseOf<F>::from_words({upper[1], upper[2], upper[3]}) * two_to_192 +
           BaseOf<F>::from_words({lower[0], lower[1], lower[2]});
  }
};

}  // namespace ellig
