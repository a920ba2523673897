// Every operation on one curve, in batches: spans in, spans out, and a status for each record.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "ellig/messages.hpp"
#include "ellig/random.hpp"
#include "ellig/traits.hpp"
#include "ellig/types.hpp"

namespace ellig {

struct Kernel;
class Workshop;

// An engine is cheap to make and serves one thread at a time. A batch may have any size; from about 2,000 records
// on, every kernel is at full speed. Spans whose sizes disagree are a std::invalid_argument, as is an operation that
// the curve lacks. Outputs must not overlap inputs. One record never affects another's result.
class Engine {
 public:
  // An empty `kernel` chooses the best. One that is unknown, or that this CPU lacks, is an InputError.
  explicit Engine(Curve curve, std::string_view kernel = {}, Random random = {});
  Engine(Curve curve, const Kernel& kernel, Random random);  // for the tests, which have kernels of their own
  Engine(Engine&& other) noexcept;
  Engine& operator=(Engine&& other) noexcept;
  ~Engine();

  [[nodiscard]] Curve curve() const;

  // The arithmetic that runs this curve's batches, such as "avx2", "avx2 (vpclmulqdq)" or "portable".
  [[nodiscard]] std::string_view kernel() const;

  // Keys. A curve25519 secret is clamped wherever it is used.

  // `hidden` takes fresh_hidden_key_size(curve) bytes for each key.
  void keygen(std::span<Bytes32> secrets, std::span<Bytes32> keys, std::span<uint8_t> hidden);
  void pubkey(std::span<const Bytes32> secrets, std::span<Bytes32> keys, std::span<Status> statuses);

  // Says why each is no public key, if it is none.
  void check_keys(std::span<const Bytes32> keys, std::span<Status> statuses);

  // Hiding. `hidden` holds strings of `size` bytes, 32 or 64, back to back. gls254 has no bare forms.

  void encode(std::span<const Bytes32> keys, std::span<Bytes64> hidden, std::span<Status> statuses);
  void encode_bare(std::span<const Bytes32> points, std::span<Bytes32> hidden, std::span<Status> statuses);
  void decode(ByteView hidden, size_t size, std::span<Bytes32> keys);
  void decode_bare(ByteView hidden, size_t size, std::span<Bytes32> points);

  void inspect(ByteView hidden, size_t size, std::span<Traits> traits);

  // Coordinates, on the prime curves. A curve25519 encoding has no v: `to_coordinates` gives the even one and
  // `from_coordinates` drops it, so the operations whose point has a definite v take or give coordinates themselves.

  void to_coordinates(std::span<const Bytes32> points, std::span<Coordinates> out, std::span<Status> statuses);
  void from_coordinates(std::span<const Coordinates> points, std::span<Bytes32> out, std::span<Status> statuses);
  void encode_bare(std::span<const Coordinates> points, std::span<Bytes32> hidden, std::span<Status> statuses);
  void decode_bare(ByteView hidden, size_t size, std::span<Coordinates> points);
  void hash_to_curve(Messages messages, DomainTag tag, std::span<Coordinates> points);

  // Hash to curve.

  void hash_to_curve(Messages messages, DomainTag tag, std::span<Bytes32> points);

  // Signatures lie back to back, signature_size(curve) or hidden_signature_size(curve) bytes each.

  // A secret outside the curve's range is an InputError, here and in `derive`.
  void sign(const Bytes32& secret, Messages messages, Prehash prehash, std::span<uint8_t> signatures);

  // `keys` holds one key for all, or one for each. A status is `ok`, `bad_signature`, or why the key is unusable.
  // Ed25519 verification, as in libsodium, accepts a key of mixed order.
  void verify(std::span<const Bytes32> keys, ByteView signatures, Messages messages, Prehash prehash,
              std::span<Status> statuses);

  // Takes the output of `sign`; anything malformed is an InputError.
  void hide_signatures(ByteView signatures, std::span<uint8_t> hidden);
  void reveal_signatures(ByteView hidden, std::span<uint8_t> signatures);

  // Key exchange.

  void derive(const Bytes32& secret, std::span<const Bytes32> peers, std::span<Bytes32> shared,
              std::span<Status> statuses);

  // RFC 7748 exactly, on curve25519 only: any peer is accepted, and an all-zero result is `low_order`.
  void derive_bare(const Bytes32& secret, std::span<const Bytes32> peers, std::span<Bytes32> shared,
                   std::span<Status> statuses);

 private:
  std::unique_ptr<Workshop> shop_;
};

// The curve25519 keys that match ed25519 ones. The public key must be valid.
Bytes32 curve25519_public_from_ed25519(const Bytes32& key);
void curve25519_secret_from_ed25519(const Bytes32& seed, Bytes32& secret);

}  // namespace ellig
