// OpenSSH's secret keys, as in its PROTOCOL.key.
#include <openssl/evp.h>

#include "ellig/random.hpp"
#include "keyfile/ssh.hpp"
#include "text/openssl.hpp"

namespace ellig::keyfile {
namespace {

using namespace std::string_view_literals;
using namespace ssh;

constexpr auto magic = "openssh-key-v1\0"sv;
constexpr size_t most_rounds = 10'000;
constexpr size_t tag_size = 16;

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
  throw KeyError(
      "this OpenSSH key is encrypted with a cipher other than AES; change that with "
      "'ssh-keygen -p -Z aes256-ctr -f FILE'",
      Cause::unusable);
}

// The secret part begins with one number twice, to show that the passphrase was right.
bool take_check(Fields& fields) {
  const size_t check = take_number(fields);
  return take_number(fields) == check;
}

// AES under a key from bcrypt. The flag says whether the blocks were whole, and the tag right if the cipher has one.
std::pair<SecretBytes, bool> run_aes(const EVP_CIPHER* aes, Direction direction, std::string_view passphrase,
                                     ByteView salt, size_t rounds, ByteView in, std::vector<uint8_t> tag = {}) {
  const auto key_size = static_cast<size_t>(EVP_CIPHER_get_key_length(aes));
  SecretBytes key_and_iv(key_size + static_cast<size_t>(EVP_CIPHER_get_iv_length(aes))),
      out(in.size() + EVP_MAX_BLOCK_LENGTH);
  bcrypt_pbkdf(passphrase, salt, rounds, key_and_iv);
  const Owned<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> owner(EVP_CIPHER_CTX_new());
  EVP_CIPHER_CTX* context = owner.get();
  int size = 0;
  if (!owner ||
      EVP_CipherInit_ex(context, aes, nullptr, key_and_iv.data(), &key_and_iv[key_size], static_cast<int>(direction)) !=
          1 ||
      EVP_CIPHER_CTX_set_padding(context, 0) != 1 ||
      EVP_CipherUpdate(context, out.data(), &size, in.data(), static_cast<int>(in.size())) != 1 ||
      (!tag.empty() && EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, tag_size, tag.data()) != 1)) {
    throw SystemError("OpenSSL could not run AES");
  }
  const bool is_sound = EVP_CipherFinal_ex(context, &out[in.size()], &size) == 1;
  out.resize(in.size());
  return {std::move(out), is_sound};
}

// `file` has reached the ciphertext, which is followed by a tag if the cipher has one.
SecretBytes decrypt(Fields& file, std::string_view cipher_name, Fields options, const KeyReader& reader) {
  const ByteView salt = take_string(options).rest();
  const size_t rounds = take_number(options);
  const ByteView ciphertext = take_string(file).rest();
  file.require(rounds > 0 && !ciphertext.empty());
  require_passphrase(reader);  // a locked key is reported as that, whatever its cipher and rounds
  limit_work("rounds of bcrypt", rounds, most_rounds);
  const EVP_CIPHER* aes = cipher_named(cipher_name);
  const ByteView tag = file.take(EVP_CIPHER_get_mode(aes) == EVP_CIPH_GCM_MODE ? tag_size : 0);

  return unlock(reader, [&](std::string_view passphrase) {
    auto [plain, is_sound] =
        run_aes(aes, Direction::decrypt, passphrase, salt, rounds, ciphertext, {tag.begin(), tag.end()});
    if (Fields start(plain, damaged_key); !take_check(start)) return SecretBytes();
    file.require(is_sound);
    return plain;
  });
}

Key read_secret_part(Fields fields, const Key& announced, const KeyReader& reader) {
  fields.require(take_check(fields));
  Key key = take_public_key(fields, reader);
  Fields secret = take_string(fields);
  bool halves_match = key.suite == announced.suite && key.public_key == announced.public_key;
  if (key.suite->key_files.ssh_curve.empty()) {  // then the public key comes a third time
    key.secret = secret_from_bytes(*key.suite, secret.take(key.suite->secret_size));
    halves_match &= std::ranges::equal(secret.take_public(key.public_key.size()), key.public_key);
  } else {
    key.secret = secret_from_integer(*key.suite, secret.rest());
  }
  if (!halves_match) throw KeyError("the SSH key is damaged: its copies of the public key differ");
  key.comment = take_name(fields);
  return key;
}

// RFC 4251's mpint, which has no spare leading zero, and one if its top bit is set.
SecretBytes shortest_integer(ByteView big_endian) {
  SecretBytes digits{0};
  append(digits, big_endian);
  size_t spare = 0, is_leading = 1;
  for (size_t i = 0; i + 1 < digits.size(); ++i) {
    is_leading &= static_cast<size_t>((digits[i] | digits[i + 1] >> 7U) == 0);
    spare += is_leading;
  }
  // The format shows this length, which says little more than the top bit. PuTTY refuses any other.
  return {digits.begin() + static_cast<ptrdiff_t>(declassify(spare)), digits.end()};
}

SecretBytes secret_part_of(const Key& key, size_t block_size, Random& random) {
  std::array<uint8_t, 4> check;
  random.fill(check);
  SecretBytes part;
  append(part, check);
  append(part, check);
  append(part, public_key_of(key));
  SecretBytes secret = key.secret.value();
  if (key.suite->key_files.ssh_curve.empty()) {
    append(secret, key.public_key);
  } else {
    secret = shortest_integer(secret);
  }
  put_string(part, secret);
  put_name(part, key.comment);
  for (uint8_t padding = 1; part.size() % block_size != 0; ++padding) part.push_back(padding);
  return part;
}

}  // namespace

Key read_ssh_secret(ByteView bytes, const KeyReader& reader) {
  Fields file(bytes, damaged_key);
  file.require(text_of(file.take_public(magic.size())) == magic);
  const std::string_view cipher = take_name(file);
  const std::string_view derivation = take_name(file);
  const Fields options = take_string(file);
  file.require(take_number(file) == 1);
  Fields public_part = take_string(file);
  const Key announced = take_public_key(public_part, reader);
  if (cipher == "none") return read_secret_part(take_string(file), announced, reader);
  file.require(derivation == "bcrypt");
  return read_secret_part({decrypt(file, cipher, options, reader), damaged_key}, announced, reader);
}

SecretText ssh::write_secret(const Key& key, std::string_view passphrase) {
  constexpr size_t rounds = 64;
  const bool is_plain = passphrase.empty();
  Random random;
  SecretBytes secret_part = secret_part_of(key, is_plain ? 8 : 16, random);
  SecretBytes options;
  if (!is_plain) {
    std::array<uint8_t, 16> salt;
    random.fill(salt);
    put_string(options, salt);
    put_number(options, rounds);
    secret_part = run_aes(EVP_aes_256_ctr(), Direction::encrypt, passphrase, salt, rounds, secret_part).first;
  }
  SecretBytes file(magic.begin(), magic.end());
  put_name(file, is_plain ? "none" : "aes256-ctr");
  put_name(file, is_plain ? "none" : "bcrypt");
  put_string(file, options);
  put_number(file, 1);
  put_string(file, public_key_of(key));
  put_string(file, secret_part);
  return armoured("OPENSSH PRIVATE KEY", file);
}

}  // namespace ellig::keyfile
