#include "ellig/audit.hpp"
#include "ellig/kernels.hpp"
#include "lib/seal/files.hpp"
#include "support/catch.hpp"

namespace ellig::test {
namespace {

Bytes some_data(size_t size) {
  Random random = Random::seeded_for_tests(size);
  return random_records(random, size);
}

std::vector<Person> people_on(const std::vector<std::string>& names, SealContext& context) {
  std::vector<Person> people;
  for (const std::string& name : names) people.emplace_back(suite_of(name), context);
  return people;
}

std::optional<HeaderFault> fault_of(const HeaderSearch::Verdict& header) {
  const auto* fault = std::get_if<HeaderFault>(&header);
  return fault != nullptr ? std::optional(*fault) : std::nullopt;
}

TEST_CASE("a file for one recipient round-trips on every curve and kernel") {
  SealContext context = seeded_context(1, GENERATE(from_range(available_kernels())));
  const Person person(suite_of(GENERATE(from_range(suite_names(Among::all)))), context);
  const Recipients recipients = recipients_of({person}, context);
  const Identities identities = person.identities(context);
  for (const size_t size : {size_t{0}, chunk_capacity, chunk_capacity + 1}) {
    const Bytes data = some_data(size);
    const Padding padding = size % 2 == 0 ? Padding::none : Padding::random;
    CHECK((open_file(seal_file(recipients, data, context, padding), identities, context) == data));
  }
}

TEST_CASE("only one unsigned recipient on the first four curves gets version 1") {
  SealContext context = seeded_context();
  const auto header_size = [&](const std::vector<std::string>& names, size_t signature_size = 0) {
    return Sealer(recipients_of(people_on(names, context), context), signature_size, context).header().size();
  };
  CHECK(header_size({"curve25519"}) == 32);
  CHECK(header_size({"ed25519"}) == 32);
  CHECK(header_size({"curve1174"}) == 32);
  CHECK(header_size({"gls254"}) == 64);
  CHECK(header_size({"curve25519"}, 64) == 128);
  CHECK(header_size({"curve25519", "gls254"}) == 256);
  CHECK(header_size({"secp256k1"}) == 160);
  CHECK(header_size({"p256"}) == 160);
  CHECK(header_size({"bn254-g1"}) == 160);
  CHECK(header_size({"bn254-g2"}) == 224);
  CHECK(header_size({"mlkem768"}) == 1632);
  CHECK(header_size({"mlkem1024"}) == 2016);
  CHECK(header_size({"xwing"}) == 1664);
}

TEST_CASE("every recipient opens a file for all curves, signed on any") {
  SealContext context = seeded_context();
  const std::vector<Person> people = people_on(suite_names(), context);
  const Recipients recipients = recipients_of(people, context);
  const Bytes data = some_data(100);
  for (size_t i = 0; i < people.size(); ++i) {
    const Person& signer = people[(i + 1) % people.size()];
    const Person impostor(*signer.suite, context);
    const Bytes file = seal_file(recipients, data, context, Padding::random, &signer);
    const Identities identities = people[i].identities(context);
    CHECK((open_file(file, identities, context, &signer) == data));
    CHECK_FALSE(open_file(file, identities, context, &impostor));
  }
}

// Whether each four bytes differ, as those of two random strings all but always do.
bool differ_throughout(ByteView one, ByteView other) {
  for (size_t at = 0; at < one.size(); at += 4) {
    if (std::ranges::equal(one.subspan(at, 4), other.subspan(at, 4))) return false;
  }
  return true;
}

TEST_CASE("every file has a fresh file key, which nothing outside its stanzas would show") {
  SealContext context = seeded_context();
  const Person person(suite_of("p256"), context);
  const auto file_key = [&] {
    const Bytes header = copy_of(Sealer(recipients_of({person}, context), 0, context).header());
    const RecordList capsule(ByteView(header).subspan(32, 64), 64);
    const SharedSecrets key = person.identities(context)[0]->decapsulate(SealVersion::two, capsule, context);
    Bytes contents(48);
    REQUIRE(crypto_aead_chacha20poly1305_ietf_decrypt(contents.data(), nullptr, nullptr, &header[96], 64, nullptr, 0,
                                                      Bytes(12).data(), key[0].data()) == 0);
    return first32(contents);
  };
  CHECK(differ_throughout(file_key(), file_key()));
}

TEST_CASE("all of a passphrase's capsule is fresh, though only half is Argon2id's salt") {
  SealContext context = seeded_context();
  Bytes32 capsule{};
  passphrase_recipient("sesame")->encapsulate(SealVersion::two, capsule, context);
  CHECK(differ_throughout(capsule, Bytes32{}));
}

TEST_CASE("a key given twice counts once, in whatever form") {
  SealContext context = seeded_context();
  const Person person(suite_of(GENERATE(from_range(suite_names()))), context);
  Engine& engine = context.engine(*person.suite);
  Recipients recipients = recipients_of({person, person}, context);
  recipients.add(
      key_recipient(exchange_suite(*person.suite), engine.exchange_keys(person.key)[0], Encoding::standard, context));
  for (const Encoding encoding : {Encoding::uncompressed, Encoding::x_only}) {
    if (!person.suite->keys[encoding]) continue;
    recipients.add(key_recipient(*person.suite, engine.convert(person.key, encoding)[0], encoding, context));
  }
  CHECK(recipients.all().size() == 1);
}

TEST_CASE("a sender need not know y") {
  SealContext context = seeded_context();
  const Person person(suite_of(GENERATE("secp256k1", "p256")), context);
  Person negated = person;
  negated.key[0][0] ^= 1;
  const Bytes file = seal_file(recipients_of({negated}, context), some_data(3), context);
  CHECK((open_file(file, person.identities(context), context) == some_data(3)));
}

TEST_CASE("a full header opens at the edges of every batch, and takes nobody more") {
  SealContext context = seeded_context();
  const std::vector<Person> people = people_on(std::vector<std::string>(682, "curve25519"), context);
  Recipients recipients = recipients_of(people, context);
  CHECK_THROWS_AS(recipients.add(Person(*people[0].suite, context).recipient(context)), InputError);
  CHECK_THROWS_AS(recipients.add(passphrase_recipient("sesame")), InputError);
  CHECK_NOTHROW(recipients.add(people[5].recipient(context)));
  const Bytes file = seal_file(recipients, some_data(70000), context);
  for (const size_t i : {0U, 1U, 2U, 3U, 24U, 25U, 109U, 110U, 195U, 681U}) {
    CHECK((open_file(file, people[i].identities(context), context) == some_data(70000)));
  }
}

TEST_CASE("a padded file's length is uniform over the model's range") {
  struct Case {
    size_t header;
    uint64_t data, unpadded, least, choices;
  };
  const Case one = GENERATE(Case{32, 0, 50, 256, 256}, Case{32, 206, 256, 256, 256}, Case{32, 207, 257, 272, 256},
                            Case{128, 1000, 1146, 1152, 256}, Case{32, 65400, 65450, 65536, 2048},
                            Case{1664, 65535, 67235, 67584, 2048}, Case{32, 805085190, 805306352, 805306368, 16777216},
                            Case{64, 5368709120, 5370183798, 5435817984, 67108864});
  CAPTURE(one.header, one.data);
  Random random = Random::seeded_for_tests(one.data);
  CHECK(one.header + sealed_body_size(one.header, one.data, Padding::none, random) == one.unpadded);

  // The top and the bottom 8 bits of the choice are counted apart, since the large ranges cannot be covered.
  constexpr size_t cells = 256, draws = 100 * cells;
  const auto is_possible = [&](uint64_t choice) {
    const uint64_t last_chunk = (one.least + choice - one.header) % sealed_chunk_size;
    return choice < one.choices && (last_chunk == 0 || last_chunk >= chunk_overhead);
  };
  std::array<double, 2 * cells> seen{}, weight{};
  const auto count = [&](auto& table, uint64_t choice) {
    ++table[choice % cells];
    ++table[cells + choice / (one.choices / cells)];
  };
  for (size_t i = 0; i < draws; ++i) {
    const uint64_t choice = one.header + sealed_body_size(one.header, one.data, Padding::random, random) - one.least;
    if (!is_possible(choice)) FAIL("an impossible length: " << one.least + choice);
    count(seen, choice);
  }
  double possible = 0;
  for (uint64_t choice = 0; choice<one.choices; choice += one.choices> 65536 ? one.choices / 65536 + 1 : 1) {
    if (!is_possible(choice)) continue;
    count(weight, choice);
    ++possible;
  }
  for (const size_t first : {size_t{0}, cells}) {
    double chi_squared = 0;
    for (size_t cell = first; cell < first + cells; ++cell) {
      const double expected = draws * weight[cell] / possible;
      if (expected > 0) chi_squared += (seen[cell] - expected) * (seen[cell] - expected) / expected;
      if (expected > 0 && seen[cell] == 0) FAIL("a length never occurs");
    }
    CHECK(chi_squared < 370);  // five standard deviations above the mean
  }
}

TEST_CASE("a file may have any size that holds its data") {
  SealContext context = seeded_context();
  const Person person(suite_of("ed25519"), context);
  const Recipients recipients = recipients_of({person}, context);
  const Identities identities = person.identities(context);
  for (uint64_t size = 0; size < 146; ++size) CHECK_FALSE(sealed_capacity(recipients, size));
  CHECK_THROWS_AS(Sealer(recipients, 0, context, 145), InputError);
  CHECK(sealed_capacity(recipients, 146) == 0U);
  CHECK(sealed_capacity(recipients, uint64_t{1} << 40U) == 1099209711470U);

  // From 1 to 17 bytes past a whole chunk, the header takes 32 more.
  constexpr size_t whole = 128 + sealed_chunk_size;
  for (const size_t size :
       {size_t{146}, whole - 1, whole, whole + 1, whole + 17, whole + 18, whole + sealed_chunk_size + 1}) {
    CAPTURE(size);
    const auto capacity = static_cast<size_t>(sealed_capacity(recipients, size).value());
    CHECK(sealed_header_size(recipients, size) == ((size - 129) % sealed_chunk_size < 17 ? 160U : 128U));
    for (const Bytes& data : {Bytes{}, some_data(capacity)}) {
      const Bytes file = seal_file(recipients, data, context, Padding::none, nullptr, size);
      CHECK((file.size() == size && open_file(file, identities, context) == data));
    }
    CHECK_THROWS_AS(seal_file(recipients, some_data(capacity + 1), context, Padding::none, nullptr, size),
                    std::invalid_argument);
  }
  const Bytes data = some_data(9), file = seal_file(recipients, data, context, Padding::none, &person, whole + 1);
  CHECK((open_file(file, identities, context, &person) == data));

  CHECK(next_sealed_size(recipients, 0, 0) == 146);
  CHECK(next_sealed_size(recipients, 10, 200) == 200);
  CHECK(next_sealed_size(recipients, chunk_capacity, 200) == whole);
  CHECK(next_sealed_size(recipients, chunk_capacity, whole + 1) == whole + 18);
  CHECK(next_sealed_size(recipients, chunk_capacity + 1, 200) == whole + 19);
}

TEST_CASE("the bytes that lengthen a header are fresh, and cannot be changed") {
  SealContext context = seeded_context();
  const Person person(suite_of("curve25519"), context);
  const Recipients recipients = recipients_of({person}, context);
  constexpr size_t size = 128 + sealed_chunk_size + 1, files = 400;
  std::array<size_t, 256> ones{};
  for (size_t i = 0; i < files; ++i) {
    const Sealer sealer(recipients, 0, context, size);
    for (size_t bit = 0; bit < ones.size(); ++bit) ones[bit] += sealer.header()[128 + bit / 8] >> bit % 8 & 1U;
  }
  CHECK((std::ranges::min(ones) > files / 2 - 50 && std::ranges::max(ones) < files / 2 + 50));  // five deviations
  Bytes file = seal_file(recipients, {}, context, Padding::none, nullptr, size);
  file[159] ^= 1U;
  CHECK(fault_of(open_header(file, person.identities(context), context)) == HeaderFault::damaged);
}

TEST_CASE("a search among many keys has many steps, whose share grows to the whole") {
  SealContext context = seeded_context();
  const std::vector<Person> people = people_on({"curve25519", "gls254", "p256"}, context);
  Identities identities;
  for (const Person& person : people) identities.push_back(std::move(person.identities(context)[0]));
  for (const Person& person : people) {
    CHECK(open_file(seal_file(recipients_of({person}, context), {}, context), identities, context));
  }
  const Bytes start(GENERATE(size_t{33}, size_t{5000}, sealed_start_size));
  const HeaderSearch search({start}, identities);
  double share = 0;
  for (size_t step = 0; search.has_step(step); ++step) {
    CHECK(search.share_done(step) > share);
    share = search.share_done(step);
  }
  CHECK(share == 1);
  CHECK_FALSE(HeaderSearch({start}, {}).has_step(0));
}

TEST_CASE("a passphrase opens a file whichever way its accent is typed") {
  SealContext context = seeded_context();
  Recipients recipients;
  recipients.add(passphrase_recipient("caf\u00e9"));
  CHECK(passphrase_identities("cafe").size() == 1);
  CHECK(open_file(seal_file(recipients, {}, context), passphrase_identities("cafe\u0301"), context));
}

TEST_CASE("no changed bit, truncation, extension or other key opens") {
  using Names = std::vector<std::string>;
  SealContext context = seeded_context();
  const Names names =
      GENERATE(Names{"curve25519"}, Names{"curve1174"}, Names{"gls254"}, Names{"curve1174", "gls254", "ed25519"});
  const std::vector<Person> people = people_on(names, context);
  const Person& reader = people[people.size() / 2];
  const Identities identities = reader.identities(context);
  Bytes file = seal_file(recipients_of(people, context), some_data(3), context);
  REQUIRE(open_file(file, identities, context));
  const size_t step = people.size() == 1 ? 1 : 7;  // still every byte
  for (size_t bit = 0; bit < 8 * file.size(); bit += step) {
    Bytes changed = file;
    changed[bit / 8] ^= static_cast<uint8_t>(1 << bit % 8);
    CHECK_FALSE(open_file(changed, identities, context));
  }
  for (size_t size = 0; size < file.size(); ++size) CHECK_FALSE(open_file({file.data(), size}, identities, context));
  CHECK(fault_of(open_header(file, Person(*reader.suite, context).identities(context), context)) ==
        HeaderFault::not_ours);
  file.push_back(0);
  CHECK_FALSE(open_file(file, identities, context));
}

TEST_CASE("a header that claims the impossible is refused") {
  SealContext context = seeded_context();
  const Person person(suite_of("curve25519"), context);
  const Identities identities = person.identities(context);
  const auto forged = [&](const Bytes& contents) {
    Bytes plain(65536);
    plain[65534] = 3;
    return forge::file(*person.recipient(context), contents, plain, context);
  };
  const auto fault = [&](const Bytes& contents) {
    return fault_of(open_header(forged(contents), identities, context));
  };
  CHECK((open_file(forged(forge::contents(128)), identities, context) == Bytes(3)));
  CHECK((open_file(forged(forge::contents(128, 3)), identities, context) == Bytes{}));
  CHECK_FALSE(open_file(forged(forge::contents(128, 4)), identities, context));
  for (const uint32_t size : {0U, 31U, 96U, 127U}) CHECK(fault(forge::contents(size)) == HeaderFault::not_ours);
  for (const uint32_t size : {129U, 160U, 65536U, 65568U, 0xffffffe0U}) {
    CHECK(fault(forge::contents(size)) == HeaderFault::damaged);
  }
  for (const uint32_t spare : {1U, 16U, 32U}) {  // with a commitment that fits
    const Bytes file = forge::file(*person.recipient(context), forge::contents(128 + spare), Bytes(2), context, spare);
    CHECK(open_file(file, identities, context).has_value() == (spare == 32));
  }
  for (size_t at = 38; at < 48; ++at) {
    Bytes contents = forge::contents(128);
    contents[at] = 1;
    CHECK(fault(contents) == HeaderFault::later_version);
  }
}

TEST_CASE("a signature is separated from the data wherever the pieces are cut") {
  const Bytes carried = some_data(40);
  for (const size_t signature_size : {0U, 1U, 16U, 40U, 41U}) {
    for (size_t piece = 1; piece <= carried.size(); ++piece) {
      SignatureSplitter splitter({.signature_size = signature_size});
      Bytes data;
      for (size_t at = 0; at < carried.size(); at += piece) {
        splitter.take({&carried[at], std::min(piece, carried.size() - at)}, [&](ByteView part) {
          data = joined({data, part});
        });
      }
      const auto signature = splitter.signature();
      REQUIRE(signature.has_value() == (signature_size <= carried.size()));
      REQUIRE(
          (signature ? signature->size() == signature_size && joined({data, *signature}) == carried : data.empty()));
    }
  }
}

TEST_CASE("the signed text holds the data's SHA-256, however much of it comes at once") {
  SealContext context = seeded_context();
  const Person signer(suite_of("ed25519"), context);
  const FileKeys keys{.commitment = {7}};
  const Bytes data = some_data(GENERATE(1000U, 600'000U));
  SignedText text(keys);
  for (size_t at = 0; at < data.size(); at += 1000) text.absorb({&data[at], 1000});
  Bytes32 digest;
  crypto_hash_sha256(digest.data(), data.data(), data.size());
  const Bytes expected = joined({bytes_of("ellig seal v2 signature"), keys.commitment, digest});
  const Bytes signature = text.sign(context.engine(*signer.suite), signer.secret);
  CHECK(crypto_sign_verify_detached(signature.data(), expected.data(), expected.size(), signer.key[0].data()) == 0);
}

TEST_CASE("opening stops at the first chunk that is out of place, and leaves nothing of it") {
  SealContext context = seeded_context();
  const Sealer sealer(recipients_of(people_on({"curve25519"}, context), context), 0, context);
  const uint64_t first = GENERATE(0U, 1000U);  // each of the two libraries' ciphers
  const Bytes data = some_data(3 * chunk_capacity);
  Bytes chunks(3 * sealed_chunk_size);
  sealer.seal({first}, data, chunks);
  const auto chunk = [&](size_t index) { return std::span(chunks).subspan(index * sealed_chunk_size); };

  size_t authentic = 1;
  SECTION("a changed tag") { chunk(1)[sealed_chunk_size - 1] ^= 1; }
  SECTION("a repeated chunk") { std::copy_n(chunk(0).begin(), sealed_chunk_size, chunk(1).begin()); }
  SECTION("a missing last chunk") { chunks.resize(2 * sealed_chunk_size); }
  SECTION("a chunk after the last") {
    chunks.resize(4 * sealed_chunk_size);
    sealer.seal({first + 3}, {}, chunk(3));
    authentic = 2;
  }

  Bytes out(chunks.size());
  const Opened opened = Opener(sealer.keys()).open({first}, chunks, out);
  CHECK_FALSE(opened.complete);
  CHECK(opened.authentic_chunks == authentic);
  CHECK(opened.data_size == authentic * chunk_capacity);
  Bytes expected(out.size());
  std::copy_n(data.begin(), opened.data_size, expected.begin());
  CHECK((out == expected));
}

TEST_CASE("chunks do not depend on where their run began, which chooses the library") {
  SealContext context = seeded_context();
  const Sealer sealer(recipients_of(people_on({"gls254"}, context), context), 0, context);
  const Bytes data = some_data(chunk_capacity + 5);
  Bytes both(sealed_chunk_size + 100), second(100);
  sealer.seal({63}, data, both);
  sealer.seal({64}, ByteView(data).last(5), second);
  CHECK(hex_of(second) == hex_of(ByteView(both).last(100)));
}

TEST_CASE("chunks from the model open at a far index, unless they claim more than they hold") {
  SealContext context = seeded_context();
  const SharedSecrets key = key_identity(suite_of("curve25519"), SecretKey(Bytes(32, 8)), context)
                                ->decapsulate(SealVersion::one, {Bytes32{2}, 32}, context);
  const Opener opener({.chunk_key = first32(key[0])});
  const auto open = [&](bool last, const Bytes& chunk) {
    Bytes data(chunk.size());
    const Opened opened = opener.open({.first_index = 0x0102030405060708, .ends_file = last}, chunk, data);
    data.resize(opened.data_size);
    return opened.complete ? std::optional(data) : std::nullopt;
  };
  // Each has room for three bytes. Their counts are 2, 3 and 4.
  const Bytes middle = unhex("0867a2c7e742cf382a33f3d44a1d16858860c8e1ab");
  const Bytes last = unhex("b2b93832cab29532f443ca707e7668924dfd511abc");
  const Bytes overfull = unhex("b2b93835ca3e20a2e698887625a3e062a30552afa5");
  CHECK((open(false, middle) == Bytes{'h', 'i'}));
  CHECK((open(true, last) == Bytes{'h', 'i', 0}));
  CHECK_FALSE(open(true, middle));
  CHECK_FALSE(open(true, overfull));
}

TEST_CASE("unusable keys, capsules and sizes are refused") {
  SealContext context = seeded_context();
  for (const Suite& suite : all_suites()) {
    CHECK_THROWS_AS(key_recipient(suite, Bytes(suite.keys.standard), Encoding::standard, context), InputError);
  }
  CHECK_THROWS_AS(passphrase_recipient(""), InputError);
  CHECK_THROWS_AS(Sealer({}, 0, context), std::invalid_argument);

  const Person person(suite_of("curve1174"), context);
  CHECK_THROWS_AS(key_identity(*person.suite, SecretKey(32), context), InputError);
  const RecordList identity_point(Bytes32{1}, 32);
  CHECK(person.identities(context)[0]->decapsulate(SealVersion::one, identity_point, context).statuses()[0] !=
        Status::ok);

  const Sealer sealer(recipients_of({person}, context), 0, context);
  Bytes chunks(chunk_overhead);
  CHECK_THROWS_AS(sealer.seal({}, some_data(1), chunks), std::invalid_argument);
  CHECK_THROWS_AS(sealer.seal({.ends_file = false}, {}, chunks), std::invalid_argument);
  CHECK_THROWS_AS(sealer.seal({}, {}, {}), std::invalid_argument);
}

void check_audit_passes(const Suite& suite, const std::vector<Bytes>& headers, size_t offset, size_t size) {
  Audit audit(suite);
  for (const Bytes& header : headers) audit.add({&header.at(offset), size});
  const AuditReport report = audit.report();
  CAPTURE(suite.name, offset, size);
  CHECK(report.verdict() == Verdict::pass);
}

// Every 32 bytes are audited as a hidden key on the default curve, and every capsule as one on its own.
void audit_headers(const std::vector<std::string>& names) {
  SealContext context = seeded_context();
  const Recipients recipients = recipients_of(people_on(names, context), context);
  std::vector<Bytes> headers;
  while (headers.size() < 10000) headers.push_back(copy_of(Sealer(recipients, 0, context).header()));
  for (size_t at = 0; at < headers[0].size(); at += 32) check_audit_passes(all_suites()[0], headers, at, 32);
  size_t at = headers[0].size() <= 64 ? 0 : 32;
  for (const std::string& name : names) {
    const Suite& suite = exchange_suite(suite_of(name));
    if (suite.kem) return;  // an X-Wing capsule's hidden key is among the 32 bytes above
    check_audit_passes(suite, headers, at, suite.hidden.generated);
    at += suite.hidden.generated + 64;
  }
}

TEST_CASE("the audit finds nothing in the headers of 10,000 files of version 1") {
  audit_headers({GENERATE("curve25519", "curve1174", "gls254")});
}

TEST_CASE("the audit finds nothing in the headers of 10,000 files for two") { audit_headers({"curve25519", "gls254"}); }

TEST_CASE("the audit finds nothing in the headers of 10,000 files for a KEM", "[.][slow]") {
  audit_headers({GENERATE(from_range(suite_names(Among::kems)))});
}

TEST_CASE("the audit finds nothing in the headers of 10,000 files for every curve", "[.][slow]") {
  audit_headers(suite_names());
}

}  // namespace
}  // namespace ellig::test
