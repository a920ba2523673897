// The engine's key encapsulation.
#include "ellig/engine.hpp"
#include "engine/columns.hpp"

namespace ellig {
namespace {

ColumnOut whole(std::span<uint8_t> bytes) { return {bytes.data(), 1, bytes.size(), bytes.size()}; }

// Runs work(the KEM's operations) on secrets.
template <class Work>
void with_kem(Host& host, Operation operation, size_t count, const Work& work) {
  host.with_secrets(operation, count, [&](const Operations& operations) { work(required(operations.kem)); });
}

void require_secret(const Host& host, const SecretKey& secret) {
  require(secret.size() == host.suite.secret_size, "the secret key has the wrong size");
}

const SecretBytes& expanded(Host& host, Operation purpose, const SecretKey& secret) {
  require_secret(host, secret);
  auto& kept = host.kept;
  // That a caller uses the same key again is no secret.
  if (kept.secret.empty() || declassify(sodium_memcmp(kept.secret.data(), secret.data(), secret.size())) != 0) {
    with_kem(host, purpose, 1, [&](const Operations::Kem& kem) {
      kept.expanded.resize(kem.expanded_size);
      kem.expand(host, repeated(secret, 1), whole(kept.expanded));
    });
    kept.secret = secret;
  }
  return kept.expanded;
}

// The size of a ciphertext tells the kernel whether to hide it.
template <class PlainOrHidden>
Encapsulation<PlainOrHidden> encapsulate_as(Host& host, Operation operation, const Keys& keys, size_t size) {
  require_size(keys, host.suite.keys.standard);
  auto ciphertexts = made_of<PlainOrHidden>(keys, size);
  SharedSecrets shared(required(host.suite.kem).shared_size, keys.count());
  with_kem(host, operation, keys.count(), [&](const Operations::Kem& kem) {
    RecordList randomness(kem.randomness_size, keys.count());
    host.random(randomness.bytes());
    kem.encapsulate(host, in(keys), in(randomness), out(ciphertexts), out(shared), out(ciphertexts.statuses()));
  });
  declassify_statuses(ciphertexts.statuses());
  std::ranges::copy(ciphertexts.statuses(), shared.statuses().begin());
  return {std::move(ciphertexts), std::move(shared)};
}

SharedSecrets results_for(const Host& host, const Ciphertexts& ciphertexts) {
  const Kem& kem = required(host.suite.kem);
  require_size(ciphertexts, kem.ciphertext_size);
  return made_of<SharedSecrets>(ciphertexts, kem.shared_size);
}

SharedSecrets decapsulate_any(Host& host, const SecretKey& secret, const Ciphertexts& ciphertexts) {
  SharedSecrets shared = results_for(host, ciphertexts);
  const ColumnIn each = repeated(expanded(host, Operation::decapsulate, secret), shared.count());
  with_kem(host, Operation::decapsulate, shared.count(),
           [&](const Operations::Kem& kem) { kem.decapsulate(host, each, in(ciphertexts), out(shared)); });
  return shared;
}

// If both a secret and its ciphertext have failed, the secret's status is reported.
SharedSecrets decapsulate_any(Host& host, const SecretKeys& secrets, const Ciphertexts& ciphertexts) {
  SharedSecrets shared = results_for(host, ciphertexts);
  require_size(secrets, host.suite.secret_size);
  require(secrets.count() == shared.count(), "the batches disagree in size");
  for (size_t i = 0; i < shared.count(); ++i) {
    if (secrets.statuses()[i] != Status::ok) shared.statuses()[i] = secrets.statuses()[i];
  }
  with_kem(host, Operation::decapsulate_pairs, shared.count(), [&](const Operations::Kem& kem) {
    constexpr size_t at_once = 16;  // expanded keys are long
    RecordList room(kem.expanded_size, std::min(at_once, shared.count()));
    const auto step = [&](ColumnIn some_secrets, ColumnIn some_ciphertexts, ColumnOut results) {
      const ColumnOut each = out(room).rows(0, results.count);
      kem.expand(host, some_secrets, each);
      kem.decapsulate(host, each, some_ciphertexts, results);
    };
    in_batches<at_once>(step, in(secrets), in(ciphertexts), out(shared));
  });
  return shared;
}

// Also refuses a public key given as a ciphertext. Hidden ciphertexts skip this check, because every string is one.
template <class OneOrMany>
SharedSecrets decapsulate_plain(Host& host, const OneOrMany& secrets, const Ciphertexts& ciphertexts) {
  SharedSecrets shared = decapsulate_any(host, secrets, ciphertexts);
  required(host.on(Operation::refuse_keys, shared.count()).kem).refuse_keys(in(ciphertexts), out(shared.statuses()));
  return declassified(std::move(shared));
}

}  // namespace

Statuses Engine::check_recipients(const Keys& keys) {
  Statuses statuses = check(keys);
  if (const auto& kem = host().on(Operation::refuse_zeros, keys.count()).kem)
    kem->refuse_zeros(in(keys), out(statuses));
  declassify_statuses(statuses);
  return statuses;
}

Encapsulation<Ciphertexts> Engine::encapsulate_plain(const Keys& keys) {
  return encapsulate_as<Ciphertexts>(host(), Operation::encapsulate_plain, keys, required(suite().kem).ciphertext_size);
}

Encapsulation<HiddenCiphertexts> Engine::encapsulate(const Keys& keys) {
  const size_t size = required(suite().kem).hidden_ciphertext_size;
  return encapsulate_as<HiddenCiphertexts>(host(), Operation::encapsulate, keys, size);
}

SharedSecrets Engine::decapsulate(const SecretKey& secret, const Ciphertexts& ciphertexts) {
  return decapsulate_plain(host(), secret, ciphertexts);
}

SharedSecrets Engine::decapsulate(const SecretKey& secret, const HiddenCiphertexts& hidden) {
  return decapsulate_any(host(), secret, reveal(hidden));
}

SharedSecrets Engine::decapsulate(const SecretKeys& secrets, const Ciphertexts& ciphertexts) {
  return decapsulate_plain(host(), secrets, ciphertexts);
}

SharedSecrets Engine::decapsulate(const SecretKeys& secrets, const HiddenCiphertexts& hidden) {
  return decapsulate_any(host(), secrets, reveal(hidden));
}

HiddenCiphertexts Engine::hide(const Ciphertexts& ciphertexts) {
  require_size(ciphertexts, required(suite().kem).ciphertext_size);
  auto hidden = made_of<HiddenCiphertexts>(ciphertexts, suite().kem->hidden_ciphertext_size);
  with_kem(host(), Operation::hide, hidden.count(),
           [&](const Operations::Kem& kem) { kem.hide(host(), in(ciphertexts), out(hidden), out(hidden.statuses())); });
  return declassified(std::move(hidden));
}

// The stack is wiped, because a protocol may have sent the hidden ciphertext under a mask, which makes it a secret.
Ciphertexts Engine::reveal(const HiddenCiphertexts& hidden) {
  require_size(hidden, required(suite().kem).hidden_ciphertext_size);
  auto ciphertexts = made_of<Ciphertexts>(hidden, suite().kem->ciphertext_size);
  with_kem(host(), Operation::reveal, hidden.count(),
           [&](const Operations::Kem& kem) { kem.reveal(host(), in(hidden), out(ciphertexts)); });
  return ciphertexts;
}

SecretBytes Engine::expand(const SecretKey& secret) {
  const size_t size = required(suite().kem).expansion_size;
  require(size > 0, "this suite's keys have no expansion");
  const ByteView standard_part = ByteView(expanded(host(), Operation::expand, secret)).first(size);
  return {standard_part.begin(), standard_part.end()};
}

Encapsulation<Capsules> Engine::make_capsules(const Keys& keys) {
  const Kem& sizes = required(suite().kem);
  if (!sizes.hybrid) {
    auto [hidden, shared] = encapsulate(keys);
    return {Capsules(std::move(hidden)), std::move(shared)};
  }
  require_size(keys, suite().keys.standard);
  Capsules capsules(sizes.capsule_size, keys.count());
  auto shared = made_of<SharedSecrets>(keys, sizes.shared_size);
  with_kem(host(), Operation::make_capsules, keys.count(), [&](const Operations::Kem& kem) {
    required(kem.capsules).make(host(), in(keys), out(capsules), out(shared), out(shared.statuses()));
  });
  declassify_statuses(shared.statuses());
  std::ranges::copy(shared.statuses(), capsules.statuses().begin());
  return {std::move(capsules), std::move(shared)};
}

SharedSecrets Engine::open_capsules(const SecretKey& secret, const Capsules& capsules) {
  const Kem& sizes = required(suite().kem);
  if (!sizes.hybrid) return decapsulate(secret, HiddenCiphertexts(capsules));
  require_size(capsules, sizes.capsule_size);
  auto shared = made_of<SharedSecrets>(capsules, sizes.shared_size);
  const ColumnIn each = repeated(expanded(host(), Operation::open_capsules, secret), shared.count());
  with_kem(host(), Operation::open_capsules, shared.count(), [&](const Operations::Kem& kem) {
    required(kem.capsules).open(host(), each, in(capsules), out(shared), out(shared.statuses()));
  });
  return declassified(std::move(shared));
}

}  // namespace ellig
