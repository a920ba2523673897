// Runs every operation that touches a secret with the secret poisoned. Under valgrind or MemorySanitizer, a branch or
// an address that depends on one is then an error.
//
//     ct_check curves 0 | 1     the arithmetic of every second curve, on every kernel of the program
//     ct_check kems             that of ML-KEM and X-Wing
//     ct_check one SUITE KERNEL one of those alone, such as p256 "avx512 (one record)", to look into a finding
//     ct_check chunks           a sealed file's chunks, in libsodium and in OpenSSL, and the hash of its signature
//     ct_check narrow           that of every curve as a 32-bit CPU does it
//     ct_check files            key files, sealed files, and the command line's reading and printing
//     ct_check branch | index   a planted fault, to show that it would be caught
//     ct_check late             one on the bytes of a late chunk, after OpenSSL has opened it
//     ct_check rejection        one on a shared secret of ML-KEM
//     ct_check paired [COUNT]   and one in the paired loop of a vector kernel, with the usual counts or with one
#include <cstdio>

#include "core/ct/poison.hpp"
#include "ellig/keyfile.hpp"
#include "ellig/seal.hpp"
#include "parse/value.hpp"
#include "print/writer.hpp"
#include "seal/cipher.hpp"
#include "support/kernels.hpp"
#include "support/records.hpp"

extern "C" const decltype(ellig::Operations::decode) ellig_leaky_decode;

