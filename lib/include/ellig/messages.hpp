// Messages that are too long to hold, digested as they stream past.
#pragma once

#include <memory>

#include "ellig/suite.hpp"

namespace ellig {

// Reduces one message of any size to the at most 64 bytes that stand for it.
class MessageDigest {
 public:
  static MessageDigest for_prehash(const Suite& suite);  // for sign and verify with Prehash::yes
  static MessageDigest for_hash_to_curve(const Suite& suite, const Hashing& hashing);

  MessageDigest(MessageDigest&& other) noexcept;
  MessageDigest& operator=(MessageDigest&& other) noexcept;
  ~MessageDigest();

  void update(ByteView bytes);

  // Call once. The view lasts as long as this object.
  ByteView finish();

 private:
  struct State;
  explicit MessageDigest(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace ellig
