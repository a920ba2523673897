// Every kernel against the answers of the Python model.
#include "lib/engine/known_answers.hpp"

#include <algorithm>

#include "support/kernels.hpp"

namespace ellig::test {
namespace {

std::string status_name(Status status) {
  constexpr std::array names{"ok",          "not_canonical",    "not_on_curve", "identity",     "low_order",
                             "mixed_order", "no_bare_encoding", "bad_secret",   "bad_signature"};
  return names.at(static_cast<size_t>(status));
}

void check_decoding(Engine& engine, const std::string& operation, size_t size) {
  auto cases = known_answers(operation, engine.curve());
  std::erase_if(cases, [&](const Fields& fields) { return fields[0].size() != 2 * size; });
  Bytes hidden;
  for (const Fields& fields : cases) std::ranges::copy(unhex(fields[0]), std::back_inserter(hidden));
  std::vector<Bytes32> points(cases.size());
  operation == "decode" ? engine.decode(hidden, size, points) : engine.decode_bare(hidden, size, points);
  for (size_t i = 0; i < cases.size(); ++i) {
    CAPTURE(operation, cases[i][0]);
    CHECK(hex_of(points[i]) == cases[i][1]);
  }
}

void check_key_faults(Engine& engine) {
  const auto cases = known_answers("check", engine.curve());
  const auto keys = field_of<Bytes32>(cases, 0);
  std::vector<Status> checked(keys.size());
  std::vector<Status> encoded(keys.size());
  std::vector<Status> derived(keys.size());
  std::vector<Bytes64> hidden(keys.size());
  std::vector<Bytes32> results(keys.size());
  engine.check_keys(keys, checked);
  engine.derive({7}, keys, results, derived);
  engine.encode(keys, hidden, encoded);
  engine.decode(flatten(hidden), 64, results);
  for (size_t i = 0; i < cases.size(); ++i) {
    CAPTURE(cases[i][0]);
    for (const Status status : {checked[i], encoded[i], derived[i]}) CHECK(status_name(status) == cases[i][1]);
    if (checked[i] == Status::ok) CHECK(results[i] == keys[i]);
  }
}

void check_bare_encoding(Engine& engine) {
  const auto cases = known_answers("encode_bare", engine.curve());
  const auto points = field_of<Coordinates>(cases, 0);
  std::vector<Bytes32> hidden(points.size());
  std::vector<Coordinates> decoded(points.size());
  std::vector<Status> statuses(points.size());
  engine.encode_bare(points, hidden, statuses);
  engine.decode_bare(flatten(hidden), 32, decoded);
  for (size_t i = 0; i < cases.size(); ++i) {
    CAPTURE(cases[i][0]);
    hidden[i][31] &= static_cast<uint8_t>(~padding_bits(engine.curve())[31]);
    CHECK((statuses[i] == Status::ok ? hex_of(hidden[i]) : status_name(statuses[i])) == cases[i][1]);
    if (statuses[i] == Status::ok) CHECK(hex_of(decoded[i].x) + hex_of(decoded[i].y) == cases[i][0]);
  }
}

// From 32 bytes the verdicts are the same, though on curve25519 they come by another road.
void check_compressed_bare_encoding(Engine& engine) {
  const auto cases = known_answers("check", engine.curve());
  const auto points = field_of<Bytes32>(cases, 0);
  std::vector<Bytes32> hidden(points.size());
  std::vector<Bytes32> decoded(points.size());
  std::vector<Coordinates> coordinates(points.size());
  std::vector<Status> statuses(points.size());
  std::vector<Status> expected(points.size());
  engine.encode_bare(points, hidden, statuses);
  engine.decode_bare(flatten(hidden), 32, decoded);
  engine.to_coordinates(points, coordinates, expected);
  for (size_t i = 0; i < cases.size(); ++i) {
    CAPTURE(cases[i][0]);
    CHECK((expected[i] != Status::ok) == cases[i][1].starts_with("not_"));
    if (expected[i] == Status::ok) engine.encode_bare({&coordinates[i], 1}, {&hidden[i], 1}, {&expected[i], 1});
    CHECK(statuses[i] == expected[i]);
    if (statuses[i] == Status::ok) CHECK(decoded[i] == points[i]);
  }
}

void check_public_keys(Engine& engine) {
  const auto cases = known_answers("pubkey", engine.curve());
  std::vector<Bytes32> keys(cases.size());
  std::vector<Status> statuses(cases.size());
  engine.pubkey(field_of<Bytes32>(cases, 0), keys, statuses);
  CHECK(keys == field_of<Bytes32>(cases, 1));
  CHECK(statuses == std::vector(cases.size(), Status::ok));
}

void check_exchange(Engine& engine) {
  for (const Fields& fields : known_answers("derive", engine.curve())) {
    std::array<Bytes32, 1> shared{};
    std::array<Status, 1> status{};
    engine.derive(unhex32(fields[0]), std::vector(1, unhex32(fields[1])), shared, status);
    CHECK(status[0] == Status::ok);
    CHECK(hex_of(shared[0]) == fields[2]);
  }
}

void check_signatures(Engine& engine, Prehash prehash) {
  for (const Fields& fields : known_answers(prehash == Prehash::yes ? "sign_prehashed" : "sign", engine.curve())) {
    Bytes signature(48);
    engine.sign(unhex32(fields[0]), MessageList({unhex(fields[1])}).all(), prehash, signature);
    CHECK(hex_of(signature) == fields[2]);
  }
}

void check_hashes(Engine& engine) {
  for (const Fields& fields : known_answers("hash", engine.curve())) {
    const Bytes tag_bytes = unhex(fields[0]);
    const std::string text(tag_bytes.begin(), tag_bytes.end());
    const DomainTag tag = text.empty() ? DomainTag() : DomainTag(text);
    const MessageList message({unhex(fields[1])});
    std::array<Bytes32, 1> point{};
    engine.hash_to_curve(message.all(), tag, point);
    CHECK(hex_of(point[0]) == fields[2]);

    auto stream = MessageDigest::for_hash_to_curve(engine.curve(), tag);
    for (const uint8_t byte : message[0]) stream.update({&byte, 1});
    point = {};
    engine.hash_to_curve({std::array{stream.finish()}, true}, tag, point);
    CHECK(hex_of(point[0]) == fields[2]);
  }
}

void check_revealing(Engine& engine) {
  for (const Fields& fields : known_answers("reveal", engine.curve())) {
    Bytes signature(signature_size(engine.curve()));
    engine.reveal_signatures(unhex(fields[0]), signature);
    CHECK(hex_of(signature) == fields[1]);
  }
}

TEST_CASE("every kernel gives the model's answers") {
  const Curve curve = GENERATE(from_range(all_curves));
  for (const TestKernel& kernel : test_kernels(curve)) {
    CAPTURE(name(curve), kernel.name);
    Engine engine = kernel.engine(curve);
    REQUIRE(engine.kernel() == kernel.name);
    for (const size_t size : {32U, 64U}) {
      check_decoding(engine, "decode", size);
      if (curve != Curve::gls254) check_decoding(engine, "decode_bare", size);
    }
    check_key_faults(engine);
    check_public_keys(engine);
    check_exchange(engine);
    check_hashes(engine);
    check_revealing(engine);
    if (curve != Curve::gls254) {
      check_bare_encoding(engine);
      check_compressed_bare_encoding(engine);
    }
    if (!is_25519(curve)) {
      check_signatures(engine, Prehash::no);
      check_signatures(engine, Prehash::yes);
    }
  }
}

}  // namespace
}  // namespace ellig::test
