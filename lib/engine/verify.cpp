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

// sG − c·key. A challenge is a whole hash, or a short signature's first 16 bytes.
std::vector<Bytes32> recover_commitments(Workshop& shop, const Input& responses, const Input& challenges,
                                         const Input& signers, std::span<Status> statuses) {
  const size_t count = statuses.size();
  std::vector<Bytes32> commitments(count);
  const PointsOut out{column(commitments), Spelling::compressed};
  const SignerComb* const comb = comb_for(shop, signers);
  const auto scalars =
      comb != nullptr || is_25519(shop.curve) ? challenge_scalars(shop, challenges) : std::vector<Bytes32>{};
  if (comb != nullptr) {
    std::replace(statuses.begin(), statuses.end(), Status::ok, comb->status);
    shop.run(count, &GroupKernel::commitments_by_comb, responses, column(scalars), comb->words.data(), out,
             column(statuses));
  } else {
    shop.run(count, &GroupKernel::commitments, responses, scalars.empty() ? challenges : column(scalars),
             PointsIn{signers, Spelling::compressed}, out, column(statuses));
  }
  return commitments;
}

}  // namespace

void Engine::verify(std::span<const Bytes32> keys, ByteView signatures, Messages messages, Prehash prehash,
                    std::span<Status> statuses) {
  const size_t count = statuses.size();
  require_count(count, messages.items.size(), keys.size() == 1 ? count : keys.size());
  const Input records = column(signatures, count, signature_size(curve()));
  if (count == 0) return;
  const Input heads = records.field(0, records.size - 32);
  const Input responses = records.field(heads.size, 32);
  const Transcript transcript(*shop_, messages, prehash);

  fresh(statuses);
  const auto converted = signing_keys(*shop_, keys, statuses.first(keys.size()));
  if (keys.size() == 1) std::fill(statuses.begin() + 1, statuses.end(), statuses[0]);
  const Input signers = keys.size() == 1 ? repeated(converted[0], count) : column(converted);

  // The head of a signature is one of R and c. From it come the other, and then the head again.
  const auto judge = [&](const auto& recomputed) {
    for (size_t i = 0; i < count; ++i) {
      const bool reduced = shop_->order().is_reduced(load_uint256(responses[i])).bit() != 0;
      const bool matches = std::equal(heads[i].begin(), heads[i].end(), recomputed[i].begin());
      if (statuses[i] == Status::ok && !(reduced && matches)) statuses[i] = Status::bad_signature;
    }
  };
  if (is_25519(curve())) {
    const auto challenges = transcript.challenges(heads, signers);
    judge(recover_commitments(*shop_, responses, column(challenges), signers, statuses));
  } else {
    const auto commitments = recover_commitments(*shop_, responses, heads, signers, statuses);
    judge(transcript.challenges(column(commitments), signers));
  }
}

}  // namespace ellig
