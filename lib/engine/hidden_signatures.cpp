// Signatures that look random: R is hidden like a key, and s is lifted to a uniform 256-bit integer.
#include <algorithm>

#include "engine/hiding.hpp"

namespace ellig {
namespace {

// s + jℓ, for j uniform among those that keep it below 2^256. j is drawn below ⌈2^256/ℓ⌉, or a number whose multiple
// of ℓ is within 2^132 of 2^256; stopping at ⌊2^256/ℓ⌋ would leave a gap at the top that an observer could see.
void lift_responses(Workshop& shop, const Input& responses, const Output& lifted) {
  const uint8_t j_mask = is_25519(shop.curve) ? 15 : shop.curve == Curve::curve1174 ? 127 : 7;
  auto draws = shop.draw(responses.count);
  for (size_t i = 0; i < responses.count; ++i) {
    const Uint256 s = load_uint256(responses[i]);
    // Whether the input is well formed is told to the user.
    if (declassify(shop.order().is_reduced(s).bit()) == 0) throw InputError("a signature's scalar is not reduced");
    while (true) {
      const auto [sum, overflow] = add_multiple(s, shop.order().value(), draws[i] & j_mask);
      store_uint256(lifted[i], sum);
      if (declassify(overflow) == 0) break;  // a discarded draw, with a chance near 2^−125
      shop.random.fill({&draws[i], 1});
    }
  }
}

template <class Byte>
Column<Byte> head(const Column<Byte>& signatures) {
  return signatures.field(0, signatures.size - 32);
}

template <class Byte>
Column<Byte> response(const Column<Byte>& signatures) {
  return signatures.field(signatures.size - 32, 32);
}

// A short signature's challenge is a hash, and random as it is.
void copy_heads(const Input& from, const Output& to) {
  for (size_t i = 0; i < from.count; ++i) std::ranges::copy(head(from)[i], to[i].begin());
}

}  // namespace

void Engine::hide_signatures(ByteView signatures, std::span<uint8_t> hidden) {
  const size_t count = signatures.size() / signature_size(curve());
  const Input in = column(signatures, count, signature_size(curve()));
  const Output out = column(hidden, count, hidden_signature_size(curve()));
  lift_responses(*shop_, response(in), response(out));
  if (!is_25519(curve())) return copy_heads(in, out);

  std::vector<Status> statuses(count);
  encode_squared(*shop_, {head(in), Spelling::compressed}, head(out), statuses);
  if (std::ranges::any_of(statuses, [](Status status) { return status != Status::ok; })) {
    throw InputError("a signature's R is not a point of prime order");
  }
}

void Engine::reveal_signatures(ByteView hidden, std::span<uint8_t> signatures) {
  const size_t count = hidden.size() / hidden_signature_size(curve());
  const Input in = column(hidden, count, hidden_signature_size(curve()));
  const Output out = column(signatures, count, signature_size(curve()));
  for (size_t i = 0; i < count; ++i) store_uint256(response(out)[i], shop_->order().reduce_bytes(response(in)[i]));
  if (!is_25519(curve())) return copy_heads(in, out);
  shop_->run(count, &GroupKernel::decode, head(in), PointsOut{head(out), Spelling::compressed});
}

}  // namespace ellig
