// Every kernel against `portable`: at every batch size, and with each exceptional record in each lane.
#include <functional>
#include <numeric>

#include "lib/answers/known_answers.hpp"
#include "support/kernels.hpp"

namespace ellig::test {
namespace {

// Inputs for every operation, ordinary or not.
struct Sample {
  KeyPairs made;
  Keys points;
  HiddenKeys singles, pairs;
  Signatures signatures;
  std::unique_ptr<MessageList> messages;
};

// With a number of exceptions prime to 8, and one record in `spacing` exceptional, 8 passes visit every lane.
void plant(RecordList& records, std::vector<KnownAnswer> exceptions, size_t spacing) {
  std::erase_if(exceptions, [&](const KnownAnswer& each) { return each.input.size() != records.record_size(); });
  if (exceptions.size() % 2 == 0) exceptions.push_back({copy_of(records[0]), ""});
  for (size_t i = 0; i * spacing < records.count(); ++i) {
    std::ranges::copy(exceptions[i % exceptions.size()].input, records[i * spacing].begin());
  }
}

Sample make_sample(const Suite& suite, size_t count, size_t spacing) {
  Random random = Random::seeded_for_tests(count);
  Engine engine = seeded_engine(suite, 2);
  Sample sample{engine.keygen(count),
                {},
                HiddenKeys(32, count),
                HiddenKeys(suite.hidden.encoded, count),
                {},
                std::make_unique<MessageList>(random, count)};
  sample.signatures = engine.sign(SecretKey(sample.made.secrets[1]), sample.messages->all(), signing_on(suite));
  for (size_t i = 2; i < count; i += 5) sample.signatures[i][i % 48] ^= 1;

  sample.points = sample.made.keys;
  for (size_t i = 2; i < count; i += 2) {  // so that some signatures verify
    std::ranges::copy(sample.made.keys[1], sample.points[i].begin());
  }
  plant(sample.points, known_answers("check", suite), spacing);
  for (HiddenKeys* hidden : {&sample.singles, &sample.pairs}) {
    random.fill(hidden->bytes());
    plant(*hidden, known_answers("decode", suite), spacing);
  }
  return sample;
}

RecordList as_records(const Statuses& statuses) {
  RecordList list(1, statuses.size());
  std::ranges::copy(statuses, list.statuses().begin());
  return list;
}

// On the first records of a sample. What is drawn at random may differ between kernels, so an operation that draws
// goes on to undo or check its result.
struct Operation {
  std::string name;
  std::function<RecordList(Engine&, size_t)> run;
};

std::vector<Operation> operations(const Suite& suite, const Sample& in) {
  const SecretKey secret(in.made.secrets[0]);
  const Signing signing = signing_on(suite);
  const auto verify = [&in, signing](Engine& e, size_t n, const Keys& keys) {
    return as_records(e.verify(keys, slice(in.signatures, 0, n), in.messages->first(n), signing));
  };
  std::vector<Operation> all{
      {"decode", [&](Engine& e, size_t n) { return e.decode(slice(in.pairs, 0, n)); }},
      {"pubkey", [&](Engine& e, size_t n) { return e.pubkey(slice(in.made.secrets, 0, n)); }},
      {"derive", [&in, secret](Engine& e, size_t n) { return e.derive(secret, slice(in.points, 0, n)); }},
      {"hash", [&](Engine& e, size_t n) { return e.hash_to_curve(in.messages->first(n)); }},
      {"verify", [&in, verify](Engine& e, size_t n) { return verify(e, n, slice(in.points, 0, n)); }},
      {"verify, one key", [&in, verify](Engine& e, size_t n) { return verify(e, n, slice(in.made.keys, 1, 1)); }},
      {"sign",
       [&in, secret](Engine& e, size_t n) -> RecordList {
         Signatures made = e.sign(secret, in.messages->first(n), {Prehash::yes});
         const std::string_view curve = e.suite().name;
         if (curve != "curve25519" && curve != "secp256k1" && curve != "p256") return made;
         const Statuses verdicts = e.verify(slice(in.made.keys, 0, 1), made, in.messages->first(n), {Prehash::yes});
         REQUIRE(all_ok(verdicts));
         return as_records(verdicts);
       }},
      {"encode", [&](Engine& e, size_t n) { return e.decode(e.encode(slice(in.points, 0, n))); }},
      {"keygen", [](Engine& e, size_t n) {
         const KeyPairs made = e.keygen(n);
         REQUIRE((same(e.decode(made.hidden), made.keys) && same(e.pubkey(made.secrets), made.keys)));
         return as_records(statuses_of(made.hidden));
       }}};
  if (!suite.bare_map) return all;
  all.push_back({"decode 32", [&](Engine& e, size_t n) { return e.decode(slice(in.singles, 0, n)); }});
  all.push_back({"decode bare", [&](Engine& e, size_t n) { return e.decode_bare(slice(in.singles, 0, n)); }});
  all.push_back({"encode bare", [&](Engine& e, size_t n) {
                   const bool takes_keys = suite.bare_map->points.standard == in.points.record_size();
                   const Points points =
                       takes_keys ? Points(slice(in.points, 0, n)) : e.decode_bare(slice(in.pairs, 0, n));
                   return e.decode_bare(e.encode_bare(points));
                 }});
  return all;
}

void compare(const TestKernel& kernel, const Operation& operation, const RecordList& whole,
             const std::vector<size_t>& sizes) {
  for (const size_t size : sizes) {
    CAPTURE(kernel.suite->name, kernel.name, operation.name, size);
    Engine engine = kernel.engine();
    RecordList expected = whole;
    expected.resize(size);
    REQUIRE(same(operation.run(engine, size), expected));
  }
}

// `sizes` says, for a kernel and an operation's place in the list, at which sizes to compare them.
void compare_kernels(const Suite& suite, size_t count, size_t spacing,
                     const std::function<std::vector<size_t>(const TestKernel&, size_t)>& sizes) {
  const Sample sample = make_sample(suite, count, spacing);
  const std::vector<Operation> all = operations(suite, sample);
  const std::vector<TestKernel> kernels = test_kernels(suite);
  for (size_t i = 0; i < all.size(); ++i) {
    size_t largest = 0;
    for (const TestKernel& kernel : kernels) {
      for (const size_t size : sizes(kernel, i)) largest = std::max(largest, size);
    }
    Engine portable = kernels.front().engine();
    const RecordList whole = all[i].run(portable, largest);
    for (const TestKernel& kernel : kernels) compare(kernel, all[i], whole, sizes(kernel, i));
  }
}

size_t largest_batch(const Suite& suite) {
  size_t largest = 64;
  for (const TestKernel& kernel : test_kernels(suite)) largest = std::max(largest, kernel.operations->batch);
  return largest;
}

TEST_CASE("kernels agree with each exceptional record in each lane") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names())));
  const size_t count = 8 * (std::max(known_answers("check", suite).size(), known_answers("decode", suite).size()) + 1);
  compare_kernels(suite, count, 1, [&](const TestKernel& kernel, size_t) {
    return kernel.name == "portable" ? std::vector<size_t>{} : std::vector{count};
  });
}

TEST_CASE("kernels agree at the sizes where lanes, lookups and batches end") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names())));
  compare_kernels(suite, 2 * largest_batch(suite) + 1, 7, [](const TestKernel& kernel, size_t operation) {
    const size_t batch = std::max<size_t>(kernel.operations->batch, 64);
    std::vector<size_t> sizes{0, 1, 2, 3, 5, 7, 9, 33, batch + 1};
    if (operation == 0) sizes.insert(sizes.end(), {batch - 1, batch, 2 * batch, 2 * batch + 1});
    return sizes;
  });
}

// Emulation and pairings are too slow for every operation at every size; there the first stands for the rest.
TEST_CASE("kernels agree at every size to past two batches", "[.slow]") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names())));
  compare_kernels(suite, 2 * largest_batch(suite) + 2, 7, [&](const TestKernel& kernel, size_t operation) {
    const bool is_slow = kernel.is_emulated() || suite.signature->hashes_to_curve;
    std::vector<size_t> sizes(is_slow && operation > 0 ? 0 : 2 * kernel.operations->batch + 3);
    std::iota(sizes.begin(), sizes.end(), 0);
    return sizes;
  });
}

}  // namespace
}  // namespace ellig::test
