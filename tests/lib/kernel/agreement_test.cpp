// Every kernel against `portable`: at every batch size, and with each exceptional record in each lane.
#include <functional>
#include <numeric>

#include "lib/engine/known_answers.hpp"
#include "support/kernels.hpp"

namespace ellig::test {
namespace {

// Inputs for every operation, ordinary or not.
struct Sample {
  std::vector<Bytes32> secrets, keys, points, singles;
  std::vector<Bytes64> pairs;
  Bytes signatures;
  std::unique_ptr<MessageList> messages;
};

// With a number of exceptions prime to 8, and one record in `spacing` exceptional, 8 passes visit every lane.
template <class T>
void plant(std::vector<T>& records, std::vector<T> exceptions, size_t spacing) {
  if (exceptions.size() % 2 == 0) exceptions.push_back(records[0]);
  for (size_t i = 0; i * spacing < records.size(); ++i) records[i * spacing] = exceptions[i % exceptions.size()];
}

Sample make_sample(Curve curve, size_t count, size_t spacing) {
  Random random = Random::seeded_for_tests(count);
  Engine engine(curve, "", Random::seeded_for_tests(2));
  Sample sample{std::vector<Bytes32>(count),
                std::vector<Bytes32>(count),
                {},
                random_records<Bytes32>(random, count),
                random_records<Bytes64>(random, count),
                Bytes(count * signature_size(curve)),
                std::make_unique<MessageList>(random, count)};
  Bytes hidden(count * fresh_hidden_key_size(curve));
  engine.keygen(sample.secrets, sample.keys, hidden);
  engine.sign(sample.secrets[1], sample.messages->all(), Prehash::no, sample.signatures);
  for (size_t i = 2; i < count; i += 5) sample.signatures[i * signature_size(curve) + i % 48] ^= 1;

  sample.points = sample.keys;
  for (size_t i = 2; i < count; i += 2) sample.points[i] = sample.keys[1];  // so that some signatures verify
  plant(sample.points, field_of<Bytes32>(known_answers("check", curve), 0), spacing);
  plant(sample.singles, field_of<Bytes32>(known_answers("decode", curve), 0), spacing);
  plant(sample.pairs, field_of<Bytes64>(known_answers("decode", curve), 0), spacing);
  return sample;
}

// An operation on the first records of a sample.
class Call {
 public:
  Call(const Sample& sample, size_t count, size_t size)
      : in(sample), statuses(count), bytes(count * size), count_(count) {}

  const Sample& in;
  std::vector<Status> statuses;
  Bytes bytes;

  template <class T>
  [[nodiscard]] std::span<const T> first(const std::vector<T>& records) const {
    return std::span(records).first(count_);
  }
  [[nodiscard]] ByteView signatures() const {
    return ByteView(in.signatures).first(in.signatures.size() / in.keys.size() * count_);
  }
  [[nodiscard]] Messages messages() const { return in.messages->first(count_); }
  std::span<Bytes32> out() { return as_writable_records<32>(bytes); }

  // Each record's status and, if that is `ok`, its output.
  [[nodiscard]] std::string result() const {
    std::string text;
    for (size_t i = 0; i < count_; ++i) {
      const size_t size = bytes.size() / count_;
      text += static_cast<char>(statuses[i]);
      if (statuses[i] == Status::ok) text.append(reinterpret_cast<const char*>(bytes.data()) + i * size, size);
    }
    return text;
  }

