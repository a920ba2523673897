#include <cmath>
#include <set>

#include "lib/seal/files.hpp"
#include "support/catch.hpp"

namespace ellig::test {
namespace {

std::string refusal_of(const Suite& suite, ByteView key, SealContext& context) try {
  key_recipient(suite, key, Encoding::standard, context);
  return "";
} catch (const InputError& error) {
  return error.what();
}

TEST_CASE("a header holds 40 X-Wing keys, each of which opens it, and no other does") {
  SealContext context = seeded_context();
  const Suite& suite = suite_of("xwing");
  std::vector<Person> people;
  while (people.size() < 40) people.emplace_back(suite, context);
  Recipients recipients = recipients_of(people, context);
  recipients.add(people[0].recipient(context));
  const Person stranger(suite, context);
  CHECK_THROWS_WITH(recipients.add(stranger.recipient(context)),
                    "too many recipients: a header may have 65,536 bytes, which is room for 40 of this kind");
  const Bytes data{1, 2, 3}, file = seal_file(recipients, data, context);
  for (const size_t i : {0U, 1U, 2U, 39U}) CHECK(open_file(file, people[i].identities(context), context) == data);
  CHECK_FALSE(open_file(file, stranger.identities(context), context));
}

TEST_CASE("every byte of a KEM's capsule counts") {
  SealContext context = seeded_context();
  const Person person(suite_of(GENERATE(from_range(suite_names(Among::kems)))), context);
  Bytes capsule(person.recipient(context)->shape().size);
  const Bytes32 key = person.recipient(context)->encapsulate(SealVersion::two, capsule, context);
  RecordList capsules = repeated<RecordList>(capsule, capsule.size() + 1);
  for (size_t at = 0; at < capsule.size(); ++at) capsules[at][at] ^= 0x80U;
  const SharedSecrets keys = person.identities(context)[0]->decapsulate(SealVersion::two, capsules, context);
  for (size_t at = 0; at < keys.count(); ++at) REQUIRE((first32(keys[at]) == key) == (at == capsule.size()));
}

TEST_CASE("an X-Wing capsule whose exchange gives zeros has no key") {
  SealContext context = seeded_context();
  const Identities identities = Person(suite_of("xwing"), context).identities(context);
  CHECK(identities[0]->decapsulate(SealVersion::two, RecordList(1568, 1), context).statuses()[0] != Status::ok);
}

TEST_CASE("a KEM's key is refused as a recipient, with the cause, if it is damaged") {
  SealContext context = seeded_context();
  const Suite& suite = suite_of(GENERATE(from_range(suite_names(Among::kems))));
  const Bytes key = copy_of(Person(suite, context).key[0]);
  const auto refusal_with = [&](size_t at, size_t size, uint8_t byte) {
    Bytes damaged = key;
    std::ranges::fill(std::span(damaged).subspan(at, size), byte);
    return refusal_of(suite, damaged, context);
  };
  CHECK(refusal_with(0, 0, 0).empty());
  CHECK(refusal_with(384, 3, 0xff).find("modulus check") != std::string::npos);
  CHECK(refusal_with(768, 26, 0).find("zero coefficients") != std::string::npos);
  CHECK(refusal_with(key.size() - 32, 32, 0).find("X25519") == (suite.kem->hybrid ? 4 : std::string::npos));
}

TEST_CASE("only a curve beside a KEM weakens a file") {
  SealContext context = seeded_context();
  const auto is_weakened = [&](const std::vector<std::string>& names) {
    Recipients recipients;
    recipients.add(passphrase_recipient("a"));
    for (const std::string& name : names) {
      recipients.add(Person(suite_of(name), context).recipient(context));
      CHECK(recipients.all().back()->is_post_quantum() == suite_of(name).kem.has_value());
    }
    return recipients.is_weakened();
  };
  CHECK_FALSE(is_weakened({"xwing", "mlkem768", "mlkem1024"}));
  CHECK_FALSE(is_weakened({"ed25519", "p256"}));
  CHECK(is_weakened({"xwing", "curve25519"}));
  CHECK(is_weakened({"p256", "mlkem768"}));
}

TEST_CASE("in the headers for one KEM key, every bit is fair and no 32 bytes repeat") {
  SealContext context = seeded_context();
  const Recipients recipients =
      recipients_of({Person(suite_of(GENERATE(from_range(suite_names(Among::kems)))), context)}, context);
  constexpr size_t files = 1000;
  std::vector<size_t> ones(8 * (commitment_size + recipients.stanzas_size()));
  std::set<Bytes32> pieces;
  for (size_t i = 0; i < files; ++i) {
    const Bytes header = copy_of(Sealer(recipients, 0, context).header());
    for (size_t bit = 0; bit < ones.size(); ++bit) ones[bit] += header[bit / 8] >> bit % 8 & 1U;
    for (size_t at = 0; at < header.size(); at += 32) pieces.insert(first32(ByteView(header).subspan(at)));
  }
  CHECK(pieces.size() == files * ones.size() / 256);
  double squares = 0;
  for (const size_t count : ones) {
    const double deviations = (2 * static_cast<double>(count) - files) / std::sqrt(files);
    REQUIRE(std::abs(deviations) < 5.5);
    squares += deviations * deviations;
  }
  const auto bits = static_cast<double>(ones.size());
  CHECK(std::abs(squares - bits) < 5 * std::sqrt(2 * bits));
}

}  // namespace
}  // namespace ellig::test
