// Published vectors, from the folder ../shared/vectors/public if it is there.
#include <algorithm>
#include <fstream>
#include <map>

#include "support/catch.hpp"
#include "support/kernels.hpp"
#include "support/records.hpp"

namespace ellig::test {
namespace {

using Members = std::map<std::string, std::string>;

std::ifstream open_vectors(const std::string& name) {
  std::ifstream file(ELLIG_SOURCE_DIR "/../shared/vectors/public/" + name);
  if (!file) WARN("skipped: " << name << " is not there");
  return file;
}

// These files have one member on each line. Gives the latest string members at each one named `last`, where a member
// of the object "P" is named "Px" or "Py".
std::vector<Members> read_json(std::ifstream file, const std::string& last) {
  std::vector<Members> cases;
  Members members;
  std::string object;
  for (std::string line; std::getline(file, line);) {
    const size_t colon = line.find("\": ");
    if (colon == std::string::npos) continue;
    const std::string key = line.substr(line.find('"') + 1, colon - line.find('"') - 1);
    if (line.ends_with('{')) object = key;
    if (line[colon + 3] != '"') continue;
    members[key == "x" || key == "y" ? object + key : key] = line.substr(colon + 4, line.rfind('"') - colon - 4);
    if (key == last) cases.push_back(members);
  }
  CHECK((!file.is_open() || !cases.empty()));
  return cases;
}

// Monocypher's files have a field on each line, ended by a colon.
std::vector<Fields> read_monocypher(std::ifstream file, size_t fields) {
  std::vector<Fields> cases;
  for (std::string line; std::getline(file, line);) {
    if (!line.ends_with(':') || line.starts_with('#')) continue;
    if (cases.empty() || cases.back().size() == fields) cases.emplace_back();
    cases.back().push_back(line.substr(0, line.size() - 1));
  }
  CHECK((!file.is_open() || !cases.empty()));
  return cases;
}

std::string big_endian(Bytes32 number) {
  std::ranges::reverse(number);
  return "0x" + hex_of(number);
}

TEST_CASE("RFC 9380's vectors") {
  const Curve curve = GENERATE(Curve::curve25519, Curve::ed25519);
  auto cases = read_json(
      open_vectors(curve == Curve::ed25519 ? "rfc9380-edwards25519-ro.json" : "rfc9380-curve25519-ro.json"), "msg");
  for (const TestKernel& kernel : test_kernels(curve)) {
    for (Members& each : cases) {
      std::array<Coordinates, 1> point{};
      kernel.engine(curve).hash_to_curve({std::vector{bytes_of(each["msg"])}}, each["dst"], point);
      CHECK(big_endian(point[0].x) == each["Px"]);
      CHECK(big_endian(point[0].y) == each["Py"]);
    }
  }
}

TEST_CASE("Wycheproof's X25519 vectors") {
  auto cases = read_json(open_vectors("wycheproof-x25519.json"), "result");
  for (const TestKernel& kernel : test_kernels(Curve::curve25519)) {
    Engine engine = kernel.engine(Curve::curve25519);
    for (Members& each : cases) {
      std::array<Bytes32, 1> shared{};
      std::array<Status, 1> status{};
      engine.derive_bare(unhex32(each["private"]), std::vector(1, unhex32(each["public"])), shared, status);
      CHECK(hex_of(shared[0]) == each["shared"]);
      CHECK(status[0] == (shared[0] == Bytes32{} ? Status::low_order : Status::ok));
    }
  }
}

// A signature of another length never reaches the library.
TEST_CASE("Wycheproof's Ed25519 vectors") {
  auto cases = read_json(open_vectors("wycheproof-ed25519.json"), "result");
  for (const TestKernel& kernel : test_kernels(Curve::ed25519)) {
    Engine engine = kernel.engine(Curve::ed25519);
    for (Members& each : cases) {
      std::array status{Status::bad_signature};
      if (each["sig"].size() == 128) {
        engine.verify(std::vector(1, unhex32(each["pk"])), unhex(each["sig"]), MessageList({unhex(each["msg"])}).all(),
                      Prehash::no, status);
      }
      CHECK((status[0] == Status::ok) == (each["result"] == "valid"));
    }
  }
}

TEST_CASE("Monocypher's Elligator vectors") {
  const auto maps = read_monocypher(open_vectors("monocypher-elligator-map.txt"), 2);
  const auto inverses = read_monocypher(open_vectors("monocypher-elligator-inverse.txt"), 4);
  for (const TestKernel& kernel : test_kernels(Curve::curve25519)) {
    std::array<Bytes32, 1> out{};
    for (const Fields& fields : maps) {
      kernel.engine(Curve::curve25519).decode_bare(unhex(fields[0]), 32, out);
      CHECK(hex_of(out[0]) == fields[1]);
    }
    for (const Fields& fields : inverses) {  // the low bit of its tweak is our sign
      const Bytes point = unhex(fields[0]);
      const auto choice = static_cast<uint8_t>((unhex(fields[1])[0] & 1) << 3);
      uint8_t status = 0;
      kernel.group(Curve::curve25519)
          .encode_bare({{point.data(), 1, 32, 32}, Spelling::u}, {&choice, 1, 1, 1}, {out[0].data(), 1, 32, 32},
                       {&status, 1, 1, 1});
      REQUIRE((status == 0) == (fields[2] == "00"));
      out[0][31] |= static_cast<uint8_t>(unhex(fields[1])[0] & 0xc0);
      if (status == 0) CHECK(hex_of(out[0]) == fields[3]);
    }
  }
}

}  // namespace
}  // namespace ellig::test