 private:
  size_t count_;
};

struct Operation {
  std::string name;
  size_t output_size;
  std::function<void(Engine&, Call&)> run;
  bool draws = false;  // whether its result depends on the batch's size, through the random bytes
};

std::vector<Operation> operations(Curve curve) {
  std::vector<Operation> all{
      {"decode 32", 32, [](Engine& e, Call& c) { e.decode(flatten(c.first(c.in.singles)), 32, c.out()); }},
      {"decode 64", 32, [](Engine& e, Call& c) { e.decode(flatten(c.first(c.in.pairs)), 64, c.out()); }},
      {"pubkey", 32, [](Engine& e, Call& c) { e.pubkey(c.first(c.in.secrets), c.out(), c.statuses); }},
      {"derive", 32, [](Engine& e, Call& c) { e.derive(c.in.secrets[0], c.first(c.in.points), c.out(), c.statuses); }},
      {"hash", 32, [](Engine& e, Call& c) { e.hash_to_curve(c.messages(), {}, c.out()); }},
      {"verify", 0,
       [](Engine& e, Call& c) {
         e.verify(c.first(c.in.points), c.signatures(), c.messages(), Prehash::no, c.statuses);
       }},
      {"verify, one key", 0,
       [](Engine& e, Call& c) {
         e.verify({&c.in.keys[1], 1}, c.signatures(), c.messages(), Prehash::no, c.statuses);
       }},
      {"sign", signature_size(curve),
       [](Engine& e, Call& c) { e.sign(c.in.secrets[0], c.messages(), Prehash::yes, c.bytes); }},
      {"encode", 64,
       [](Engine& e, Call& c) { e.encode(c.first(c.in.points), as_writable_records<64>(c.bytes), c.statuses); }, true},
      {"keygen", fresh_hidden_key_size(curve),
       [](Engine& e, Call& c) {
         std::vector<Bytes32> secrets(c.statuses.size());
         std::vector<Bytes32> keys(secrets.size());
         e.keygen(secrets, keys, c.bytes);
       },
       true}};
  if (curve != Curve::gls254) {
    all.push_back(
        {"decode bare", 32, [](Engine& e, Call& c) { e.decode_bare(flatten(c.first(c.in.singles)), 32, c.out()); }});
    all.push_back(
        {"encode bare", 32, [](Engine& e, Call& c) { e.encode_bare(c.first(c.in.points), c.out(), c.statuses); }});
  }
  return all;
}

std::string result_of(const TestKernel& kernel, Curve curve, const Operation& operation, const Sample& sample,
                      size_t count) {
  Engine engine = kernel.engine(curve);
  Call call(sample, count, operation.output_size);
  operation.run(engine, call);
  return call.result();
}

void compare(const TestKernel& kernel, Curve curve, const Operation& operation, const Sample& sample,
             const std::vector<size_t>& sizes) {
  const TestKernel portable = test_kernels(curve).front();
  const std::string whole = operation.draws ? "" : result_of(portable, curve, operation, sample, sizes.back());
  for (const size_t size : sizes) {
    CAPTURE(name(curve), kernel.name, operation.name, size);
    const std::string result = result_of(kernel, curve, operation, sample, size);
    const bool agrees = operation.draws ? result == result_of(portable, curve, operation, sample, size)
                                        : result.size() >= size && whole.starts_with(result);
    REQUIRE(agrees);
  }
}

std::vector<size_t> up_to(size_t largest) {
  std::vector<size_t> sizes(largest + 1);
  std::iota(sizes.begin(), sizes.end(), 0);
  return sizes;
}

// ed25519 has the same tables as curve25519, and reaches the rest of them.
TEST_CASE("kernels agree with each exceptional record in each lane") {
  const Curve curve = GENERATE(from_range(all_curves));
  const size_t count = 8 * (known_answers("check", curve).size() + 1);
  const Sample sample = make_sample(curve, count, 1);
  for (const TestKernel& kernel : test_kernels(curve)) {
    if (kernel.name == "portable") continue;
    for (const Operation& operation : operations(curve)) compare(kernel, curve, operation, sample, {count});
  }
}

TEST_CASE("kernels agree at the sizes where lanes, lookups and batches end") {
  const Curve curve = GENERATE(Curve::curve25519, Curve::curve1174, Curve::gls254);
  for (const TestKernel& kernel : test_kernels(curve)) {
    const size_t batch = std::max<size_t>(kernel.group(curve).batch, 64);
    const Sample sample = make_sample(curve, 2 * batch + 1, 7);
    for (const Operation& operation : operations(curve)) {
      compare(kernel, curve, operation, sample, {0, 1, 2, 3, 5, 7, 9, 33, batch + 1});
    }
    compare(kernel, curve, operations(curve).front(), sample, {batch - 1, batch, 2 * batch, 2 * batch + 1});
  }
}

// Emulation is too slow for every operation at every size; there the first stands for the rest.
TEST_CASE("kernels agree at every size to past two batches", "[.slow]") {
  const Curve curve = GENERATE(Curve::curve25519, Curve::curve1174, Curve::gls254);
  for (const TestKernel& kernel : test_kernels(curve)) {
    const size_t largest = 2 * kernel.group(curve).batch + 2;
    const Sample sample = make_sample(curve, largest, 7);
    for (const Operation& operation : operations(curve)) {
      if (!operation.draws) compare(kernel, curve, operation, sample, up_to(largest));
      if (kernel.is_emulated()) break;
    }
  }
}

}  // namespace
}  // namespace ellig::test
