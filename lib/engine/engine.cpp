// Passes typed batches to the core as columns. It checks their sizes, allocates the results and carries statuses over.
#include "ellig/engine.hpp"

#include "engine/columns.hpp"
#include "engine/verification.hpp"

namespace ellig {
namespace {

void require_points(const RecordList& points, const PointSizes& sizes) {
  require_size(points, required(sizes[points.encoding()]));
}

enum class Form : bool { usual, bare };

}  // namespace

class Engine::State : public Host {
 public:
  using Host::Host;

  Keys convert(const Keys& keys, Encoding encoding) {
    require_points(keys, suite.keys);
    auto converted = made_of<Keys>(keys, required(suite.keys[encoding]), encoding);
    on(Operation::convert, keys.count()).convert(points_in(keys), points_out(converted), out(converted.statuses()));
    return declassified(std::move(converted));
  }

  // Returns the keys as they are if their encoding is the standard one or `other`, and else converts them into `spare`.
  const Keys& standard(const Keys& keys, Keys& spare, Encoding other = Encoding::standard) {
    require_points(keys, suite.keys);
    if (keys.encoding() == Encoding::standard || keys.encoding() == other) return keys;
    return spare = convert(keys, Encoding::standard);
  }

  // Converts keys that we computed. Only the identity can fail to convert, and it is written as zeros.
  Keys in_encoding(Keys keys, Encoding encoding) {
    if (encoding == Encoding::standard) return keys;
    Keys converted = convert(keys, encoding);
    for (size_t i = 0; i < keys.count(); ++i) {
      if (std::exchange(converted.statuses()[i], keys.statuses()[i]) != Status::ok) std::ranges::fill(converted[i], 0);
    }
    return converted;
  }

  void require_hidden(const HiddenKeys& hidden) const {
    require(suite.hidden.allow(hidden.record_size()), "no hidden key has that size");
  }

  // Puts the digests of the messages in `spare`, computing them unless the caller has already.
  Part digests(Messages messages, const Framing& framing, RecordList& spare) {
    if (messages.digested) {
      for (const ByteView digest : messages.items)
        require(digest.size() == framing.size(), "a digest has the wrong size");
      spare = RecordList(framing.size());
      for (const ByteView digest : messages.items) spare.push_back(digest);
    } else {
      spare = RecordList(framing.size(), messages.items.size());
      framing.digest(*this, messages.items, out(spare));
    }
    return in(spare);
  }

  Part to_be_signed(Messages messages, const Signing& signing, RecordList& spare) {
    check(signing.hashing);
    const SignatureScheme& scheme = required(suite.signature);
    require(scheme.hashes_to_curve || (!signing.hashing.tag && !signing.hashing.hash),
            "this scheme takes no tag or hash");
    if (signing.prehash == Prehash::yes) return digests(messages, {.hash = scheme.prehash, .prefixes = {}}, spare);
    require(!messages.digested && !scheme.needs_prehash, "that needs a prehashed signature");
    return messages.items;
  }

  // Checks the one secret of a call, and repeats it for each record.
  ColumnIn valid_secrets(const Operations& operations, const SecretKey& secret, ColumnOut statuses) const {
    require(secret.size() == suite.secret_size, "the secret key has the wrong size");
    Status status = Status::ok;
    operations.check_secrets(repeated(secret, 1), out({&status, 1}));
    // An invalid secret is reported to the user.
    if (declassify(status) != Status::ok)
      throw InputError("the secret key is not a scalar between 1 and the group's order");
    return repeated(secret, statuses.count);
  }

  // Checks a secret for each record. A bad secret's status replaces any that the record already has.
  ColumnIn valid_secrets(const Operations& operations, const SecretKeys& secrets, ColumnOut statuses) const {
    require_size(secrets, suite.secret_size);
    require(secrets.count() == statuses.count, "the batches disagree in size");
    Statuses own(secrets.statuses().begin(), secrets.statuses().end());
    operations.check_secrets(in(secrets), out(own));
    declassify_statuses(own);
    for (size_t i = 0; i < own.size(); ++i) {
      if (own[i] != Status::ok) statuses[i][0] = static_cast<uint8_t>(own[i]);
    }
    return in(secrets);
  }

