// The signature inside a sealed file. It covers the commitment, and so every stanza: a recipient can neither change the
// data nor pass it on as if it had been sealed to someone else.
#include "ellig/seal.hpp"
#include "engine/hashing.hpp"

namespace ellig {
namespace {

Signing by_default(const Engine& engine) { return {engine.suite().signature->default_prehash}; }

}  // namespace

struct SignedText::State {
  Bytes32 commitment;
  std::unique_ptr<StreamingHash> data = StreamingHash::of(Hash::sha256);
  SecretBytes text = {};
};

SignedText::SignedText(const FileKeys& keys) : state_(std::make_unique<State>(State{keys.commitment})) {}
SignedText::SignedText(SignedText&& other) noexcept = default;
SignedText& SignedText::operator=(SignedText&& other) noexcept = default;
SignedText::~SignedText() = default;

void SignedText::absorb(ByteView data) { state_->data->update(data); }

ByteView SignedText::finish() {
  SecretBytes& text = state_->text;
  if (!text.empty()) return text;
  Bytes32 digest;
  state_->data->finish(digest);
  for (const ByteView part : {bytes_of("ellig seal v2 signature"), ByteView(state_->commitment), ByteView(digest)}) {
    text.insert(text.end(), part.begin(), part.end());
  }
  return text;
}

std::vector<uint8_t> SignedText::sign(Engine& engine, const SecretKey& secret) {
  const std::array message{finish()};
  const Signatures signature = engine.sign(secret, {message}, by_default(engine));
  return {signature[0].begin(), signature[0].end()};
}

bool SignedText::is_signed_by(Engine& engine, const Keys& key, ByteView signature) {
  if (signature.size() != engine.suite().signature->size) return false;
  const std::array message{finish()};
  return engine.verify(key, Signatures(signature, signature.size()), {message}, by_default(engine))[0] == Status::ok;
}

void SignatureSplitter::take(ByteView carried, const std::function<void(ByteView)>& on_data) {
  const size_t total = held_back_.size() + carried.size();
  const size_t data_size = total - std::min(total, signature_size_);
  const size_t from_held = std::min(data_size, held_back_.size());
  if (from_held > 0) on_data({held_back_.data(), from_held});
  if (data_size > from_held) on_data(carried.first(data_size - from_held));

  const ByteView rest = carried.subspan(data_size - from_held);
  held_back_.erase(held_back_.begin(), held_back_.begin() + static_cast<ptrdiff_t>(from_held));
  held_back_.insert(held_back_.end(), rest.begin(), rest.end());
}

std::optional<ByteView> SignatureSplitter::signature() const {
  return held_back_.size() == signature_size_ ? std::optional<ByteView>(held_back_) : std::nullopt;
}

}  // namespace ellig