namespace ellig::test {
namespace {

template <class Range>
Range&& poisoned(Range&& range) {
  ct::poison(range.data(), range.size());
  return std::forward<Range>(range);
}

Bytes revealed(ByteView bytes) {
  Bytes copy = copy_of(bytes);
  ct::unpoison(copy.data(), copy.size());
  return copy;
}

// Statuses are left as they are: the library must have made them public itself.
template <std::derived_from<RecordList> List>
List revealed(List list) {
  ct::unpoison(list.bytes().data(), list.bytes().size());
  return list;
}

void expect(bool condition, const char* what) {
  if (!condition) throw std::logic_error(std::string("wrong result from ") + what);
}

// Random bytes are poisoned where they are drawn. A key that is being hidden is treated as a secret too.
KeyPairs secret_pairs(Engine& engine, size_t count, size_t hidden_size) {
  KeyPairs made = engine.keygen(count, hidden_size);
  for (const auto bytes : {made.secrets.bytes(), made.keys.bytes(), made.hidden.bytes()}) poisoned(bytes);
  return made;
}

void hide(Engine& engine, const KeyPairs& made) {
  const Suite& suite = engine.suite();
  expect(same(revealed(engine.pubkey(made.secrets)), revealed(made.keys)), "pubkey");
  expect(same(revealed(engine.decode(engine.encode(made.keys))), revealed(made.keys)), "encode");
  if (!suite.bare_map) return;

  const HiddenKeys singles(made.hidden.bytes().first(32 * made.hidden.count()), 32);
  engine.decode(singles);
  expect(all_ok(engine.encode_bare(engine.decode_bare(singles)).statuses()), "encode_bare");
}

void convert(Engine& engine, const KeyPairs& made) {
  for (const Encoding encoding : {Encoding::uncompressed, Encoding::x_only, Encoding::coordinates}) {
    if (!engine.suite().keys[encoding]) continue;
    expect(all_ok(engine.encode(engine.pubkey(made.secrets, encoding)).statuses()), "encode");
  }
  if (engine.suite().converts_to) engine.exchange_secret(SecretKey(made.secrets[0]));
}

void use(Engine& engine, const KeyPairs& made) {
  const Suite& suite = engine.suite();
  const SecretKey secret(made.secrets[0]);
  const MessageList messages(std::vector(made.keys.count(), Bytes(150)));
  for (size_t i = 0; i < made.keys.count(); ++i) poisoned(messages[i]);
  for (const Hash hash : suite.hashing->hashes) engine.hash_to_curve(messages.all(), {.hash = hash});
  if (suite.hashing->hashes.empty()) engine.hash_to_curve(messages.all());

  engine.sign(secret, messages.all(), signing_on(suite, Prehash::no));
  engine.reveal(engine.hide(engine.sign(secret, messages.all(), {Prehash::yes})));

  expect(all_ok(engine.derive(secret, revealed(made.keys)).statuses()), "derive");
  expect(all_ok(engine.derive(made.secrets, revealed(made.keys)).statuses()), "derive in pairs");
  if (!suite.exchange->bare) return;
  const Encoding encoding = suite.keys.uncompressed ? Encoding::uncompressed : Encoding::standard;
  expect(all_ok(engine.derive_bare(secret, engine.convert(made.keys, encoding)).statuses()), "derive_bare");
  expect(all_ok(engine.derive_bare(made.secrets, engine.convert(made.keys, encoding)).statuses()),
         "derive_bare in pairs");
}

// Verification sees only what is public, but its weights come from the generator that also makes secrets.
void verify_together(Engine& engine) {
  const KeyPairs made = secret_pairs(engine, 1, engine.suite().hidden.generated);
  const MessageList message{std::vector<Bytes>(1)};
  const Signatures signature = engine.sign(SecretKey(made.secrets[0]), message.all(), {Prehash::yes});
  expect(engine.verify_together(revealed(made.keys), revealed(signature), message.all(), {Prehash::yes}) != false,
         "verify_together");
}

// And its comb shares an engine with the secret.
void sign_for_a_comb(Engine& engine) {
  if (engine.suite().signature->hashes_to_curve) return;
  const KeyPairs made = secret_pairs(engine, 1, engine.suite().hidden.generated);
  const MessageList messages{std::vector<Bytes>(130)};
  const Signatures signatures = engine.sign(SecretKey(made.secrets[0]), messages.all(), {Prehash::yes});
  expect(all_ok(engine.verify(revealed(made.keys), revealed(signatures), messages.all(), {Prehash::yes})), "verify");
}

// One record; part of a vector; and pairs of vectors, with an odd one left over, in 1, 2, 4 or 8 lanes.
std::vector<size_t> usual_counts(const TestKernel& kernel) { return {1, 3, 4 * kernel.operations->lanes + 1}; }

// MemorySanitizer takes the streams of a C++ library that it has not instrumented for uninitialised.
void say(std::string_view line) { std::fprintf(stderr, "%.*s\n", static_cast<int>(line.size()), line.data()); }

void check_kernel(const TestKernel& kernel, const std::vector<size_t>& counts) {
  const Suite& suite = *kernel.suite;
  say(suite.name);
  say(kernel.name);
  Engine engine = kernel.engine();
  for (const size_t count : counts) {
    const KeyPairs made = secret_pairs(engine, count, suite.hidden.generated);
    hide(engine, made);
    convert(engine, made);
    use(engine, made);
  }
}

void check_suite(const Suite& suite, bool narrow) {
  std::vector<TestKernel> kernels = test_kernels(suite);
  std::erase_if(kernels, [&](const TestKernel& kernel) { return kernel.name.ends_with("32 bits") != narrow; });
  expect(!kernels.empty(), "the list of kernels");
  for (const TestKernel& kernel : kernels) {
    check_kernel(kernel, usual_counts(kernel));
    Engine engine = kernel.engine();
    // More than the sampler's queue holds, so that it is refilled.
    engine.keygen(kernel.operations->batch + 3);
    if (suite.hidden.generated != suite.hidden.encoded)
      engine.keygen(kernel.operations->batch + 3, suite.hidden.encoded);
    verify_together(engine);
    sign_for_a_comb(engine);
  }
}

// A key's ρ is public, and encapsulation draws the matrix from it. All else is secret, whether a ciphertext was
// rejected too.
void check_kem(Engine& engine, size_t count) {
  const Suite& suite = engine.suite();
  const KeyPairs made = secret_pairs(engine, count, suite.hidden.encoded);
  hide(engine, made);
  const SecretKey secret(made.secrets[0]);
  auto sent = engine.encapsulate(revealed(made.keys));
  poisoned(sent.ciphertexts.bytes());
  expect(same(revealed(engine.decapsulate(made.secrets, sent.ciphertexts)), revealed(sent.shared)), "decapsulate");
  expect(engine.encapsulate_plain(revealed(made.keys)).shared.count() == count, "encapsulate in the plain form");
  const Ciphertexts plain = engine.reveal(sent.ciphertexts);
  expect(same(revealed(engine.reveal(engine.hide(plain))), revealed(plain)), "hide");
  const SharedSecrets mostly_rejected = revealed(engine.decapsulate(secret, plain));
  expect(same(mostly_rejected, revealed(sent.shared)) == (count == 1), "decapsulate under one key");

  if (!suite.kem->hybrid) return expect(!engine.expand(secret).empty(), "expand");
  auto sealed = engine.make_capsules(revealed(made.keys));
  poisoned(sealed.ciphertexts.bytes());
  const SharedSecrets opened = revealed(engine.open_capsules(secret, sealed.ciphertexts));
  expect(same(opened, revealed(sealed.shared)) == (count == 1), "open a capsule");
}

void check_kem_kernel(const TestKernel& kernel) {
  say(kernel.suite->name);
  say(kernel.name);
  Engine engine = kernel.engine();
  for (const size_t count : {size_t{1}, kernel.operations->batch + 3}) check_kem(engine, count);
}

void check_kems() {
  for (const std::string& name : suite_names(Among::kems))
    std::ranges::for_each(test_kernels(suite_of(name)), check_kem_kernel);
}

void check_one(const Suite& suite, std::string_view name) {
  const std::vector<TestKernel> kernels = test_kernels(suite);
  const auto kernel = std::ranges::find(kernels, name, &TestKernel::name);
  if (kernel == kernels.end()) throw std::invalid_argument("this machine has no such kernel");
  suite.kem ? check_kem_kernel(*kernel) : check_kernel(*kernel, usual_counts(*kernel));
}

// As the program reads a file of secrets: split, then parsed.
void read_back(const Suite& suite, std::string_view file, std::optional<ByteView> secret = {},
               const Format* format = nullptr) {
  const cli::Parser parser{{Kind::secret_key, format}, {&suite}};
  cli::Syntax syntax = parser.expected.syntax(suite);
  syntax.style = cli::recognise_style(syntax, file, true).value();
  std::vector<cli::Record> records;
  cli::find_records({&syntax, file, true, {}}, 9, records);
  expect(records.size() == 1, "split");
  const cli::Value value = parser.parse(records[0]);
  expect(!secret || revealed(value.bytes) == revealed(*secret), "parse");
}

std::string printed(const Format& format, Kind kind, const RecordList& values) {
  cli::Buffer text;
  cli::Notation{&format, kind}.print(values, 0, text);
  return std::string(text.view());
}

// Only the characters that depend on the secret come out poisoned.
void write_and_read(Engine& engine, const KeyPairs& made) {
  const Suite& suite = engine.suite();
  const Key key{&suite, SecretKey(made.secrets[0])};
  const std::string line(text_of(formats::secret_line.write(key, "")));
  const std::string columns = hex_of(revealed(made.hidden[0])) + '\t' + hex_of(revealed(made.keys[0])) + '\t';
  read_back(suite, "# a comment\r\n" + columns + line + " \r\n\r\n", *key.secret);

  const SharedSecrets shared = engine.derive(*key.secret, revealed(made.keys));
  for (const Format* format : {&formats::hex, &formats::base64, &formats::raw}) {
    expect(printed(*format, Kind::shared_secret, shared).size() >= shared.record_size(), "print");
  }
  if (!suite.key_files.is_x25519) return;
  const std::string wireguard = printed(formats::base64, Kind::shared_secret, made.secrets) + '\n';
  read_back(suite, wireguard, *key.secret);
  read_back(suite, wireguard, *key.secret, &formats::wireguard);
}

// Made by age-keygen and ssh-keygen for this check alone.
void read_foreign_secrets() {
  std::string age = "AGE-SECRET-KEY-16VE84ECHV4J55SLW68LF9AWLYDK7R3UCN5AXH4XHN8J072457FESV60UTT";
  poisoned(std::span(age).subspan(16));
  read_back(suite_of("curve25519"), age);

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
  read_back(suite_of("ed25519"), ssh);
}

// To every format that holds the secret, and back; and as DER on one line.
void convert_and_read(Engine& engine, const KeyPairs& made) {
  const Suite& suite = engine.suite();
  const Key key{&suite, SecretKey(made.secrets[0])};
  const auto read = [&](std::string_view file, std::optional<ByteView> secret) {
    expect(holds_secret_key(file), "holds_secret_key");
    read_back(suite, file, secret);
  };
  for (const Format* format : all_formats()) {
    if (!format->suits(Kind::secret_key, suite) && !format->suits(Kind::secret_key, exchange_suite(suite))) continue;
    const Key prepared = prepare_secret_key(key, *format, engine);
    const SecretText file = format->write(prepared, "");
    read(text_of(file), format == &formats::wireguard ? std::nullopt : std::optional<ByteView>(*prepared.secret));
    if (format != &formats::der) continue;
    std::string hex(text::hex_size(file.size()), ' '), base64(text::base64_size(file.size()), ' ');
    text::to_hex(bytes_of(text_of(file)), hex);
    text::to_base64(bytes_of(text_of(file)), base64);
    for (const std::string& line : {hex, base64}) read(line, *key.secret);
  }
  if (!suite.kem || suite.kem->expansion_size == 0) return;
  // Reading a key with ML-KEM's expansion checks that against the seed.
  const Format with_expansion{
      .name = "", .holds = Format::Holds::keys, .read = [](std::string_view seed, const KeyReader& reader) {
        const SecretKey secret(bytes_of(seed));
        return Key{.suite = reader.suites.data(),
                   .secret = secret,
                   .expansion = reader.engine_for(reader.suites[0]).expand(secret)};
      }};
  const KeyReader reader{.engine_for = [&](const Suite& /*suite*/) -> Engine& { return engine; },
                         .suites = {&suite, 1}};
  expect(!reader.read(with_expansion, text_of(*key.secret)).expansion.empty(), "expansion");
}

// With a signature the file has version 2 on every curve, and without one it has version 1 where that exists.
void seal_and_open(const Suite& suite, const KeyPairs& made, size_t signature_size) {
  SealContext context;
  Recipients recipients;
  recipients.add(key_recipient(suite, revealed(made.keys[0]), Encoding::standard, context));
  const Sealer sealer(recipients, signature_size, context);
  const Bytes data = poisoned(Bytes(100));
  Bytes file = copy_of(sealer.header());
  file.resize(file.size() + sealed_body_size(file.size(), data.size(), Padding::random, context.random()));
  const std::span chunks = std::span(file).subspan(sealer.header().size());
  sealer.seal({}, data, chunks);
  ct::unpoison(file.data(), file.size());

  const std::array identities{key_identity(suite, SecretKey(made.secrets[0]), context)};
  Bytes opened(chunks.size());
  expect(std::get<Opener>(HeaderSearch({file}, identities).take_step(0, context)).open({}, chunks, opened).complete,
         "open");
}

// Two full chunks and a short one, under a secret key. Gives the data that they open to.
Bytes seal_and_open_chunks(uint64_t first_index) {
  SealContext context;
  const Suite& suite = suite_of("gls254");
  Recipients recipients;
  recipients.add(key_recipient(suite, revealed(context.engine(suite).keygen(1).keys[0]), Encoding::standard, context));
  const Sealer sealer(recipients, suite.signature->size, context);
  const Bytes data = poisoned(Bytes(2 * (sealed_chunk_size - chunk_overhead) + 777));
  Bytes chunks(data.size() + 3 * chunk_overhead + 100);
  sealer.seal({.first_index = first_index}, data, chunks);
  ct::unpoison(chunks.data(), chunks.size());

  const Opener opener(sealer.keys());
  Bytes opened(chunks.size());
  expect(opener.open({.first_index = first_index}, chunks, opened).complete, "open");
  chunks.back() ^= 1U;
  Bytes cut_short(chunks.size());
  expect(opener.open({.first_index = first_index}, chunks, cut_short).authentic_chunks == 2, "a damaged chunk");

  SignedText text(sealer.keys());
  text.absorb(ByteView(data).first(first_index == 0 ? 100 : data.size()));
  text.sign(context.engine(suite), SecretKey(context.engine(suite).keygen(1).secrets[0]));
  return opened;
}

// Finds the end of a file that other bytes follow, and salvages it after damage to its first chunk.
void find_end_and_salvage() {
  SealContext context;
  const Suite& suite = suite_of("gls254");
  Recipients recipients;
  recipients.add(key_recipient(suite, revealed(context.engine(suite).keygen(1).keys[0]), Encoding::standard, context));
  const Sealer sealer(recipients, suite.signature->size, context);
  const Bytes data = poisoned(Bytes(chunk_capacity + 100));
  Bytes chunks(sealed_chunk_size + 200), opened(chunks.size() + 50);
  sealer.seal({}, data, chunks);
  ct::unpoison(chunks.data(), chunks.size());
  chunks.resize(opened.size());

  const Opener opener(sealer.keys());
  expect(!opener.find_chunk(0, chunks).value().is_last, "a middle chunk");
  expect(opener.find_chunk(1, ByteView(chunks).subspan(sealed_chunk_size)).value().size == 200, "the last chunk");
  chunks[0] ^= 1U;
  Assembler assembler(
      opener, [](ByteView /*data*/) {}, [](uint64_t /*first*/, uint64_t /*end*/) {});
  expect(assembler.take({}, chunks, opened, opener.open({}, chunks, opened)), "salvage");
  expect(assembler.finish() == Ending::extended, "the end of a salvaged file");
}

constexpr uint64_t late_chunk = ChunkCipher::first_openssl_chunk;

void check_chunks() {
  for (const uint64_t first_index : {uint64_t{0}, late_chunk}) seal_and_open_chunks(first_index);
  find_end_and_salvage();
}

void check_files() {
  for (const Suite& suite : all_suites()) {
    say(suite.name);
    Engine engine(suite);
    const KeyPairs made = secret_pairs(engine, 1, suite.hidden.generated);
    if (!suite.kem) write_and_read(engine, made);
    convert_and_read(engine, made);
    for (const size_t signature_size : {0U, 64U}) seal_and_open(suite, made, signature_size);
  }
  read_foreign_secrets();
}

// The planted faults depend on the library's output, so they also show that the poison flows through it.
uint8_t secret_for(std::string_view fault) {
  if (fault == "late") return seal_and_open_chunks(late_chunk)[2 * sealed_chunk_size];
  if (fault != "rejection") return Engine(suite_of("gls254")).keygen(2).keys[0][0];
  Engine engine(suite_of("mlkem768"));
  return engine.decapsulate(SecretKey(engine.keygen(1).secrets[0]),
                            Ciphertexts(engine.suite().kem->ciphertext_size, 1))[0][0];
}

void plant(std::string_view fault) {
  const uint8_t secret = secret_for(fault);
  static std::array<volatile int, 256> table{};
  if (fault == "index") table[0] = table[secret];
  if (fault != "index" && secret % 2 == 1) say("odd");
}

void check_leaky_kernel([[maybe_unused]] std::span<const std::string> count) {
#if defined(ELLIG_LEAKY_KERNEL)
  for (TestKernel& kernel : test_kernels(suite_of("curve25519"))) {
    if (kernel.name != ELLIG_LEAKY_KERNEL) continue;
    Operations leaky = *kernel.operations;
    leaky.decode = ellig_leaky_decode;
    kernel.kernel.operations = &leaky;
    return check_kernel(kernel, count.empty() ? usual_counts(kernel) : std::vector<size_t>{std::stoul(count[0])});
  }
#endif
  say("skipped: this machine lacks the kernel");
}

void run(const std::vector<std::string>& arguments) {
  const std::string& what = arguments.at(0);
  if (what == "files") return check_files();
  if (what == "kems") return check_kems();
  if (what == "one") return check_one(suite_of(arguments.at(1)), arguments.at(2));
  if (what == "chunks") return check_chunks();
  if (what == "paired") return check_leaky_kernel(std::span(arguments).subspan(1));
  if (what != "curves" && what != "narrow") return plant(what);
  for (size_t i = 0; i < all_suites().size(); ++i) {
    if (all_suites()[i].kem) continue;
    if (what == "narrow" || i % 2 == std::stoul(arguments.at(1))) check_suite(all_suites()[i], what == "narrow");
  }
}

}  // namespace
}  // namespace ellig::test

int main(int argc, char** argv) {
  ellig::test::run({argv + 1, argv + argc});
  return 0;
}
