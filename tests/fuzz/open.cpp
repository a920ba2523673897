// Opens whatever the fuzzer makes, in three ways, since by itself it could never get past a tag.
#include <sodium.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "ellig/engine.hpp"
#include "ellig/seal.hpp"

namespace {

using namespace ellig;
using Bytes = std::vector<uint8_t>;

const Bytes32 secret{8};  // in range on every curve

void require(bool holds) {
  if (!holds) std::abort();
}

Bytes32 public_key(Curve curve) {
  Bytes32 key{};
  Status status{};
  Engine(curve).pubkey({&secret, 1}, {&key, 1}, {&status, 1});
  return key;
}

struct Result {
  Bytes data;
  bool complete = false;
};

Result open_file(Curve curve, ByteView file) {
  const ByteView header = file.first(std::min(file.size(), sealed_header_size(curve)));
  const auto opener = Opener::from_header(curve, secret, header);
  if (!opener) return {};
  Bytes data(file.size() - header.size());
  const Opened opened = opener->open({}, file.subspan(header.size()), data);
  data.resize(opened.data_size);
  return {data, opened.complete};
}

void open_as_it_is(Curve curve, ByteView input) {
  const Result result = open_file(curve, input);
  require(!result.complete && result.data.empty());
}

// The input is a list of numbers: the size of the data, the size to which the file is cut or grown, and bits to flip.
void open_after_damage(Curve curve, Padding padding, ByteView input) {
  std::vector<size_t> numbers;
  for (const auto& digits : as_records<3>(input)) {
    numbers.push_back(digits[0] | size_t{digits[1]} << 8 | size_t{digits[2]} << 16);
  }
  if (numbers.empty()) return;

  Bytes data(numbers[0] % (3 * chunk_capacity));
  Random::seeded_for_tests(0).fill(data);
  const Sealer sealer(curve, public_key(curve), {}, Random::seeded_for_tests(numbers[0]));
  Bytes file(sealer.header().begin(), sealer.header().end());
  file.resize(file.size() + sealed_body_size(curve, data.size(), padding));
  sealer.seal({}, data, std::span(file).subspan(sealer.header().size()));

  Bytes damaged = file;
  if (numbers.size() > 1 && numbers[1] > 0) damaged.resize(1 + numbers[1] % (4 * sealed_chunk_size));
  for (size_t i = 2; i < numbers.size(); ++i)
    damaged[numbers[i] / 8 % damaged.size()] ^= static_cast<uint8_t>(1 << numbers[i] % 8);

  const Result result = open_file(curve, damaged);
  require(result.complete == (damaged == file));
  require(result.complete ? result.data.size() == data.size() : result.data.size() <= data.size());
  require(std::equal(result.data.begin(), result.data.end(), data.begin()));
}

// HKDF-SHA-256 by way of libsodium, as a sender with a program of their own would compute it.
Bytes32 file_key(Curve curve, ByteView header) {
  const auto hmac = [](ByteView key, ByteView message) {
    crypto_auth_hmacsha256_state state;
    Bytes32 tag{};
    crypto_auth_hmacsha256_init(&state, key.data(), key.size());
    crypto_auth_hmacsha256_update(&state, message.data(), message.size());
    crypto_auth_hmacsha256_final(&state, tag.data());
    return tag;
  };
  Engine engine(curve);
  Bytes32 sender{};
  Bytes32 shared{};
  Status status{};
  engine.decode(header, header.size(), {&sender, 1});
  engine.derive(secret, {&sender, 1}, {&shared, 1}, {&status, 1});
  Bytes salt(header.begin(), header.end());
  for (const uint8_t byte : public_key(curve)) salt.push_back(byte);
  return hmac(hmac(salt, shared), bytes_of("ellig seal v1 " + std::string(name(curve)) + "\x01"));
}

// The input is what a hostile sender puts inside an authentic chunk, count and all.
void open_authentic(ByteView input) {
  constexpr Curve curve = Curve::gls254;
  const ByteView plain = input.first(std::min(input.size(), sealed_chunk_size - chunk_tag_size));
  const Bytes64 header{2};
  static const Bytes32 key = file_key(curve, header);
  const std::array<uint8_t, 12> nonce{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
  Bytes file(header.begin(), header.end());
  file.resize(header.size() + plain.size() + chunk_tag_size);
  crypto_aead_chacha20poly1305_ietf_encrypt(&file[header.size()], nullptr, plain.data(), plain.size(), nullptr, 0,
                                            nullptr, nonce.data(), key.data());

  const Result result = open_file(curve, file);
  const size_t count = plain.size() < chunk_count_size ? 0 : plain[plain.size() - 2] | size_t{plain.back()} << 8;
  require(result.complete == (count + chunk_count_size <= plain.size()));
  require(result.data.size() == (result.complete ? count : 0));
  require(std::equal(result.data.begin(), result.data.end(), plain.begin()));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  const unsigned choice = data[0];
  const ByteView input(data + 1, size - 1);
  const Curve curve = all_curves.at(choice % 4);
  switch (choice / 4 % 4) {
    case 0: open_as_it_is(curve, input); break;
    case 1: open_after_damage(curve, Padding::none, input); break;
    case 2: open_after_damage(curve, Padding::padme, input); break;
    default: open_authentic(input);
  }
  return 0;
}
