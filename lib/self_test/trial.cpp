#include "self_test/trial.hpp"

#include <sodium.h>

#include <string>

namespace ellig {
namespace {

// An input in hex, or the fingerprints of the right results, of which there may be several.
struct KnownValues {
  std::string_view suite, name;
  std::array<std::string_view, example_count> examples;
};

constexpr auto known_values = std::to_array<KnownValues>({
#include "self_test/answers.inc"
});

std::span<const std::string_view> examples_of(const Suite& suite, std::string_view name) {
  for (const KnownValues& values : known_values) {
    if (values.name == name && values.suite == suite.name) return values.examples;
  }
  throw std::logic_error("the self-test has no answer for " + std::string(name) + " on " + std::string(suite.name));
}

// The top bytes of Knuth's linear congruential generator.
void fill_arbitrarily(std::span<uint8_t> bytes, size_t example) {
  uint64_t state = example_count * bytes.size() + example;
  for (uint8_t& byte : bytes) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    byte = static_cast<uint8_t>(state >> 56U);
  }
}

// In either byte order, these are below every group's order.
void make_valid_secret(std::span<uint8_t> bytes) { bytes.front() = bytes.back() = 1; }

// 64 bits of FNV-1a, which is enough because the faults to detect are accidents and not attacks.
std::string fingerprint(Status status, ByteView result) {
  uint64_t hash = 0xcbf29ce484222325;
  const auto absorb = [&](uint8_t byte) { hash = (hash ^ byte) * 0x100000001b3; };
  absorb(static_cast<uint8_t>(status));
  if (status == Status::ok) std::ranges::for_each(result, absorb);
  return std::to_string(hash);
}

}  // namespace

bool has_known_answers(const Suite& suite) {
  return std::ranges::find(known_values, suite.name, &KnownValues::suite) != known_values.end();
}

Trial::Trial(const Suite& its_suite, const Kernel& kernel, ByteSource random, size_t its_count, size_t first_example)
    : suite(its_suite), count(its_count), engine(suite, kernel, std::move(random)), first_example_(first_example) {}

RecordList Trial::arbitrary_records(size_t size) const {
  RecordList records(size, count);
  for (size_t i = 0; i < count; ++i) fill_arbitrarily(records[i], example_of(i));
  return records;
}

RecordList Trial::recorded_records(std::string_view name, Encoding encoding) const {
  const auto examples = examples_of(suite, name);
  RecordList records(examples[0].size() / 2, count, encoding);
  for (size_t i = 0; i < count; ++i) {
    const std::string_view hex = examples[example_of(i)];
    if (sodium_hex2bin(records[i].data(), records[i].size(), hex.data(), hex.size(), nullptr, nullptr, nullptr) != 0)
      throw std::logic_error("an example is not hex");
  }
  return records;
}

SecretKeys Trial::secrets() const {
  auto secrets = arbitrary<SecretKeys>(suite.secret_size);
  for (size_t i = 0; i < count; ++i) make_valid_secret(secrets[i]);
  return secrets;
}

SecretKey Trial::first_secret() const {
  SecretKey secret(suite.secret_size);
  fill_arbitrarily(secret, 0);
  make_valid_secret(secret);
  return secret;
}

Messages Trial::messages() {
  constexpr size_t more_than_a_block = 150;
  messages_ = arbitrary(more_than_a_block);
  message_views_.clear();
  for (size_t i = 0; i < count; ++i) message_views_.emplace_back(messages_[i]);
  return {message_views_};
}

void Trial::expect(std::string_view name, const RecordList& results) {
  declassify_bytes(results.bytes().data(), results.bytes().size());  // all of a trial is public
  const auto examples = examples_of(suite, name);
  for (size_t i = 0; i < results.count(); ++i) {
    has_passed_ &= examples[example_of(i)].find(fingerprint(results.statuses()[i], results[i])) != std::string::npos;
  }
}

void Trial::expect(std::string_view name, const Statuses& statuses) {
  RecordList results(0, count);
  std::ranges::copy(statuses, results.statuses().begin());
  expect(name, results);
}

void Trial::expect_same(const RecordList& results, const RecordList& others) {
  for (const RecordList* list : {&results, &others}) {
    declassify_bytes(list->bytes().data(), list->bytes().size());  // all of a trial is public
    has_passed_ &= std::ranges::all_of(list->statuses(), [](Status status) { return status == Status::ok; });
  }
  has_passed_ &= std::ranges::equal(results.bytes(), others.bytes());
}

}  // namespace ellig
