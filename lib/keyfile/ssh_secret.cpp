// OpenSSH's secret keys, as in its PROTOCOL.key.
#include <openssl/evp.h>

#include "keyfile/ssh.hpp"
#include "text/openssl.hpp"

namespace ellig::keyfile {
namespace {

using namespace std::string_view_literals;
using namespace ssh;

const EVP_CIPHER* cipher_named(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, const EVP_CIPHER* (*)()>, 8> ciphers{{
      {"aes256-ctr", EVP_aes_256_ctr},
      {"aes192-ctr", EVP_aes_192_ctr},
      {"aes128-ctr", EVP_aes_128_ctr},
      {"aes256-cbc", EVP_aes_256_cbc},
      {"aes192-cbc", EVP_aes_192_cbc},
      {"aes128-cbc", EVP_aes_128_cbc},
      {"aes256-gcm@openssh.com", EVP_aes_256_gcm},
      {"aes128-gcm@openssh.com", EVP_aes_128_gcm},
  }};
  for (const auto& [known, cipher] : ciphers) {
    if (name == known) return cipher();
  }
  throw Refusal(Cause::unsupported,
                "this OpenSSH key is encrypted with a cipher other than AES; change that with "
                "'ssh-keygen -p -Z aes256-ctr -f FILE'");
}

// The secret part begins with one number twice, to show that the passphrase was right.
bool take_check(Fields& fields) {
  const size_t check = take_number(fields);
  return take_number(fields) == check;
}

// `file` has reached the ciphertext, which is followed by a tag if the cipher has one.
SecretBytes decrypt(Fields& file, std::string_view cipher_name, Fields options, const Reading& reading) {
  const ByteView salt = take_string(options).rest();
  const size_t rounds = take_number(options);
  const ByteView ciphertext = take_string(file).rest();
  file.require(rounds > 0 && !ciphertext.empty());
  if (!reading.passphrase_source) static_cast<void>(reading.passphrase());  // being locked is the greater obstacle
  const EVP_CIPHER* cipher = cipher_named(cipher_name);
  const ByteView given_tag = file.take(EVP_CIPHER_get_mode(cipher) == EVP_CIPH_GCM_MODE ? 16 : 0);
  std::vector tag(given_tag.begin(), given_tag.end());

  const auto key_size = static_cast<size_t>(EVP_CIPHER_get_key_length(cipher));
  SecretBytes key_and_iv(key_size + static_cast<size_t>(EVP_CIPHER_get_iv_length(cipher)));
  bcrypt_pbkdf(text_of(reading.passphrase()), salt, rounds, key_and_iv);

  const Owned<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> context(EVP_CIPHER_CTX_new());
  SecretBytes plain(ciphertext.size() + EVP_MAX_BLOCK_LENGTH);
  int size = 0;
  if (!context || EVP_DecryptInit_ex(context.get(), cipher, nullptr, key_and_iv.data(), &key_and_iv[key_size]) != 1 ||
      EVP_CIPHER_CTX_set_padding(context.get(), 0) != 1 ||
      (!tag.empty() && EVP_CIPHER_CTX_ctrl(context.get(), EVP_CTRL_AEAD_SET_TAG, 16, tag.data()) != 1) ||
      EVP_DecryptUpdate(context.get(), plain.data(), &size, ciphertext.data(), static_cast<int>(ciphertext.size())) !=
          1) {
    throw SystemError("OpenSSL could not run AES");
  }
  if (Fields start(plain, damaged); !take_check(start)) throw Refusal(Cause::wrong_passphrase, "wrong passphrase");
  file.require(EVP_DecryptFinal_ex(context.get(), plain.data() + size, &size) == 1);
  plain.resize(ciphertext.size());
  return plain;
}

Key read_secret_part(Fields fields, const Key& announced, const Reading& reading) {
  fields.require(take_check(fields));
  Key key = take_public_key(fields, reading);
  Fields secret = take_string(fields);
  bool halves_match = key.suite == announced.suite && key.public_key == announced.public_key;
  if (key.suite->key_files.ssh_curve.empty()) {  // then the public key comes a third time
    key.secret = secret_from_bytes(*key.suite, secret.take(key.suite->secret_size));
    halves_match &= std::ranges::equal(secret.take_public(key.public_key.size()), key.public_key);
  } else {
    key.secret = secret_from_integer(*key.suite, secret.rest());
  }
  if (!halves_match) throw Refusal(Cause::damaged, "the SSH key is damaged: its copies of the public key differ");
  return key;
}

}  // namespace

Key read_ssh_secret(ByteView bytes, const Reading& reading) {
  constexpr auto magic = "openssh-key-v1\0"sv;
  Fields file(bytes, damaged);
  file.require(text_of(file.take_public(magic.size())) == magic);
  const std::string_view cipher = take_name(file);
  const std::string_view derivation = take_name(file);
  const Fields options = take_string(file);
  file.require(take_number(file) == 1);
  Fields public_part = take_string(file);
  const Key announced = take_public_key(public_part, reading);
  if (cipher == "none") return read_secret_part(take_string(file), announced, reading);
  file.require(derivation == "bcrypt");
  return read_secret_part({decrypt(file, cipher, options, reading), damaged}, announced, reading);
}

}  // namespace ellig::keyfile
