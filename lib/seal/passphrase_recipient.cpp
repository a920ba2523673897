// A passphrase as a recipient: the capsule is a random salt, and its key comes from Argon2id.
#include <sodium.h>

#include <mutex>

#include "ellig/text.hpp"
#include "seal/kdf.hpp"

namespace ellig {
namespace {

constexpr unsigned passes = 3;
constexpr size_t memory = size_t{256} << 20U;

class Passphrase : public Recipient, public Identity {
 public:
  explicit Passphrase(std::string_view words) : words_(words.begin(), words.end()) {
    if (words.empty()) throw InputError("the passphrase is empty");
  }

  [[nodiscard]] CapsuleShape shape() const override {
    return {.size = 32, .hardness = Hardness::passphrase, .comes_first = true};
  }
  [[nodiscard]] std::string fingerprint() const override { return "passphrase"; }

  Secret<Bytes32> encapsulate(SealVersion version, std::span<uint8_t> capsule, SealContext& context) const override {
    context.random().fill(capsule);
    return capsule_key(version, capsule);
  }

  SharedSecrets decapsulate(SealVersion version, const RecordList& capsules, SealContext& /*context*/) const override {
    SharedSecrets keys(sizeof(Bytes32));
    for (size_t i = 0; i < capsules.count(); ++i) keys.push_back(capsule_key(version, capsules[i]));
    return keys;
  }

 private:
  [[nodiscard]] Secret<Bytes32> capsule_key(SealVersion version, ByteView capsule) const {
    static_assert(crypto_pwhash_argon2id_SALTBYTES == 16);
    static std::mutex one_at_a_time;
    const std::scoped_lock lock(one_at_a_time);
    Secret<Bytes32> stretched;
    if (crypto_pwhash_argon2id(stretched.data(), stretched.size(), words_.data(), words_.size(), capsule.data(), passes,
                               memory, crypto_pwhash_argon2id_ALG_ARGON2ID13) != 0) {
      throw SystemError("there is not enough memory for a passphrase, which takes 256 MiB");
    }
    return derive_key(version, stretched, capsule, "passphrase");
  }

  SecretText words_;
};

}  // namespace

std::unique_ptr<Recipient> passphrase_recipient(std::string_view passphrase) {
  return std::make_unique<Passphrase>(passphrase);
}

std::vector<std::unique_ptr<Identity>> passphrase_identities(std::string_view passphrase) {
  std::vector<std::unique_ptr<Identity>> identities;
  for (const SecretText& form : text::unicode_forms_vartime(passphrase)) {
    identities.push_back(std::make_unique<Passphrase>(text_of(form)));
  }
  return identities;
}

}  // namespace ellig
