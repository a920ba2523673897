// The functions of ellig.h that compute. Each is a call of the engine, with the checks of its arguments.
#include "c/call.hpp"

using namespace ellig;
using namespace ellig::c;

namespace {

// Declares the output whose records have only one possible size, so that its length gives the count.
void counted_output(Call& call, uint8_t* data, size_t length, ellig_record record) {
  call.set_count(length / call.size(record));
  call.output(data, length, record);
}

const Keys& read_keys(Call& call, const uint8_t* data, size_t length) {
  for (const Encoding encoding : {Encoding::uncompressed, Encoding::x_only}) {
    const size_t size = call.suite.keys[encoding].value_or(0);
    if (call.holds(length, size)) return call.input<Keys>(data, length, size, encoding);
  }
  return call.input<Keys>(data, length, call.suite.keys.standard);
}

const HiddenKeys& read_hidden_keys(Call& call, const uint8_t* data, size_t length) {
  const bool is_short = call.holds(length, ELLIG_BARE_ENCODING);
  return call.input<HiddenKeys>(data, length, call.size(is_short ? ELLIG_BARE_ENCODING : ELLIG_HIDDEN_KEY));
}

// Secrets are copied to memory of their own, which is wiped at the end of the call.
SecretKey read_secret(const Call& call, const uint8_t* data, size_t length) {
  demand(data != nullptr, ELLIG_ERROR_NULL);
  demand(length == call.suite.secret_size, ELLIG_ERROR_LENGTH);
  return SecretKey(ByteView(data, length));
}

SecretKeys read_secrets(const Call& call, const uint8_t* data, size_t length) {
  call.check(data, length, call.suite.secret_size);
  return {ByteView(data, length), call.suite.secret_size};
}

// Delivers compute(secrets), where `secrets` is one key for the whole batch, or a key for each record.
template <class Compute>
void run_with_secrets(Call& call, const uint8_t* data, size_t length, const Compute& compute) {
  const auto run = [&](const auto& secrets) { call.run([&] { call.deliver(compute(secrets)); }); };
  length == call.suite.secret_size ? run(read_secret(call, data, length)) : run(read_secrets(call, data, length));
}

// Cuts a buffer into the call's messages.
class MessageInput {
 public:
  MessageInput(const Call& call, const uint8_t* data, size_t length, const size_t* lengths) : whole_(data, length) {
    demand(data != nullptr || length == 0, ELLIG_ERROR_NULL);
    demand(lengths != nullptr || call.count() == 1, ELLIG_ERROR_NULL);
    if (lengths == nullptr) return;
    ByteView rest = whole_;
    for (const size_t each : std::span(lengths, call.count())) {
      demand(each <= rest.size(), ELLIG_ERROR_LENGTH);
      pieces_.push_back(rest.first(each));
      rest = rest.subspan(each);
    }
    demand(rest.empty(), ELLIG_ERROR_LENGTH);
  }

  [[nodiscard]] Messages all() const { return {pieces_.empty() ? std::span(&whole_, 1) : pieces_}; }

 private:
  ByteView whole_;
  std::vector<ByteView> pieces_;
};

struct SigningFlags {
  SigningFlags(const Suite& suite, unsigned flags) : is_hidden((flags & ELLIG_HIDDEN) != 0) {
    if (!suite.signature) throw WrongCall(ELLIG_ERROR_UNSUPPORTED);
    switch (flags & ~unsigned{ELLIG_HIDDEN}) {
      case 0: signing.prehash = suite.signature->default_prehash; break;
      case ELLIG_PREHASH: signing.prehash = Prehash::yes; break;
      case ELLIG_NO_PREHASH: demand(!suite.signature->needs_prehash, ELLIG_ERROR_UNSUPPORTED); break;
      default: throw WrongCall(ELLIG_ERROR_UNSUPPORTED);
    }
  }

  bool is_hidden;
  Signing signing{Prehash::no};
};

}  // namespace

int ellig_keygen(ellig_context* context, uint8_t* secrets, size_t secrets_len, uint8_t* keys, size_t keys_len,
                 uint8_t* hidden, size_t hidden_len) {
  return serve(context, nullptr, [&](Call& call) {
    counted_output(call, secrets, secrets_len, ELLIG_SECRET_KEY);
    call.output(keys, keys_len, ELLIG_PUBLIC_KEY);
    const ellig_record form = call.holds(hidden_len, ELLIG_HIDDEN_KEY) ? ELLIG_HIDDEN_KEY : ELLIG_SHORT_HIDDEN_KEY;
    call.output(hidden, hidden_len, form);
    call.run([&] {
      const KeyPairs made = call.engine.keygen(call.count(), call.size(form));
      call.deliver(made.hidden.statuses(), {made.secrets.bytes(), made.keys.bytes(), made.hidden.bytes()});
    });
  });
}

