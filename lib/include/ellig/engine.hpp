// Every operation on one suite, in batches.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "ellig/errors.hpp"
#include "ellig/random.hpp"
#include "ellig/records.hpp"
#include "ellig/suites.hpp"

namespace ellig {

class Host;
class StreamingHash;
enum class Operation : uint8_t;

// No call of an engine needs a deeper stack than this.
inline constexpr size_t engine_stack_size = size_t{4} << 20U;

struct KeyPairs {
  SecretKeys secrets;
  Keys keys;
  HiddenKeys hidden;
};

struct Inspection {
  Keys keys;  // as `decode` gives them
  std::vector<Traits> traits;
};

template <class PlainOrHidden>
struct Encapsulation {
  PlainOrHidden ciphertexts;
  SharedSecrets shared;
};

enum class Calls : bool { on_one_record, on_batches };

// What the layers above may add to an engine. Either member may be left empty.
struct EngineHooks {
  // Runs before a kernel's first result for each operation, and throws to prevent it.
  std::function<void(const Suite&, const Kernel&, Operation, Calls)> before_first_use = {};

  // Starts the hash of a long message. Without it, the kernel hashes messages of every length.
  std::unique_ptr<StreamingHash> (*start_long_hash)(Hash) = nullptr;
};

// An engine is cheap to make and serves one thread at a time. The program takes its engines from ellig/engines.hpp,
// which adds the check of each kernel.
//
// A batch may have any size; from about 2,000 records on, every kernel is at full speed. One record never affects
// another's result, and a record that has failed passes its status on to its result. Keys are taken in any encoding
// that the suite has. Asking for a size, an encoding or an operation that the suite lacks throws std::invalid_argument.
class Engine {
 public:
  // An empty `kernel` chooses the best. One that is unknown, or that this CPU lacks, is an InputError.
  explicit Engine(const Suite& suite, std::string_view kernel = {}, Random random = {}, EngineHooks hooks = {});

  // Runs batches of every size on this one kernel, so that a test knows which code ran.
  Engine(const Suite& suite, const Kernel& kernel, ByteSource random);

  Engine(Engine&& other) noexcept;
  Engine& operator=(Engine&& other) noexcept;
  ~Engine();

  [[nodiscard]] const Suite& suite() const;

  // The arithmetic that runs batches, such as "avx2", "avx2 (vpclmulqdq)" or "portable".
  [[nodiscard]] std::string_view kernel() const;

  // Keys

  // `hidden_size` is the suite's `generated`, by default, or its `encoded`. Only the second draws the key uniformly.
  KeyPairs keygen(size_t count, std::optional<size_t> hidden_size = {});
  Keys pubkey(const SecretKeys& secrets, Encoding encoding = Encoding::standard);

  // Returns `ok` for each valid public key, and the reason for any other.
  Statuses check(const Keys& keys);

  // As `check`, and refuses a KEM's key that has `too_many_zeros`.
  Statuses check_recipients(const Keys& keys);

  // Accepts any point of the curve. If the input's encoding has no sign, the even one is assumed.
  Keys convert(const Keys& keys, Encoding encoding);

  // The matching keys on exchange_suite(suite()), in the standard encoding.
  Keys exchange_keys(const Keys& keys);
  SecretKey exchange_secret(const SecretKey& secret);

  // Hiding

  HiddenKeys encode(const Keys& keys);
  Keys decode(const HiddenKeys& hidden, Encoding encoding = Encoding::standard);

  // As `decode`, for another party's keys: a string that is a point as it stands is `not_hidden`.
  Keys decode_peers(const HiddenKeys& hidden);

  HiddenKeys encode_bare(const Points& points);
  Points decode_bare(const HiddenKeys& hidden, Encoding encoding = Encoding::standard);

  // What an observer can compute from each string, and whether each part of `audit.plain_size` bytes passes for a key.
  Inspection inspect(const HiddenKeys& hidden);
  Statuses check_plain(ByteView parts);

  // Messages. An empty tag is an InputError, and so is a secret outside the curve's range, here and in `derive`.

  // The points have the sizes of keys.
  Points hash_to_curve(Messages messages, const Hashing& hashing = {}, Encoding encoding = Encoding::standard);
  Signatures sign(const SecretKey& secret, Messages messages, const Signing& signing);

  // `keys` holds one key for all, or one for each. A status is `ok`, `bad_signature`, or why the key is unusable.
  Statuses verify(const Keys& keys, const Signatures& signatures, Messages messages, const Signing& signing);

  // For tests: whether the one equation holds by which `verify` settles a long run of good signatures. There is a key
  // for each, in the standard encoding. The result is empty if the kernel has no such equation.
  std::optional<bool> verify_together(const Keys& keys, const Signatures& signatures, Messages messages,
                                      const Signing& signing);

  // A signature that `reveal` would not give back is a `bad_signature`. ECDSA's s comes back negated half the time.
  HiddenSignatures hide(const Signatures& signatures);
  Signatures reveal(const HiddenSignatures& hidden);

  // Key exchange

  SharedSecrets derive(const SecretKey& secret, const Keys& peers);

  // The suite's bare exchange. If that takes any point, `peers` is not checked, and a result of zeros is `low_order`.
  SharedSecrets derive_bare(const SecretKey& secret, const Keys& peers);

  // With a secret for each peer. One outside the curve's range is that record's `bad_secret`.
  SharedSecrets derive(const SecretKeys& secrets, const Keys& peers);
  SharedSecrets derive_bare(const SecretKeys& secrets, const Keys& peers);

  // Key encapsulation. A key must pass the modulus check, and a hybrid's point may be any bytes.

  Encapsulation<HiddenCiphertexts> encapsulate(const Keys& keys);
  Encapsulation<Ciphertexts> encapsulate_plain(const Keys& keys);

  // A wrong secret or a damaged ciphertext gives an unrelated result, and no fault. A single secret stays expanded for
  // the next call. Here and in `hide`, a plain ciphertext that is a public key is `not_ciphertext`.
  SharedSecrets decapsulate(const SecretKey& secret, const Ciphertexts& ciphertexts);
  SharedSecrets decapsulate(const SecretKey& secret, const HiddenCiphertexts& hidden);
  SharedSecrets decapsulate(const SecretKeys& secrets, const Ciphertexts& ciphertexts);
  SharedSecrets decapsulate(const SecretKeys& secrets, const HiddenCiphertexts& hidden);

  HiddenCiphertexts hide(const Ciphertexts& ciphertexts);
  Ciphertexts reveal(const HiddenCiphertexts& hidden);

  // FIPS 203's decapsulation key, on a suite that has an `expansion_size`.
  SecretBytes expand(const SecretKey& secret);

  // The capsules of a sealed file. A hybrid's is masked (see xwing.hpp); any other KEM's is a hidden ciphertext.
  Encapsulation<Capsules> make_capsules(const Keys& keys);
  SharedSecrets open_capsules(const SecretKey& secret, const Capsules& capsules);

 private:
  Host& host();

  class State;
  std::unique_ptr<State> state_;
};

}  // namespace ellig
