// Passphrases as people type them, and the limits on the work that an encrypted key may ask for.
#include "keyfile/formats.hpp"

namespace ellig::keyfile {
namespace {

// What an editor does not show of a passphrase.
std::string unseen_slip(std::string_view passphrase) {
  if (passphrase.empty()) return "; the one given is empty";
  return text::trim(passphrase).size() == passphrase.size() ? "" : "; the spaces at its ends count as part of it";
}

}  // namespace

void Reading::require_passphrase() const {
  if (!passphrase_source) throw Refusal(Cause::locked, "this is a secret key, which has a passphrase");
}

SecretBytes Reading::unlock(const Decryption& decrypt, const Complaint& complain) const {
  require_passphrase();
  const SecretText passphrase = passphrase_source();
  for (const SecretText& form : text::unicode_forms_vartime(text_of(passphrase))) {
    if (std::optional<SecretBytes> plain = decrypt(text_of(form))) return std::move(*plain);
  }
  throw Refusal(Cause::wrong_passphrase, complain(passphrase) + unseen_slip(text_of(passphrase)));
}

void limit_work(std::string_view what, uint64_t asked, uint64_t limit) {
  if (asked <= limit) return;
  throw Refusal(Cause::damaged, "the encrypted key asks for more than " + std::to_string(limit) + " " +
                                    std::string(what) + ", which is ellig's limit; it may be damaged");
}

}  // namespace ellig::keyfile
