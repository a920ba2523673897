// Whom a file is sealed to. A recipient makes a capsule, which looks random, and a key; the matching identity gets that
// key back from the capsule. Nothing else knows what kinds there are.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "ellig/engines.hpp"

namespace ellig {

enum class SealVersion : uint8_t { one = 1, two = 2 };

// The engines and the randomness of one thread, which are worth keeping from one file to the next.
class SealContext {
 public:
  // The arguments are those of Engines.
  explicit SealContext(
      std::string_view kernel = {}, const std::function<Random()>& make_random = [] { return Random(); });

  Engine& engine(const Suite& suite) { return engines_[suite]; }
  Random& random() { return random_; }

  // Makes a key pair that nobody has had before: gives its secret, and writes its hidden key.
  SecretKey fresh_pair(const Suite& suite, std::span<uint8_t> hidden);

 private:
  Engines engines_;
  Random random_;

  // Pairs cost far less in batches. These double in size, so that one file for one recipient wastes none.
  struct Stock {
    KeyPairs pairs;
    size_t used = 0;
  };
  std::map<const Suite*, Stock> stocks_;
};

// What an attacker would have to break. A quantum computer breaks the first.
enum class Hardness : uint8_t { curve, lattice, passphrase };

struct CapsuleShape {
  size_t size;  // a multiple of 32
  Hardness hardness = Hardness::curve;
  bool has_version_1 = false;
  bool comes_first = false;  // it is too costly to try at every offset
};

// Threads may share recipients and identities.
class Recipient {
 public:
  virtual ~Recipient() = default;

  [[nodiscard]] virtual CapsuleShape shape() const = 0;

  // Two recipients with the same fingerprint are one.
  [[nodiscard]] virtual std::string fingerprint() const = 0;

  [[nodiscard]] bool is_post_quantum() const { return shape().hardness != Hardness::curve; }

  // Fills `capsule` afresh, and gives its key.
  virtual Secret<Bytes32> encapsulate(SealVersion version, std::span<uint8_t> capsule, SealContext& context) const = 0;
};

class Identity {
 public:
  virtual ~Identity() = default;

  [[nodiscard]] virtual CapsuleShape shape() const = 0;

  // The key of each capsule, unless its status says that it has none. A capsule for someone else gives a wrong key.
  virtual SharedSecrets decapsulate(SealVersion version, const RecordList& capsules, SealContext& context) const = 0;
};

// What is no public key, a KEM's key with too many zeros, a secret outside the curve's range, and an empty passphrase
// are each an InputError.

std::unique_ptr<Recipient> key_recipient(const Suite& suite, ByteView key, Encoding encoding, SealContext& context);
std::unique_ptr<Identity> key_identity(const Suite& suite, const SecretKey& secret, SealContext& context);

// Each capsule takes Argon2id's 256 MiB, so threads take turns.
std::unique_ptr<Recipient> passphrase_recipient(std::string_view passphrase);

// The passphrase as it is given, and then in each of Unicode's normal forms that differs.
std::vector<std::unique_ptr<Identity>> passphrase_identities(std::string_view passphrase);

}  // namespace ellig
