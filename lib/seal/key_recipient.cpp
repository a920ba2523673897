// A curve's key as a recipient: the capsule is the hidden key of a fresh pair, and its key comes from their exchange.
// Keys are first taken to their exchange suite, so that a file does not depend on which form of one its sender had.
#include "seal/kdf.hpp"
#include "seal/kem_recipient.hpp"

namespace ellig {
namespace {

// What both sides know.
class Addressee {
 public:
  Addressee(const Suite& suite, Keys key) : suite_(&suite), key_(std::move(key)) {}

  [[nodiscard]] const Suite& suite() const { return *suite_; }
  [[nodiscard]] const Keys& key() const { return key_; }
  [[nodiscard]] ByteView unsigned_key() const { return key_[0].subspan(suite_->sealing.sign_bytes); }

  [[nodiscard]] CapsuleShape shape() const {
    return {.size = suite_->hidden.generated, .has_version_1 = suite_->sealing.has_version_1};
  }

  [[nodiscard]] SharedSecrets keys_of(SealVersion version, const SharedSecrets& shared,
                                      const RecordList& capsules) const {
    return capsule_keys(version, shared, capsules, unsigned_key(), suite_->name);
  }

 private:
  const Suite* suite_;
  Keys key_;
};

class KeyRecipient : public Recipient {
 public:
  explicit KeyRecipient(Addressee addressee) : to_(std::move(addressee)) {}

  [[nodiscard]] CapsuleShape shape() const override { return to_.shape(); }

  [[nodiscard]] std::string fingerprint() const override {
    return std::string(to_.suite().name).append(":").append(to_.unsigned_key().begin(), to_.unsigned_key().end());
  }

  Secret<Bytes32> encapsulate(SealVersion version, std::span<uint8_t> capsule, SealContext& context) const override {
    const SharedSecrets shared =
        context.engine(to_.suite()).derive(context.fresh_pair(to_.suite(), capsule), to_.key());
    return only_key(to_.keys_of(version, shared, {capsule, capsule.size()}));
  }

 private:
  Addressee to_;
};

class KeyIdentity : public Identity {
 public:
  KeyIdentity(Addressee addressee, const SecretKey& secret) : own_(std::move(addressee)), secret_(secret) {}

  [[nodiscard]] CapsuleShape shape() const override { return own_.shape(); }

  SharedSecrets decapsulate(SealVersion version, const RecordList& capsules, SealContext& context) const override {
    Engine& engine = context.engine(own_.suite());
    return own_.keys_of(version, engine.derive(secret_, engine.decode(HiddenKeys(capsules))), capsules);
  }

 private:
  Addressee own_;
  SecretKey secret_;
};

}  // namespace

std::unique_ptr<Recipient> key_recipient(const Suite& suite, ByteView key, Encoding encoding, SealContext& context) {
  Engine& engine = context.engine(suite);
  const Keys given(key, key.size(), encoding);
  if (suite.kem) return kem_recipient(suite, given, context);
  if (engine.check(given)[0] != Status::ok) throw InputError("the recipient is no public key");
  return std::make_unique<KeyRecipient>(Addressee(exchange_suite(suite), engine.exchange_keys(given)));
}

std::unique_ptr<Identity> key_identity(const Suite& suite, const SecretKey& secret, SealContext& context) {
  if (suite.kem) return kem_identity(suite, secret, context);
  const SecretKey converted = context.engine(suite).exchange_secret(secret);
  const Suite& own_suite = exchange_suite(suite);
  Keys key = context.engine(own_suite).pubkey(SecretKeys(converted, converted.size()));
  if (key.statuses()[0] != Status::ok) throw InputError("the secret key is zero, or not below the group's order");
  return std::make_unique<KeyIdentity>(Addressee(own_suite, std::move(key)), converted);
}

}  // namespace ellig
