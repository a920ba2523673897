// Schnorr signatures: R = kG, c = H(R ‖ key ‖ message), s = k + c·secret. Ed25519 (RFC 8032) and XEdDSA write R ‖ s.
// The short signatures of GLS254 and Curve1174 (C2SP's jq255) write c ‖ s, with c cut to 16 bytes.
#include "engine/hashing.hpp"
#include "engine/keys.hpp"

namespace ellig {
namespace {

using namespace std::string_view_literals;

// From this many signatures under one key, building its comb repays the cost.
constexpr size_t comb_threshold = 128;

// A batch of messages, as the two hashes of a signature take them.
class Transcript {
 public:
  Transcript(const Workshop& shop, Messages messages, Prehash prehash)
      : shop_(shop), hash_(signature_hash(shop.curve)), count_(messages.items.size()), message_(messages.items) {
    const bool prehashed = prehash == Prehash::yes;
    if (is_25519(shop.curve)) {
      if (prehashed) domain_ = bytes_of("SigEd25519 no Ed25519 collisions\x01\x00"sv);
    } else {
      tag_ = bytes_of(prehashed ? "\x48"
                                  "blake2s\0"sv
                                : "\x52"sv);
    }

    if (messages.digested) {
      require(prehashed, "only a prehashed signature takes a digest");
      require_digests(messages, digest_size(hash_));
    } else if (prehashed) {
      prehashes_ = hash({message_});
      message_ = digests(prehashes_);
    }
  }

  // XEdDSA adds 64 random bytes as `noise`; the others are deterministic.
  [[nodiscard]] SecretVector<Bytes64> nonces(const KeyPair& signer, const Part& noise) const {
    static constexpr std::array<uint8_t, 8> no_seed{};
    const ByteView prefix(signer.nonce_prefix.data(), shop_.curve == Curve::ed25519 ? 32 : 64);
    return hash({domain_, prefix, is_25519(shop_.curve) ? ByteView{} : no_seed, tag_, message_, noise});
  }

  [[nodiscard]] SecretVector<Bytes64> challenges(const Input& commitments, const Input& keys) const {
    return hash({domain_, commitments, keys, tag_, message_});
  }

  [[nodiscard]] Input digests(const SecretVector<Bytes64>& hashes) const {
    return column(hashes).field(0, digest_size(hash_));
  }

 private:
  [[nodiscard]] SecretVector<Bytes64> hash(std::initializer_list<Part> parts) const {
    SecretVector<Bytes64> hashes(count_);
    hash_each(shop_, hash_, parts, column(hashes));
    return hashes;
  }

  const Workshop& shop_;
  Hash hash_;
  size_t count_;
  ByteView domain_, tag_;  // before everything, and before the message
  Part message_;
  SecretVector<Bytes64> prehashes_;
};

// The reduced scalar that a hash, or a short signature's first 16 bytes, stands for.
Uint256 challenge_scalar(const Workshop& shop, ByteView challenge) {
  const Order& order = shop.order();
  if (is_25519(shop.curve)) return order.reduce_bytes(challenge);
  const Uint256 c = load_uint256(challenge.first(16));
  return shop.curve == Curve::gls254 ? order.add({c[0]}, order.multiply(gls254_mu, {c[1]})) : c;
}

std::vector<Bytes32> challenge_scalars(const Workshop& shop, const Input& challenges) {
  std::vector<Bytes32> scalars(challenges.count);
  for (size_t i = 0; i < scalars.size(); ++i) store_uint256(scalars[i], challenge_scalar(shop, challenges[i]));
  return scalars;
}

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

void Engine::sign(const Bytes32& secret, Messages messages, Prehash prehash, std::span<uint8_t> signatures) {
  const Output out = column(signatures, messages.items.size(), signature_size(curve()));
  const Transcript transcript(*shop_, messages, prehash);
  shop_->with_secrets(out.count, [&] { sign_all(*shop_, key_pair(*shop_, secret), transcript, out); });
}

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
