// Batches of values. Keys, hidden keys and signatures are different types, so one cannot be passed for another.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "ellig/secret.hpp"
#include "ellig/types.hpp"

namespace ellig {

using Statuses = std::vector<Status>;

// Byte strings of one size, back to back, each with a status. They are wiped when they are given up.
class RecordList {
 public:
  RecordList() = default;

  // `count` records of zeros.
  explicit RecordList(size_t size, size_t count = 0, Encoding encoding = Encoding::standard)
      : size_(size), encoding_(encoding), bytes_(size * count), statuses_(count) {}

  // The whole records of `size` bytes in `bytes`.
  RecordList(ByteView bytes, size_t size, Encoding encoding = Encoding::standard)
      : RecordList(size, bytes.size() / size, encoding) {
    std::copy_n(bytes.begin(), bytes_.size(), bytes_.begin());
  }

  [[nodiscard]] size_t record_size() const { return size_; }  // in bytes
  [[nodiscard]] size_t count() const { return statuses_.size(); }
  [[nodiscard]] Encoding encoding() const { return encoding_; }  // of points

  [[nodiscard]] ByteView bytes() const { return bytes_; }
  std::span<uint8_t> bytes() { return bytes_; }
  ByteView operator[](size_t i) const { return {bytes_.data() + i * size_, size_}; }
  std::span<uint8_t> operator[](size_t i) { return {bytes_.data() + i * size_, size_}; }

  [[nodiscard]] std::span<const Status> statuses() const { return statuses_; }
  std::span<Status> statuses() { return statuses_; }

  void resize(size_t count) {
    bytes_.resize(size_ * count);
    statuses_.resize(count);
  }

  // Replaces the contents with `count` records of `size` bytes from `bytes`, reusing the memory.
  void assign(const uint8_t* bytes, size_t size, size_t count) {
    size_ = size;
    bytes_.resize(size * count);
    std::copy_n(bytes, bytes_.size(), bytes_.data());
    statuses_.assign(count, Status::ok);
  }

  // The record must have the size of the others.
  void push_back(ByteView record, Status status = Status::ok) {
    bytes_.insert(bytes_.end(), record.begin(), record.end());
    statuses_.push_back(status);
  }

 private:
  size_t size_ = 0;
  Encoding encoding_ = Encoding::standard;
  SecretBytes bytes_;
  Statuses statuses_;
};

enum class Kind : uint8_t {
  secret_key,
  public_key,
  point,
  hidden_key,
  signature,
  hidden_signature,
  shared_secret,
  ciphertext,
  hidden_ciphertext,
  capsule,
};

template <Kind kind>
struct Records : RecordList {
  using RecordList::RecordList;
  Records() = default;

  // Says what some bytes are.
  explicit Records(RecordList list) : RecordList(std::move(list)) {}
};

using SecretKeys = Records<Kind::secret_key>;
using Keys = Records<Kind::public_key>;
using Points = Records<Kind::point>;  // of any order
using HiddenKeys = Records<Kind::hidden_key>;
using Signatures = Records<Kind::signature>;
using HiddenSignatures = Records<Kind::hidden_signature>;
using SharedSecrets = Records<Kind::shared_secret>;
using Ciphertexts = Records<Kind::ciphertext>;  // of a KEM
using HiddenCiphertexts = Records<Kind::hidden_ciphertext>;
using Capsules = Records<Kind::capsule>;  // of a KEM, in a sealed file

// For a key of a symmetric cipher, or a curve's scalar. Any other size is a std::invalid_argument.
inline Secret<Bytes32> secret32(ByteView bytes) {
  Secret<Bytes32> secret;
  if (bytes.size() != secret.size()) throw std::invalid_argument("the secret must have 32 bytes");
  std::ranges::copy(bytes, secret.begin());
  return secret;
}

// An engine refuses one that does not have its suite's `secret_size`.
struct SecretKey : SecretBytes {
  SecretKey() = default;
  explicit SecretKey(size_t size) : SecretBytes(size) {}  // of zeros
  explicit SecretKey(ByteView bytes) : SecretBytes(bytes.begin(), bytes.end()) {}
};

}  // namespace ellig
