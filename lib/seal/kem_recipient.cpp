// A KEM's key as a recipient: the engine makes the capsule, and its key is derived from the shared secret.
#include "seal/kem_recipient.hpp"

#include "seal/kdf.hpp"

namespace ellig {
namespace {

// Both sides know the public key. A sender leaves the secret empty, and uses the object only as a Recipient.
class KemKey : public Recipient, public Identity {
 public:
  KemKey(const Suite& suite, Keys key, SecretKey secret)
      : suite_(suite), key_(std::move(key)), secret_(std::move(secret)) {}

  [[nodiscard]] CapsuleShape shape() const override {
    return {.size = suite_.kem.value().capsule_size, .hardness = Hardness::lattice};
  }

  [[nodiscard]] std::string fingerprint() const override {
    return std::string(suite_.name).append(":").append(key_[0].begin(), key_[0].end());
  }

  Secret<Bytes32> encapsulate(SealVersion version, std::span<uint8_t> capsule, SealContext& context) const override {
    const auto [capsules, shared] = context.engine(suite_).make_capsules(key_);
    std::ranges::copy(capsules[0], capsule.begin());
    return only_key(capsule_keys(version, shared, capsules, key_[0], suite_.name));
  }

  SharedSecrets decapsulate(SealVersion version, const RecordList& capsules, SealContext& context) const override {
    const SharedSecrets shared = context.engine(suite_).open_capsules(secret_, Capsules(capsules));
    return capsule_keys(version, shared, capsules, key_[0], suite_.name);
  }

 private:
  const Suite& suite_;
  Keys key_;
  SecretKey secret_;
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
  return std::make_unique<KemKey>(suite, std::move(key), SecretKey{});
}

std::unique_ptr<Identity> kem_identity(const Suite& suite, const SecretKey& secret, SealContext& context) {
  if (secret.size() != suite.secret_size) throw std::invalid_argument("the secret key has the wrong size");
  return std::make_unique<KemKey>(suite, context.engine(suite).pubkey(SecretKeys(secret, suite.secret_size)), secret);
}

}  // namespace ellig
