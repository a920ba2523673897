#include "records/messages.hpp"

#include "records/operands.hpp"

namespace ellig::cli {
namespace {

Input open_message(const std::string& path) {
  if (path != "-" && !status_of(path) && errno == ENOENT) {
    throw InputError(concat({path, ": No such file or directory; if this is the message itself, give it with -m"}));
  }
  return Input::open(path);
}

InputSequence message_inputs(const Session& session) {
  const auto text = session.text(option::message);
  if (!text) return files(session.inputs(), open_message);
  if (!session.operands().empty()) throw InputError("give either -m or files; a message with spaces needs quotes");
  return just(Input::from_memory(argument_name, bytes_of(*text)));
}

// Messages are taken exactly, so this is not removed as it is from other input.
void warn_of_byte_order_mark(const MessageBatch& batch) {
  const std::string_view first = batch.records[0].text;
  if (batch.records[0].line == 1 && (first.starts_with("\xef\xbb\xbf") || Utf16Decoder::for_text(first))) {
    warn(batch.locate(0,
                      "the byte-order mark counts as part of the message; save the file as plain UTF-8 to avoid that"));
  }
}

}  // namespace

MessageReader::MessageReader(const Session& session, DigestMaker make_digest)
    : make_digest_(std::move(make_digest)), paths_(session.inputs()), inputs_(message_inputs(session)) {
  if (session.has(option::lines)) {
    lines_.emplace(inputs_, Framing{.style = Framing::Style::lines}, session.batch_size());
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

Intake MessageReader::take(size_t count, MessageBatch& batch) {
  if (count == 0) return Intake::end;
  batch.items.clear();
  batch.digested = false;
  batch.fault.reset();
  if (lines_) {
    const Intake intake = lines_->take(count, batch);
    warn_of_byte_order_mark(batch);
    for (const Record& record : batch.records) batch.items.push_back(bytes_of(record.text));
    return intake;
  }
  batch.source = paths_[inputs_taken_++];
  batch.records = {Record{}};
  batch.whole = SecretBytes();
  try {
    read_whole(inputs_().value(), batch);
  } catch (const std::runtime_error&) {
    batch.fault = current_fault();
  }
  batch.items = {batch.whole};
  return Intake::small;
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

Prehash chosen_prehash(const Session& session) {
  session.forbid_together(option::prehash, option::no_prehash);
  if (session.has(option::prehash)) return Prehash::yes;
  return session.has(option::no_prehash) ? Prehash::no : default_prehash(session.curve());
}

DigestMaker digest_for(Prehash prehash, Curve curve) {
  if (prehash == Prehash::no) return {};
  return [curve] { return MessageDigest::for_prehash(curve); };
}

}  // namespace ellig::cli
