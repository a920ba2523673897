#include "ellig/engines.hpp"
#include "ellig/messages.hpp"
#include "ellig/secret.hpp"
#include "engine/hashing.hpp"
#include "engine/host.hpp"

namespace ellig {

struct MessageDigest::State {
  explicit State(const Framing& its_framing) : framing(its_framing) {
    for (const Framing::Prefix& prefix : std::span(framing.prefixes).first(framing.prefix_count)) {
      streams.push_back(StreamingHash::of(framing.hash));
      for (const ByteView part : prefix) streams.back()->update(part);
    }
  }

  Framing framing;
  std::vector<std::unique_ptr<StreamingHash>> streams;
  Secret<Bytes64> digest;
};

MessageDigest::MessageDigest(std::unique_ptr<State> state) : state_(std::move(state)) {}
MessageDigest::MessageDigest(MessageDigest&& other) noexcept = default;
MessageDigest& MessageDigest::operator=(MessageDigest&& other) noexcept = default;
MessageDigest::~MessageDigest() = default;

MessageDigest MessageDigest::for_prehash(const Suite& suite) {
  return MessageDigest(std::make_unique<State>(Framing{.hash = required(suite.signature).prehash, .prefixes = {}}));
}

MessageDigest MessageDigest::for_hash_to_curve(const Suite& suite, const Hashing& hashing) {
  Host host(suite, "", {}, program_hooks());
  host.check(hashing);
  return MessageDigest(
      std::make_unique<State>(required(host.on(Operation::hash_to_curve, 1).hashing).framing(host, hashing)));
}

void MessageDigest::update(ByteView bytes) {
  for (const auto& stream : state_->streams) stream->update(bytes);
}

ByteView MessageDigest::finish() {
  update(state_->framing.suffix());
  for (size_t i = 0; i < state_->streams.size(); ++i) {
    state_->streams[i]->finish(std::span(state_->digest).subspan(i * digest_size(state_->framing.hash)));
  }
  return {state_->digest.data(), state_->framing.size()};
}

}  // namespace ellig