int ellig_pubkey(ellig_context* context, uint8_t* keys, size_t keys_len, const uint8_t* secrets, size_t secrets_len,
                 int* statuses) {
  return serve(context, statuses, [&](Call& call) {
    counted_output(call, keys, keys_len, ELLIG_PUBLIC_KEY);
    const SecretKeys input = read_secrets(call, secrets, secrets_len);
    call.run([&] { call.deliver(call.engine.pubkey(input)); });
  });
}

int ellig_encode(ellig_context* context, uint8_t* hidden, size_t hidden_len, const uint8_t* keys, size_t keys_len,
                 int* statuses) {
  return serve(context, statuses, [&](Call& call) {
    counted_output(call, hidden, hidden_len, ELLIG_HIDDEN_KEY);
    const Keys& input = read_keys(call, keys, keys_len);
    call.run([&] { call.deliver(call.engine.encode(input)); });
  });
}

int ellig_decode(ellig_context* context, uint8_t* keys, size_t keys_len, const uint8_t* hidden, size_t hidden_len,
                 int* statuses) {
  return serve(context, statuses, [&](Call& call) {
    counted_output(call, keys, keys_len, ELLIG_PUBLIC_KEY);
    const HiddenKeys& input = read_hidden_keys(call, hidden, hidden_len);
    call.run([&] { call.deliver(call.suite.kem ? call.engine.decode_peers(input) : call.engine.decode(input)); });
  });
}

int ellig_derive(ellig_context* context, uint8_t* shared, size_t shared_len, const uint8_t* secrets, size_t secrets_len,
                 const uint8_t* peers, size_t peers_len, int* statuses) {
  return serve(context, statuses, [&](Call& call) {
    demand(call.suite.exchange.has_value(), ELLIG_ERROR_UNSUPPORTED);
    counted_output(call, shared, shared_len, ELLIG_SHARED_SECRET);
    const Keys& input = read_keys(call, peers, peers_len);
    run_with_secrets(call, secrets, secrets_len, [&](const auto& own) { return call.engine.derive(own, input); });
  });
}

int ellig_decode_bare(ellig_context* context, uint8_t* points, size_t points_len, const uint8_t* hidden,
                      size_t hidden_len, int* statuses) {
  return serve(context, statuses, [&](Call& call) {
    counted_output(call, points, points_len, ELLIG_BARE_POINT);
    const HiddenKeys& input = read_hidden_keys(call, hidden, hidden_len);
    call.run([&] { call.deliver(call.engine.decode_bare(input)); });
  });
}

int ellig_encode_bare(ellig_context* context, uint8_t* hidden, size_t hidden_len, const uint8_t* points,
                      size_t points_len, int* statuses) {
  return serve(context, statuses, [&](Call& call) {
    counted_output(call, hidden, hidden_len, ELLIG_BARE_ENCODING);
    const auto& input = call.input<Points>(points, points_len, call.size(ELLIG_BARE_POINT));
    call.run([&] { call.deliver(call.engine.encode_bare(input)); });
  });
}

int ellig_derive_bare(ellig_context* context, uint8_t* shared, size_t shared_len, const uint8_t* secrets,
                      size_t secrets_len, const uint8_t* peers, size_t peers_len, int* statuses) {
  return serve(context, statuses, [&](Call& call) {
    counted_output(call, shared, shared_len, ELLIG_BARE_SHARED_SECRET);
    const Keys& input = read_keys(call, peers, peers_len);
    run_with_secrets(call, secrets, secrets_len, [&](const auto& own) { return call.engine.derive_bare(own, input); });
  });
}

int ellig_encapsulate(ellig_context* context, uint8_t* ciphertexts, size_t ciphertexts_len, uint8_t* shared,
                      size_t shared_len, const uint8_t* keys, size_t keys_len, int* statuses) {
  return serve(context, statuses, [&](Call& call) {
    demand(call.suite.kem.has_value(), ELLIG_ERROR_UNSUPPORTED);
    counted_output(call, shared, shared_len, ELLIG_SHARED_SECRET);
    const bool is_plain = call.holds(ciphertexts_len, ELLIG_CIPHERTEXT);
    call.output(ciphertexts, ciphertexts_len, is_plain ? ELLIG_CIPHERTEXT : ELLIG_HIDDEN_CIPHERTEXT);
    const Keys& input = read_keys(call, keys, keys_len);
    const auto deliver = [&](const auto& made) {
      call.deliver(made.ciphertexts.statuses(), {made.shared.bytes(), made.ciphertexts.bytes()});
    };
    call.run(
        [&] { is_plain ? deliver(call.engine.encapsulate_plain(input)) : deliver(call.engine.encapsulate(input)); });
  });
}

