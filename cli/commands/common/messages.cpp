#include "commands/common/messages.hpp"

#include <algorithm>

namespace ellig::cli {
namespace {

Input open_message(const std::string& path) {
  if (path != "-" && !status_of(path) && errno == ENOENT) {
    throw InputError(concat({path, ": No such file or directory; if this is the message itself, give it with -m"}));
  }
  return Input::open(path);
}

OpenInput message_opener(const Session& session) {
  const auto text = session.text(option::message);
  if (!text) return open_message;
  if (!session.operands().empty()) throw InputError("give either -m or files; a message with spaces needs quotes");
  return [text](const std::string& /*operand*/) { return Input::from_memory(argument_name, bytes_of(*text)); };
}

// Messages are taken exactly, so this is not removed as it is from other input.
void warn_of_byte_order_mark(const MessageBatch& batch) {
  const std::string_view first = batch.records[0].text;
  if (batch.records[0].line == 1 && (first.starts_with("\xef\xbb\xbf") || has_utf16_mark(first))) {
    warn(batch.locate(0,
                      "the byte-order mark counts as part of the message; save the file as plain UTF-8 to avoid that"));
  }
}

}  // namespace

MessageReader::MessageReader(const Session& session, DigestMaker make_digest)
    : make_digest_(std::move(make_digest)), paths_(session.inputs()), open_(message_opener(session)) {
  if (session.has(option::lines)) {
    lines_.emplace(paths_, open_, Syntax{.style = Style::lines, .keeps_going = session.has(option::keep_going)},
                   session.batch_size());
  }
}

size_t MessageReader::peek() {
  if (lines_) return lines_->peek().size();
  return inputs_taken_ < paths_.size() ? 1 : 0;
}

std::optional<size_t> MessageReader::remaining() {
  if (!lines_) return paths_.size() - inputs_taken_;
  const size_t count = peek();
  return count == 0 || (paths_.size() == 1 && lines_->sees_end()) ? std::optional(count) : std::nullopt;
}

Load MessageReader::take(size_t count, MessageBatch& batch) {
  if (count == 0) return Load::none;
  batch.items.clear();
  batch.digested = false;
  batch.fault.reset();
  if (lines_) {
    const Load load = lines_->take(count, batch);
    warn_of_byte_order_mark(batch);
    for (const Record& record : batch.records) batch.items.push_back(bytes_of(record.text));
    return load;
  }
  batch.source = paths_[inputs_taken_++];
  batch.records = {Record{}};
  batch.whole = SecretBytes();
  try {
    read_whole(open_(batch.source), batch);
  } catch (const std::runtime_error&) {
    batch.fault = current_fault();
  }
  batch.items = {batch.whole};
  return Load::small;
}

void MessageReader::read_whole(Input input, MessageBatch& batch) const {
  batch.source = input.name();
  if (!make_digest_) {
    // Reading it twice instead would reveal the key if the file changed in between.
    batch.whole =
        input.read_all(size_t{1} << 30U, "a message that is not prehashed may have at most 1 GiB; use --prehash");
    return;
  }
  constexpr size_t piece_size = 65536;
  SecretBytes piece(piece_size);
  piece.resize(input.read_fully(piece));
  if (piece.size() < piece_size) {
    batch.whole = std::move(piece);
    return;
  }
  MessageDigest digest = make_digest_();
  for (size_t size = piece_size; size != 0; size = input.read_some(piece)) digest.update(ByteView(piece).first(size));
  const ByteView result = digest.finish();
  batch.whole.assign(result.begin(), result.end());
  batch.digested = true;
}

Hashing chosen_hashing(const Session& session, const Suite& suite) {
  Hashing hashing{.tag = session.view(option::dst)};
  if (hashing.tag && hashing.tag->empty()) throw InputError("--dst must not be empty");
  constexpr std::array<std::string_view, 4> names{"sha256", "sha512", "blake2s", "keccak256"};
  if (const std::optional<size_t> index = session.choice(option::hash, "hash", names)) {
    hashing.hash = static_cast<Hash>(*index);
    require_of(suite, concat({"--hash ", names.at(*index)}), [&](const Suite& each) {
      return each.hashing && std::ranges::count(each.hashing->hashes, hashing.hash) != 0;
    });
  }
  return hashing;
}

Signing chosen_signing(const Session& session, const Suite& suite) {
  session.forbid_together(option::prehash, option::no_prehash);
  const SignatureScheme& scheme = *suite.signature;
  Signing signing{scheme.default_prehash};
  if (session.has(option::prehash)) signing.prehash = Prehash::yes;
  if (session.has(option::no_prehash)) signing.prehash = Prehash::no;
  if (scheme.needs_prehash && signing.prehash == Prehash::no) {
    throw InputError(concat({scheme.name, " always hashes the message; leave out --no-prehash"}));
  }
  for (const Option& option : {option::dst, option::hash}) {
    if (session.has(option))
      require_of(suite, option.name, [](const Suite& each) { return each.signature->hashes_to_curve; });
  }
  signing.hashing = chosen_hashing(session, suite);
  return signing;
}

DigestMaker digest_for(const Signing& signing, const Suite& suite) {
  if (signing.prehash == Prehash::no) return {};
  return [&suite] { return MessageDigest::for_prehash(suite); };
}

}  // namespace ellig::cli
