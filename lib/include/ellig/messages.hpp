// Messages to sign, verify or hash to a curve: held whole, or digested as they stream past.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "ellig/types.hpp"

namespace ellig {

// A batch of messages. If `digested`, each item is the result of the matching MessageDigest, not the message.
struct Messages {
  std::span<const ByteView> items;
  bool digested = false;
};

enum class Prehash : bool { no, yes };

constexpr Prehash default_prehash(Curve curve) { return is_25519(curve) ? Prehash::no : Prehash::yes; }

// The domain separation tag of hash-to-curve; without one, the curve's default. An empty tag is an InputError.
using DomainTag = std::optional<std::string_view>;

// Reduces one message of any size to the at most 64 bytes that stand for it.
class MessageDigest {
 public:
  static MessageDigest for_prehash(Curve curve);  // for sign and verify with Prehash::yes
  static MessageDigest for_hash_to_curve(Curve curve, DomainTag tag);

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