int ellig_decapsulate(ellig_context* context, uint8_t* shared, size_t shared_len, const uint8_t* secrets,
                      size_t secrets_len, const uint8_t* ciphertexts, size_t ciphertexts_len, int* statuses) {
  return serve(context, statuses, [&](Call& call) {
    demand(call.suite.kem.has_value(), ELLIG_ERROR_UNSUPPORTED);
    counted_output(call, shared, shared_len, ELLIG_SHARED_SECRET);
    const auto decapsulate = [&](const auto& input) {
      run_with_secrets(call, secrets, secrets_len,
                       [&](const auto& own) { return call.engine.decapsulate(own, input); });
    };
    if (call.holds(ciphertexts_len, ELLIG_CIPHERTEXT)) {
      decapsulate(call.input<Ciphertexts>(ciphertexts, ciphertexts_len, call.size(ELLIG_CIPHERTEXT)));
    } else {
      decapsulate(call.input<HiddenCiphertexts>(ciphertexts, ciphertexts_len, call.size(ELLIG_HIDDEN_CIPHERTEXT)));
    }
  });
}

int ellig_hash_to_curve(ellig_context* context, uint8_t* points, size_t points_len, const uint8_t* messages,
                        size_t messages_len, const size_t* message_lens, size_t count, const uint8_t* tag,
                        size_t tag_len) {
  return serve(context, nullptr, [&](Call& call) {
    demand(call.suite.hashing.has_value(), ELLIG_ERROR_UNSUPPORTED);
    call.set_count(count);
    call.output(points, points_len, ELLIG_PUBLIC_KEY);
    const MessageInput input(call, messages, messages_len, message_lens);
    demand(tag != nullptr || tag_len == 0, ELLIG_ERROR_NULL);
    demand(tag == nullptr || tag_len > 0, ELLIG_ERROR_LENGTH);
    Hashing hashing;
    if (tag != nullptr) hashing.tag = std::string_view(reinterpret_cast<const char*>(tag), tag_len);
    call.run([&] { call.deliver(call.engine.hash_to_curve(input.all(), hashing)); });
  });
}

int ellig_sign(ellig_context* context, uint8_t* signatures, size_t signatures_len, const uint8_t* secret,
               size_t secret_len, const uint8_t* messages, size_t messages_len, const size_t* message_lens,
               size_t count, unsigned flags) {
  return serve(context, nullptr, [&](Call& call) {
    const SigningFlags chosen(call.suite, flags);
    call.set_count(count);
    call.output(signatures, signatures_len, chosen.is_hidden ? ELLIG_HIDDEN_SIGNATURE : ELLIG_SIGNATURE);
    const SecretKey own = read_secret(call, secret, secret_len);
    const MessageInput input(call, messages, messages_len, message_lens);
    call.run([&] {
      const Signatures made = call.engine.sign(own, input.all(), chosen.signing);
      chosen.is_hidden ? call.deliver(call.engine.hide(made)) : call.deliver(made);
    });
  });
}

int ellig_verify(ellig_context* context, const uint8_t* keys, size_t keys_len, const uint8_t* signatures,
                 size_t signatures_len, const uint8_t* messages, size_t messages_len, const size_t* message_lens,
                 size_t count, unsigned flags, int* statuses) {
  return serve(context, statuses, [&](Call& call) {
    const SigningFlags chosen(call.suite, flags);
    call.set_count(count);
    const size_t size = call.size(chosen.is_hidden ? ELLIG_HIDDEN_SIGNATURE : ELLIG_SIGNATURE);
    call.check(signatures, signatures_len, size);
    const MessageInput input(call, messages, messages_len, message_lens);
    const bool has_one_signer = count > 1 && keys != nullptr && keys_len == call.suite.keys.standard;
    const Keys one_signer = has_one_signer ? Keys(ByteView(keys, keys_len), keys_len) : Keys();
    const Keys& signers = has_one_signer ? one_signer : read_keys(call, keys, keys_len);
    const auto verify = [&](const Signatures& plain) {
      call.deliver(call.engine.verify(signers, plain, input.all(), chosen.signing), {});
    };
    call.run([&] {
      chosen.is_hidden ? verify(call.engine.reveal(call.input<HiddenSignatures>(signatures, signatures_len, size)))
                       : verify(call.input<Signatures>(signatures, signatures_len, size));
    });
  });
}
