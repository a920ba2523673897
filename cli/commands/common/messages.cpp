#include "commands/common/messages.hpp"

namespace ellig::cli {
namespace {

Source open_whole(Source source, const DigestMaker& make_digest) {
  constexpr size_t longest_undigested = 65535;
  if (!make_digest) {
    // Reading it twice instead would reveal the key if the file changed in between.
    source.await_all(size_t{1} << 30U, "a message that is not prehashed may have at most 1 GiB; use --prehash");
    return source;
  }
  source.await(longest_undigested + 1);
  if (source.data().size() <= longest_undigested) return source;
  source.decode([digest = std::make_shared<MessageDigest>(make_digest())](std::string_view piece, Buffer& out) {
    piece.empty() ? out.append(text_of(digest->finish())) : digest->update(bytes_of(piece));
  });
  return source;
}

}  // namespace

RecordReader message_reader(const Session& session, const DigestMaker& make_digest) {
  const std::optional<std::string_view> text = session.text(option::message);
  const bool by_lines = session.has(option::lines);
  if (text && !session.operands.empty())
    throw InputError("give either -m or files; a message with spaces needs quotes");
  const auto open = [=](const std::string& path) {
    if (!text && path != "-" && !status_of(path) && errno == ENOENT) {
      throw_file_error(path, ENOENT, "if this is the message itself, give it with -m");
    }
    Source source = text ? Source::of_argument(*text) : Source::open(path);
    return by_lines ? std::move(source) : open_whole(std::move(source), make_digest);
  };
  const Syntax syntax{.style = by_lines ? Style::lines : Style::whole, .keeps_going = session.has(option::keep_going)};
  return {session.inputs, open, syntax, session.batch_size};
}

Messages MessageBatch::messages() {
  // A message is taken byte for byte, so its byte-order mark is not removed.
  if (records[0].line == 1 && !byte_order_mark(records[0].text).empty()) {
    warn(locate(0, "the byte-order mark counts as part of the message; save the file as plain UTF-8 to avoid that"));
  }
  items.clear();
  for (const Record& record : records) items.push_back(bytes_of(record.text));
  return {items, is_decoded};
}

Hashing chosen_hashing(const Session& session, const Suite& suite) {
  Hashing hashing{.tag = session.text(option::dst)};
  constexpr std::array<std::string_view, 4> names{"sha256", "sha512", "blake2s", "keccak256"};
  if (!session.has(option::hash)) return hashing;
  const size_t index = session.choice(option::hash, "hash", names);
  hashing.hash = static_cast<Hash>(index);
  require_of(suite, concat({"--hash ", names.at(index)}), [&](const Suite& each) {
    return each.hashing && std::ranges::count(each.hashing->hashes, hashing.hash) != 0;
  });
  return hashing;
}

Signing chosen_signing(const Session& session, const Suite& suite) {
  const SignatureScheme& scheme = signatures_of(suite);
  Signing signing{scheme.default_prehash};
  if (session.has(option::prehash)) signing.prehash = Prehash::yes;
  if (session.has(option::no_prehash)) signing.prehash = Prehash::no;
  if (scheme.needs_prehash && signing.prehash == Prehash::no) {
    throw InputError(concat({scheme.name, " always hashes the message; leave out --no-prehash"}));
  }
  for (const Option& option : {option::dst, option::hash}) {
    if (session.has(option))
      require_of(suite, option.name,
                 [](const Suite& each) { return each.signature && each.signature->hashes_to_curve; });
  }
  signing.hashing = chosen_hashing(session, suite);
  return signing;
}

DigestMaker digest_for(const Signing& signing, const Suite& suite) {
  if (signing.prehash == Prehash::no) return {};
  return [&suite] { return MessageDigest::for_prehash(suite); };
}

}  // namespace ellig::cli
