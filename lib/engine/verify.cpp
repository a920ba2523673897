#include <algorithm>

#include "engine/transcript.hpp"

namespace ellig {
namespace {

// From this many signatures under one key, building its comb repays the cost.
constexpr size_t comb_threshold = 128;

std::vector<Bytes32> challenge_scalars(const Workshop& shop, const Input& challenges) {
  std::vector<Bytes32> scalars(challenges.count);
  for (size_t i = 0; i < scalars.size(); ++i) store_uint256(scalars[i], challenge_scalar(shop, challenges[i]));
  return scalars;
}

// The keys as signatures hash them. XEdDSA verifies under the Edwards key whose sign bit is 0.
std::vector<Bytes32> signing_keys(const Workshop& shop, std::span<const Bytes32> keys, std::span<Status> statuses) {
  std::vector<Bytes32> signers(keys.begin(), keys.end());
  if (shop.curve == Curve::curve25519) {
    shop.run(keys.size(), &GroupKernel::respell, shop.points(keys), PointsOut{column(signers), Spelling::compressed},
             column(statuses));
    for (Bytes32& signer : signers) signer[31] &= 0x7f;
  }
  return signers;
}

// The comb of the one signer of a batch, if it is at hand or worth building.
const SignerComb* comb_for(Workshop& shop, const Input& signers) {
  if (signers.stride != 0 || signers.count < 2) return nullptr;
  const Bytes32& key = as_records<32>(signers[0])[0];
  if (shop.last_comb && shop.last_comb->key == key) return &*shop.last_comb;
  if (signers.count < comb_threshold) return nullptr;

  const GroupKernel& kernel = shop.group(signers.count);
  SignerComb& comb = shop.last_comb.emplace(SignerComb{key, std::vector<uint64_t>(kernel.comb_words), Status::ok});
  kernel.build_comb({signers.rows(0, 1), Spelling::compressed}, comb.words.data(), column(std::span(&comb.status, 1)));
  return &comb;
}

// A batch of signatures under its signers.
struct Claims {
  Input heads;  // R, or a short signature's c
  Input responses;
  Input signers;
  std::span<Status> statuses;

  template <class Predicate>
  void require_each(const Predicate& holds) const {
    for (size_t i = 0; i < statuses.size(); ++i) {
      if (statuses[i] == Status::ok && !holds(i)) statuses[i] = Status::bad_signature;
    }
  }

  void require_heads(const Input& recomputed) const {
    require_each([&](size_t i) { return std::ranges::equal(heads[i], recomputed[i].first(heads.size)); });
  }
};

// sG − c·key
std::vector<Bytes32> commitments_by_comb(const Workshop& shop, const Claims& claims, const SignerComb& comb,
                                         const Input& challenges) {
  std::vector<Bytes32> commitments(challenges.count);
  const auto scalars = challenge_scalars(shop, challenges);
  std::ranges::replace(claims.statuses, Status::ok, comb.status);
  shop.run(challenges.count, &GroupKernel::commitments_by_comb, claims.responses, column(scalars), comb.words.data(),
           PointsOut{column(commitments), Spelling::compressed}, column(claims.statuses));
  return commitments;
}

// From R comes c, and from c must come R again.
void verify_ed25519(Workshop& shop, const Claims& claims, const Transcript& transcript) {
  const auto challenges = transcript.challenges(claims.heads, claims.signers);
  if (const SignerComb* const comb = comb_for(shop, claims.signers)) {
    return claims.require_heads(column(commitments_by_comb(shop, claims, *comb, column(challenges))));
  }
  const auto scalars = challenge_scalars(shop, column(challenges));
  shop.run(scalars.size(), &GroupKernel::check_commitments, claims.heads, claims.responses, column(scalars),
           PointsIn{claims.signers, Spelling::compressed}, column(claims.statuses));
}

// From c comes R, and from R must come c again.
void verify_short(Workshop& shop, const Claims& claims, const Transcript& transcript) {
  std::vector<Bytes32> commitments(claims.statuses.size());
  if (const SignerComb* const comb = comb_for(shop, claims.signers)) {
    commitments = commitments_by_comb(shop, claims, *comb, claims.heads);
  } else {
    shop.run(commitments.size(), &GroupKernel::commitments, claims.responses, claims.heads,
             PointsIn{claims.signers, Spelling::compressed}, PointsOut{column(commitments), Spelling::compressed},
             column(claims.statuses));
  }
  claims.require_heads(column(transcript.challenges(column(commitments), claims.signers)));
}

}  // namespace

void Engine::verify(std::span<const Bytes32> keys, ByteView signatures, Messages messages, Prehash prehash,
                    std::span<Status> statuses) {
  const size_t count = statuses.size();
  require_count(count, messages.items.size(), keys.size() == 1 ? count : keys.size());
  const Input records = column(signatures, count, signature_size(curve()));
  if (count == 0) return;
  const Transcript transcript(*shop_, messages, prehash);

  fresh(statuses);
  const auto converted = signing_keys(*shop_, keys, statuses.first(keys.size()));
  if (keys.size() == 1) std::fill(statuses.begin() + 1, statuses.end(), statuses[0]);
  const Claims claims{records.field(0, records.size - 32), records.field(records.size - 32, 32),
                      keys.size() == 1 ? repeated(converted[0], count) : column(converted), statuses};
  (is_25519(curve()) ? verify_ed25519 : verify_short)(*shop_, claims, transcript);
  claims.require_each(
      [&](size_t i) { return shop_->order().is_reduced(load_uint256(claims.responses[i])).bit() != 0; });
}

}  // namespace ellig
