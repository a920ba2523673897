#include <algorithm>

#include "engine/keys.hpp"
#include "engine/transcript.hpp"

namespace ellig {
namespace {

void sign_all(Workshop& shop, const KeyPair& signer, const Transcript& transcript, const Output& signatures) {
  const size_t count = signatures.count;
  const Order& order = shop.order();
  const auto noise = shop.curve == Curve::curve25519 ? shop.draw<Bytes64>(count) : SecretVector<Bytes64>{};
  const auto hashes = transcript.nonces(signer, noise.empty() ? Part(ByteView{}) : Part(column(noise)));
  SecretVector<Bytes32> nonces(count);
  for (size_t i = 0; i < count; ++i) store_uint256(nonces[i], order.reduce_bytes(transcript.digests(hashes)[i]));

  std::vector<Bytes32> commitments(count);
  shop.run(count, &GroupKernel::multiply_base, column(nonces), PointsOut{column(commitments), Spelling::compressed});
  const auto challenges = transcript.challenges(column(commitments), repeated(signer.key, count));

  const size_t head_size = signatures.size - 32;
  for (size_t i = 0; i < count; ++i) {
    const Uint256 product = order.multiply(signer.scalar, challenge_scalar(shop, challenges[i]));
    std::copy_n(is_25519(shop.curve) ? commitments[i].data() : challenges[i].data(), head_size, signatures[i].begin());
    store_uint256(signatures[i].subspan(head_size), order.add(load_uint256(nonces[i]), product));
  }
}

}  // namespace

void Engine::sign(const Bytes32& secret, Messages messages, Prehash prehash, std::span<uint8_t> signatures) {
  const Output out = column(signatures, messages.items.size(), signature_size(curve()));
  const Transcript transcript(*shop_, messages, prehash);
  shop_->with_secrets(out.count, [&] { sign_all(*shop_, key_pair(*shop_, secret), transcript, out); });
}

}  // namespace ellig