  template <class OneOrMany>
  SharedSecrets derive(const OneOrMany& secrets, const Keys& peers, Form form) {
    const Exchange& exchange = required(suite.exchange);
    const bool is_bare = form == Form::bare;
    Keys spare;
    const Keys& plain = standard(peers, spare, is_bare ? Encoding::uncompressed : Encoding::standard);
    auto shared = made_of<SharedSecrets>(plain, is_bare ? required(exchange.bare).shared_size : exchange.shared_size);
    const Operation operation = std::is_same_v<OneOrMany, SecretKeys>
                                    ? (is_bare ? Operation::derive_bare_pairs : Operation::derive_pairs)
                                    : (is_bare ? Operation::derive_bare : Operation::derive);
    with_secrets(operation, shared.count(), [&](const Operations& operations) {
      const ColumnOut statuses = out(shared.statuses());
      const ColumnIn each = valid_secrets(operations, secrets, statuses);
      if (is_bare)
        return required(operations.exchange).derive_bare(*this, each, points_in(plain), out(shared), statuses);
      required(operations.exchange).derive(*this, each, in(plain), out(shared), statuses);
    });
    return declassified(std::move(shared));
  }
};

Engine::Engine(const Suite& suite, std::string_view kernel, Random random, EngineHooks hooks)
    : state_(std::make_unique<State>(suite, kernel, std::move(random), std::move(hooks))) {}
Engine::Engine(const Suite& suite, const Kernel& kernel, ByteSource random)
    : state_(std::make_unique<State>(suite, kernel, std::move(random))) {}
Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

Host& Engine::host() { return *state_; }

const Suite& Engine::suite() const { return state_->suite; }

std::string_view Engine::kernel() const { return state_->backend().name; }

KeyPairs Engine::keygen(size_t count, std::optional<size_t> hidden_size) {
  const size_t size = hidden_size.value_or(suite().hidden.generated);
  require(size == suite().hidden.generated || size == suite().hidden.encoded,
          "keygen makes no hidden key of that size");
  KeyPairs pairs{SecretKeys(suite().secret_size, count), Keys(suite().keys.standard, count), HiddenKeys(size, count)};
  const Operation operation = size == suite().hidden.encoded ? Operation::keygen : Operation::keygen_representative;
  state_->with_secrets(operation, count, [&](const Operations& operations) {
    operations.keygen(*state_, out(pairs.secrets), out(pairs.keys), out(pairs.hidden), out(pairs.hidden.statuses()));
  });
  declassify_statuses(pairs.hidden.statuses());
  return pairs;
}

Keys Engine::pubkey(const SecretKeys& secrets, Encoding encoding) {
  require_size(secrets, suite().secret_size);
  auto keys = made_of<Keys>(secrets, suite().keys.standard);
  state_->with_secrets(Operation::pubkey, keys.count(), [&](const Operations& operations) {
    operations.check_secrets(in(secrets), out(keys.statuses()));
    operations.pubkey(*state_, in(secrets), out(keys));
  });
  return state_->in_encoding(declassified(std::move(keys)), encoding);
}

Statuses Engine::check(const Keys& keys) {
  Keys spare;
  const Keys& plain = state_->standard(keys, spare);
  Statuses statuses(plain.statuses().begin(), plain.statuses().end());
  state_->on(Operation::check, keys.count()).check_keys(*state_, in(plain), out(statuses));
  declassify_statuses(statuses);
  return statuses;
}

Keys Engine::convert(const Keys& keys, Encoding encoding) { return state_->convert(keys, encoding); }

Keys Engine::exchange_keys(const Keys& keys) {
  Keys spare;
  const Keys& plain = state_->standard(keys, spare);
  if (!suite().converts_to) return plain;
  auto converted = made_of<Keys>(plain, exchange_suite(suite()).keys.standard);
  required(state_->on(Operation::exchange_keys, keys.count()).conversion)
      .keys(in(plain), out(converted), out(converted.statuses()));
  return declassified(std::move(converted));
}

SecretKey Engine::exchange_secret(const SecretKey& secret) {
  require(secret.size() == suite().secret_size, "the secret key has the wrong size");
  SecretKey converted = secret;
  if (!suite().converts_to) return converted;
  state_->with_secrets(Operation::exchange_secret, 1, [&](const Operations& operations) {
    required(operations.conversion)
        .secrets(*state_, repeated(secret, 1), {converted.data(), 1, converted.size(), converted.size()});
  });
  return converted;
}

HiddenKeys Engine::encode(const Keys& keys) {
  Keys spare;
  const Keys& plain = state_->standard(keys, spare, Encoding::x_only);  // the kernel draws a random sign for these
  auto hidden = made_of<HiddenKeys>(plain, suite().hidden.encoded);
  state_->on(Operation::encode, keys.count()).encode(*state_, points_in(plain), out(hidden), out(hidden.statuses()));
  return declassified(std::move(hidden));
}

Keys Engine::decode(const HiddenKeys& hidden, Encoding encoding) {
  state_->require_hidden(hidden);
  auto keys = made_of<Keys>(hidden, suite().keys.standard);
  state_->on(Operation::decode, keys.count()).decode(*state_, in(hidden), out(keys));
  return state_->in_encoding(std::move(keys), encoding);
}

Keys Engine::decode_peers(const HiddenKeys& hidden) {
  Keys keys = decode(hidden);
  state_->on(Operation::refuse_points, keys.count()).refuse_points(in(hidden), out(keys.statuses()));
  return declassified(std::move(keys));
}

HiddenKeys Engine::encode_bare(const Points& points) {
  require_points(points, required(suite().bare_map).points);
  auto hidden = made_of<HiddenKeys>(points, required(suite().hidden.representative));
  required(state_->on(Operation::encode_bare, points.count()).bare_map)
      .encode(*state_, points_in(points), out(hidden), out(hidden.statuses()));
  return declassified(std::move(hidden));
}

Points Engine::decode_bare(const HiddenKeys& hidden, Encoding encoding) {
  state_->require_hidden(hidden);
  auto points = made_of<Points>(hidden, required(required(suite().bare_map).points[encoding]), encoding);
  required(state_->on(Operation::decode_bare, points.count()).bare_map).decode(in(hidden), points_out(points));
  return points;
}

Inspection Engine::inspect(const HiddenKeys& hidden) {
  state_->require_hidden(hidden);
  std::vector<Traits> traits(hidden.count());
  const ColumnOut column{reinterpret_cast<uint8_t*>(traits.data()), traits.size(), sizeof(Traits), sizeof(Traits)};
  auto keys = made_of<Keys>(hidden, suite().keys.standard);
  state_->on(Operation::inspect, traits.size()).inspect(*state_, in(hidden), out(keys), column);
  return {std::move(keys), std::move(traits)};
}

Statuses Engine::check_plain(ByteView parts) {
  const size_t size = suite().audit.plain_size;
  Statuses statuses(parts.size() / size);
  state_->on(Operation::check_plain, statuses.size())
      .check_plain({parts.data(), statuses.size(), size, size}, out(statuses));
  return statuses;
}

Points Engine::hash_to_curve(Messages messages, const Hashing& hashing, Encoding encoding) {
  state_->check(hashing);
  Points points(required(suite().keys[encoding]), messages.items.size(), encoding);
  const Operations::HashToCurve& operations = required(state_->on(Operation::hash_to_curve, points.count()).hashing);
  const Framing framing = operations.framing(*state_, hashing);
  RecordList digests;
  state_->digests(messages, framing, digests);
  operations.hash_to_curve(*state_, framing, in(digests), points_out(points));
  return points;
}

Signatures Engine::sign(const SecretKey& secret, Messages messages, const Signing& signing) {
  RecordList spare;
  const Part texts = state_->to_be_signed(messages, signing, spare);
  Signatures signatures(required(suite().signature).size, messages.items.size());
  state_->with_secrets(Operation::sign, signatures.count(), [&](const Operations& operations) {
    state_->valid_secrets(operations, secret, out(signatures.statuses()));
    required(operations.signature).sign(*state_, secret32(secret), signing, texts, out(signatures));
  });
  return signatures;
}

Statuses Engine::verify(const Keys& keys, const Signatures& signatures, Messages messages, const Signing& signing) {
  const size_t count = signatures.count();
  require_size(signatures, required(suite().signature).size);
  require(messages.items.size() == count && (keys.count() == count || keys.count() == 1),
          "the batches disagree in size");
  Keys spare_keys;
  const Keys& plain = state_->standard(keys, spare_keys);
  RecordList spare;
  const Part texts = state_->to_be_signed(messages, signing, spare);

  Statuses statuses(count);
  for (size_t i = 0; i < count; ++i) {
    const Status of_key = plain.statuses()[plain.count() == 1 ? 0 : i];
    statuses[i] = of_key != Status::ok ? of_key : signatures.statuses()[i];
  }
  verify_in_stretches(*state_, plain.count() == 1 ? repeated(plain[0], count) : in(plain), signing, texts,
                      in(signatures), out(statuses));
  return statuses;
}

std::optional<bool> Engine::verify_together(const Keys& keys, const Signatures& signatures, Messages messages,
                                            const Signing& signing) {
  const size_t count = signatures.count();
  require_size(keys, suite().keys.standard);
  require_size(signatures, required(suite().signature).size);
  require(count > 0 && messages.items.size() == count && keys.count() == count, "the batches disagree in size");
  RecordList spare;
  const Part texts = state_->to_be_signed(messages, signing, spare);
  const auto& together = required(state_->on(Operation::verify_together, count).signature).together;
  if (!together) return {};
  return together->verify(*state_, in(keys), signing, texts, in(signatures));
}

HiddenSignatures Engine::hide(const Signatures& signatures) {
  require_size(signatures, required(suite().signature).size);
  auto hidden = made_of<HiddenSignatures>(signatures, required(suite().signature).hidden_size);
  required(state_->on(Operation::hide, hidden.count()).signature)
      .hide(*state_, in(signatures), out(hidden), out(hidden.statuses()));
  declassify_statuses(hidden.statuses());
  for (size_t i = 0; i < hidden.count(); ++i) {
    if (hidden.statuses()[i] != signatures.statuses()[i]) hidden.statuses()[i] = Status::bad_signature;
  }
  return hidden;
}

Signatures Engine::reveal(const HiddenSignatures& hidden) {
  require_size(hidden, required(suite().signature).hidden_size);
  auto signatures = made_of<Signatures>(hidden, required(suite().signature).size);
  required(state_->on(Operation::reveal, hidden.count()).signature).reveal(in(hidden), out(signatures));
  return signatures;
}

SharedSecrets Engine::derive(const SecretKey& secret, const Keys& peers) {
  return state_->derive(secret, peers, Form::usual);
}

SharedSecrets Engine::derive(const SecretKeys& secrets, const Keys& peers) {
  return state_->derive(secrets, peers, Form::usual);
}

SharedSecrets Engine::derive_bare(const SecretKey& secret, const Keys& peers) {
  return state_->derive(secret, peers, Form::bare);
}

SharedSecrets Engine::derive_bare(const SecretKeys& secrets, const Keys& peers) {
  return state_->derive(secrets, peers, Form::bare);
}

}  // namespace ellig
