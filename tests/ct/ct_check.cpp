// Runs every operation that touches a secret with the secret poisoned, on every kernel. Under valgrind or
// MemorySanitizer, a branch or an address that depends on one is then an error. `ct_check branch` and `ct_check index`
// plant such a fault, to show that it would be caught.
#include <iostream>

#include "ct/poison.hpp"
#include "ellig/keyfile.hpp"
#include "ellig/seal.hpp"
#include "support/kernels.hpp"
#include "support/records.hpp"

namespace ellig::test {
namespace {

template <class Records>
Records&& poisoned(Records&& records) {
  ct::poison(flatten(records).data(), flatten(records).size());
  return std::forward<Records>(records);
}

template <class Records>
Records revealed(Records records) {
  ct::unpoison(flatten(records).data(), flatten(records).size());
  return records;
}

void expect(bool condition, const char* what) {
  if (!condition) throw std::logic_error(std::string("wrong result from ") + what);
}

// Random bytes are poisoned where they are drawn, so all that keygen makes starts out secret.
struct Keys {
  std::vector<Bytes32> secrets, keys;
  Bytes hidden;

  Keys(Engine& engine, size_t count)
      : secrets(count), keys(count), hidden(count * fresh_hidden_key_size(engine.curve())) {
    engine.keygen(secrets, keys, hidden);
  }
};

// A key that is being hidden is treated as a secret too.
void hide(Engine& engine, const Keys& made) {
  const size_t count = made.keys.size();
  std::vector<Bytes32> out(count);
  std::vector<Bytes64> squared(count);
  std::vector<Status> statuses(count);
  engine.pubkey(made.secrets, out, statuses);
  expect(revealed(out) == revealed(made.keys), "pubkey");
  engine.encode(made.keys, squared, statuses);
  engine.decode(flatten(squared), 64, out);
  expect(revealed(out) == revealed(made.keys), "encode");
  engine.decode(ByteView(made.hidden).first(32 * count), 32, out);
  if (engine.curve() == Curve::gls254) return;

  std::vector<Bytes32> bare(count);
  engine.decode_bare(made.hidden, 32, out);
  engine.encode_bare(out, bare, statuses);
  expect(statuses == std::vector(count, Status::ok), "encode_bare");
}

void use(Engine& engine, const Keys& made) {
  const size_t count = made.keys.size();
  const MessageList messages(std::vector(count, Bytes(150)));
  for (size_t i = 0; i < count; ++i) poisoned(messages[i]);
  std::vector<Bytes32> out(count);
  std::vector<Status> statuses(count);
  engine.hash_to_curve(messages.all(), {}, out);

  Bytes signatures(count * signature_size(engine.curve()));
  Bytes hidden(count * hidden_signature_size(engine.curve()));
  for (const Prehash prehash : {Prehash::no, Prehash::yes})
    engine.sign(made.secrets[0], messages.all(), prehash, signatures);
  engine.hide_signatures(signatures, hidden);
  engine.reveal_signatures(hidden, signatures);

  engine.derive(made.secrets[0], revealed(made.keys), out, statuses);
  expect(statuses == std::vector(count, Status::ok), "derive");
  if (engine.curve() == Curve::curve25519) engine.derive_bare(made.secrets[0], made.keys, out, statuses);
}

void read_back(KeyFormat format, std::string_view record, const Bytes32& secret) {
  expect(recognise_key(record) == format, "recognise_key");
  expect(revealed<Bytes32>(read_key(format, record, {}).bytes) == revealed(secret), "read_key");
}

// Only the characters that depend on the secret come out poisoned.
void write_and_read(Curve curve, const Bytes32& secret) {
  for (const KeyFormat format : {KeyFormat::pem, KeyFormat::der, KeyFormat::secret_line}) {
    read_back(format, text_of(write_key(format, {curve, true, secret})), secret);
  }
  if (curve != Curve::curve25519) return;
  std::string wireguard(text::base64_size(32), '=');
  text::to_base64(secret, wireguard);
  expect(read_wireguard_secret(wireguard).has_value(), "read_wireguard_secret");
}

// Made by age-keygen and ssh-keygen for this check alone.
void read_foreign_secrets() {
  std::string age = "AGE-SECRET-KEY-16VE84ECHV4J55SLW68LF9AWLYDK7R3UCN5AXH4XHN8J072457FESV60UTT";
  poisoned(std::span(age).subspan(16));
  expect(recognise_key(age) == KeyFormat::age && read_key(KeyFormat::age, age, {}).is_secret, "an age identity");

  std::string ssh =
      "-----BEGIN OPENSSH PRIVATE KEY-----\n"
      "b3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQAAAAAAAAABAAAAMwAAAAtzc2gtZW\n"
      "QyNTUxOQAAACDRhxV1c7MHZLrImC0kVntMeFfFodVCRMwJJl6nV4Y9xAAAAIgyNgCrMjYA\n"
      "qwAAAAtzc2gtZWQyNTUxOQAAACDRhxV1c7MHZLrImC0kVntMeFfFodVCRMwJJl6nV4Y9xA\n"
      "AAAEAnguD4mFN6JBeQmNPu5UosZLM8kzTPj93Yg2Fc4s6XG9GHFXVzswdkusiYLSRWe0x4\n"
      "V8Wh1UJEzAkmXqdXhj3EAAAAAAECAwQF\n"
      "-----END OPENSSH PRIVATE KEY-----";
  // The seed is bytes 161 to 192 of the body, whose lines have 70 digits.
  poisoned(std::span(ssh).subspan(ssh.find('\n') + 1 + 161 * 4 / 3 + 3, 44));
  expect(recognise_key(ssh) == KeyFormat::pem && read_key(KeyFormat::pem, ssh, {}).is_secret, "an OpenSSH key");
}

[[maybe_unused]] void seal_and_open(Curve curve, const Keys& made) {
  const Bytes data = poisoned(Bytes(100));
  const Sealer sealer(curve, revealed(made.keys[0]), {}, Random::seeded_for_tests(1));
  Bytes chunks(sealed_body_size(curve, data.size(), Padding::padme));
  sealer.seal({}, data, chunks);
  const Bytes header = revealed(Bytes(sealer.header().begin(), sealer.header().end()));
  Bytes opened(chunks.size());
  expect(Opener::from_header(curve, made.secrets[0], header)->open({}, revealed(chunks), opened).complete, "open");
}

void check_everything() {
  for (const Curve curve : all_curves) {
    for (const TestKernel& kernel : test_kernels(curve)) {
      std::cout << name(curve) << " on " << kernel.name << std::endl;
      Engine engine = kernel.engine(curve);
      const Keys made(engine, 3);
      hide(engine, made);
      use(engine, made);
    }
    Engine engine(curve);
    const Keys made(engine, 1);
    write_and_read(curve, made.secrets[0]);
#if !defined(ELLIG_CT_MSAN)  // it cannot see into OpenSSL
    seal_and_open(curve, made);
#endif
  }
  read_foreign_secrets();
}

// The planted faults depend on the library's output, so they also show that the poison flows through it.
void plant(std::string_view fault) {
  Engine engine(Curve::gls254);
  const uint8_t secret = Keys(engine, 2).keys[0][0];
  static std::array<volatile int, 256> table{};
  if (fault == "index") table[0] = table[secret];
  if (fault == "branch" && secret % 2 == 1) std::cout << "odd\n";
}

}  // namespace
}  // namespace ellig::test

int main(int argc, char** argv) {
  argc > 1 ? ellig::test::plant(argv[1]) : ellig::test::check_everything();
  return 0;
}
