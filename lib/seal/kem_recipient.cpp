// A KEM's key as a recipient: the capsule is a hidden ciphertext, and its key comes from the shared secret.
#include "seal/kem_recipient.hpp"

#include "seal/kdf.hpp"

namespace ellig {
namespace {

// Both sides know the public key. A sender's has no secret, and is only ever used as a Recipient.
class KemKey : public Recipient, public Identity {
 public:
  KemKey(const Suite& suite, Keys key, size_t capsule_size)
      : suite_(suite), key_(std::move(key)), capsule_size_(capsule_size) {}

  [[nodiscard]] CapsuleShape shape() const override { return {.size = capsule_size_, .hardness = Hardness::lattice}; }

  [[nodiscard]] std::string fingerprint() const override {
    return std::string(suite_.name).append(":").append(key_[0].begin(), key_[0].end());
  }

 protected:
  [[nodiscard]] const Suite& suite() const { return suite_; }
  [[nodiscard]] const Keys& key() const { return key_; }

  [[nodiscard]] SharedSecrets keys_of(SealVersion version, const SharedSecrets& shared,
                                      const RecordList& capsules) const {
    return capsule_keys(version, shared, capsules, key_[0], suite_.name);
  }

 private:
  const Suite& suite_;
  Keys key_;
  size_t capsule_size_;
};

class LatticeKey : public KemKey {
 public:
  LatticeKey(const Suite& suite, Keys key, SecretKey secret)
      : KemKey(suite, std::move(key), suite.kem->hidden_ciphertext_size), secret_(std::move(secret)) {}

  Secret<Bytes32> encapsulate(SealVersion version, std::span<uint8_t> capsule, SealContext& context) const override {
    const auto [hidden, shared] = context.engine(suite()).encapsulate(key());
    std::ranges::copy(hidden[0], capsule.begin());
    return only_key(keys_of(version, shared, hidden));
  }

  SharedSecrets decapsulate(SealVersion version, const RecordList& capsules, SealContext& context) const override {
    return keys_of(version, context.engine(suite()).decapsulate(secret_, HiddenCiphertexts(capsules)), capsules);
  }

 private:
  SecretKey secret_;
};

// X-Wing, whose capsule is h ‖ (the hidden ML-KEM ciphertext ⊕ a mask). h hides a fresh X25519 key, whose exchange
// gives the mask, so the capsule looks random for as long as either half holds.
class HybridKey : public KemKey {
 public:
  HybridKey(const Suite& suite, Keys whole_key, HybridSecret secret)
      : KemKey(
            suite, std::move(whole_key),
            half(suite, &Hybrid::curve).hidden.generated + half(suite, &Hybrid::lattice).kem->hidden_ciphertext_size),
        lattice_(half(suite, &Hybrid::lattice)),
        curve_(half(suite, &Hybrid::curve)),
        secret_(std::move(secret)) {}

  Secret<Bytes32> encapsulate(SealVersion version, std::span<uint8_t> capsule, SealContext& context) const override {
    Engine& curve = context.engine(curve_);
    HiddenKeys h(curve_.hidden.generated, 1);
    const SharedSecrets x = curve.derive(context.fresh_pair(curve_, h[0]), Keys(curve_key(), curve_key().size()));
    auto [hidden, shared] = context.engine(lattice_).encapsulate(Keys(lattice_key(), lattice_key().size()));
    apply_masks(x, h, hidden, context);
    std::ranges::copy(hidden[0], std::ranges::copy(h[0], capsule.begin()).out);
    const SharedSecrets combined = context.engine(suite()).combine(shared, x, curve.decode(h), key()[0]);
    return only_key(keys_of(version, combined, {capsule, capsule.size()}));
  }

  SharedSecrets decapsulate(SealVersion version, const RecordList& capsules, SealContext& context) const override {
    HiddenKeys h(curve_.hidden.generated, capsules.count());
    HiddenCiphertexts hidden(capsules.record_size() - h.record_size(), capsules.count());
    for (size_t i = 0; i < capsules.count(); ++i) {
      std::ranges::copy(capsules[i].first(h.record_size()), h[i].begin());
      std::ranges::copy(capsules[i].last(hidden.record_size()), hidden[i].begin());
    }
    Engine& curve = context.engine(curve_);
    const Keys ephemerals = curve.decode(h);
    const SharedSecrets x = curve.derive(secret_.curve, ephemerals);
    apply_masks(x, h, hidden, context);
    const SharedSecrets shared = context.engine(lattice_).decapsulate(secret_.lattice, hidden);
    return keys_of(version, context.engine(suite()).combine(shared, x, ephemerals, key()[0]), capsules);
  }

 private:
  static const Suite& half(const Suite& suite, std::string_view Hybrid::*which) {
    return *suite_named(suite.kem->hybrid.value().*which);
  }

  [[nodiscard]] ByteView lattice_key() const { return key()[0].first(lattice_.keys.standard); }
  [[nodiscard]] ByteView curve_key() const { return key()[0].last(curve_.keys.standard); }

  void apply_masks(const SharedSecrets& x, const HiddenKeys& h, HiddenCiphertexts& hidden, SealContext& context) const {
    const ByteView label = bytes_of("ellig seal v2 xwing mask");
    RecordList inputs(label.size() + x.record_size() + h.record_size() + curve_key().size(), hidden.count());
    for (size_t i = 0; i < inputs.count(); ++i) {
      auto next = inputs[i].begin();
      for (const ByteView part : {label, x[i], h[i], curve_key()}) next = std::ranges::copy(part, next).out;
    }
    const RecordList masks = context.engine(suite()).shake256(inputs, hidden.record_size());
    std::ranges::transform(hidden.bytes(), masks.bytes(), hidden.bytes().begin(), std::bit_xor<uint8_t>());
  }

  const Suite& lattice_;
  const Suite& curve_;
  HybridSecret secret_;
};

const char* flaw_of(Status status) {
  switch (status) {
    case Status::bad_modulus: return "the recipient fails ML-KEM's modulus check, so it is no public key";
    case Status::too_many_zeros:
      return "the recipient has more zero coefficients than any real ML-KEM key, so anyone might open the file";
    default: return "the X25519 part of the recipient is no public key";
  }
}

}  // namespace

std::unique_ptr<Recipient> kem_recipient(const Suite& suite, Keys key, SealContext& context) {
  const Status status = context.engine(suite).check_recipients(key)[0];
  if (status != Status::ok) throw InputError(flaw_of(status));
  if (suite.kem->hybrid) return std::make_unique<HybridKey>(suite, std::move(key), HybridSecret{});
  return std::make_unique<LatticeKey>(suite, std::move(key), SecretKey{});
}

std::unique_ptr<Identity> kem_identity(const Suite& suite, const SecretKey& secret, SealContext& context) {
  if (secret.size() != suite.secret_size) throw std::invalid_argument("the secret key has the wrong size");
  Engine& engine = context.engine(suite);
  Keys key = engine.pubkey(SecretKeys(secret, suite.secret_size));
  if (suite.kem->hybrid) return std::make_unique<HybridKey>(suite, std::move(key), engine.split(secret));
  return std::make_unique<LatticeKey>(suite, std::move(key), secret);
}

}  // namespace ellig
