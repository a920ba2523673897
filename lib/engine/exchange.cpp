// Key exchange: X25519 (RFC 7748), and on GLS254 and Curve1174 the hashed exchange of C2SP's jq255.
#include "engine/hashing.hpp"
#include "engine/keys.hpp"

namespace ellig {
namespace {

// Adds to the faults that the statuses hold already.
void x25519(const Workshop& shop, const Bytes32& secret, std::span<const Bytes32> peers, std::span<Bytes32> shared,
            std::span<Status> statuses) {
  shop.with_secrets(peers.size(), [&] {
    const Secret<Uint256> scalar = secret_scalar(shop, secret);
    shop.run(peers.size(), &GroupKernel::multiply_peers, PointsIn{column(peers), Spelling::u},
             static_cast<const Uint256*>(&scalar), PointsOut{column(shared), Spelling::u}, column(statuses));
  });
  publish(statuses);
}

// H(the two public keys, the lower first ‖ 0x53 ‖ the shared point)
void hashed_exchange(Workshop& shop, const Bytes32& secret, std::span<const Bytes32> peers, std::span<Bytes32> shared,
                     std::span<Status> statuses) {
  const KeyPair& own = key_pair(shop, secret);
  SecretVector<Bytes32> points(peers.size());
  shop.run(peers.size(), &GroupKernel::multiply_peers, shop.points(peers), &own.scalar, shop.points(points),
           fresh(statuses));
  publish(statuses);

  std::vector<std::array<Bytes32, 2>> parties(peers.size());
  for (size_t i = 0; i < peers.size(); ++i) parties[i] = {std::min(own.key, peers[i]), std::max(own.key, peers[i])};
  hash_each(shop, Hash::blake2s, {column(parties), bytes_of("\x53"), column(points)}, column(shared));
}

}  // namespace

void Engine::derive(const Bytes32& secret, std::span<const Bytes32> peers, std::span<Bytes32> shared,
                    std::span<Status> statuses) {
  require_count(peers.size(), shared.size(), statuses.size());
  if (!is_25519(curve())) {
    return shop_->with_secrets(peers.size(), [&] { hashed_exchange(*shop_, secret, peers, shared, statuses); });
  }
  check_keys(peers, statuses);
  std::vector<Bytes32> converted(peers.begin(), peers.end());
  if (curve() == Curve::ed25519) {
    shop_->run(peers.size(), &GroupKernel::respell, shop_->points(peers), PointsOut{column(converted), Spelling::u},
               column(statuses));
  }
  x25519(*shop_, secret, converted, shared, statuses);
}

void Engine::derive_bare(const Bytes32& secret, std::span<const Bytes32> peers, std::span<Bytes32> shared,
                         std::span<Status> statuses) {
  require(curve() == Curve::curve25519, "only curve25519 has a bare key exchange");
  require_count(peers.size(), shared.size(), statuses.size());
  fresh(statuses);
  x25519(*shop_, secret, peers, shared, statuses);
}

}  // namespace ellig
