#include "engine/framing.hpp"

namespace ellig {

struct MessageDigest::State {
  explicit State(Framing its_framing) : framing(std::move(its_framing)) {
    for (const std::string& prefix : framing.prefixes) streams.emplace_back(framing.hash).update(bytes_of(prefix));
  }

  Framing framing;
  std::vector<StreamingHash> streams;
  Secret<Bytes64> digest;
};

MessageDigest::MessageDigest(std::unique_ptr<State> state) : state_(std::move(state)) {}
MessageDigest::MessageDigest(MessageDigest&& other) noexcept = default;
MessageDigest& MessageDigest::operator=(MessageDigest&& other) noexcept = default;
MessageDigest::~MessageDigest() = default;

MessageDigest MessageDigest::for_prehash(Curve curve) {
  return MessageDigest(std::make_unique<State>(Framing{signature_hash(curve), {""}, ""}));
}

MessageDigest MessageDigest::for_hash_to_curve(Curve curve, DomainTag tag) {
  return MessageDigest(std::make_unique<State>(hash_to_curve_framing(curve, tag)));
}

void MessageDigest::update(ByteView bytes) {
  for (StreamingHash& stream : state_->streams) stream.update(bytes);
}

ByteView MessageDigest::finish() {
  update(bytes_of(state_->framing.suffix));
  size_t size = 0;
  for (StreamingHash& stream : state_->streams) {
    stream.finish(std::span(state_->digest).subspan(size));
    size += digest_size(state_->framing.hash);
  }
  return {state_->digest.data(), size};
}

}  // namespace ellig
