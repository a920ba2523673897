#include "parse/screen.hpp"

namespace ellig::cli {
namespace {

bool is_ssh_line(std::string_view record) {
  constexpr size_t shortest = 80;  // which spares the usual keys in hex any further test
  return record.size() >= shortest && text::has_any_of(record, " \t") &&
         formats::ssh.recognise(record) == Half::public_key;
}

// An empty key if the line is damaged, which the parser will report.
Key key_of_ssh_line(std::string_view line) try {
  return KeyReader().read(formats::ssh, line);
} catch (const KeyError&) {
  return {};
}

}  // namespace

void Screen::check(const Parser& parser, const RecordReader& reader, RecordBatch& batch) {
  if (!is_point(parser.expected.kind) && !parser.expected.takes(Kind::public_key)) return;
  if (std::exchange(input_, reader.opened()) != input_) has_unclamped_ = is_scanned_ = false;
  const bool refuses_clamped = parser.expected.refuses_clamped && parser.suite().key_files.is_x25519;
  for (size_t index = 0; index < batch.records.size() && batch.records[index].style == Style::text; ++index) {
    const Record& record = batch.records[index];
    if (refuses_clamped && !has_unclamped_) check_clamping(batch, index);
    if (!is_ssh_line(record.text)) continue;
    // A file may revoke a key on a later line. A pipe cannot be read ahead, since it may be waiting for our answer.
    if (!std::exchange(is_scanned_, true))
      reader.reread([&](const Record& any) { note_revocation(any, batch.source); });
    note_revocation(record, batch.source);
    if (!fails_revoked || revoked_.empty()) continue;
    if (const auto cause = revocation_of(key_of_ssh_line(record.text).public_key)) batch.fail(index, *cause);
  }
}

// Every WireGuard secret is clamped, so one value that is not shows that the input is a list of public keys.
void Screen::check_clamping(RecordBatch& batch, size_t index) {
  const std::string_view line = batch.records[index].text, column = text::first_column(line);
  if (formats::secret_line.recognise(split_pair(line).first)) return;  // a line of keygen says which column is secret
  if (is_clamped_base64(column)) {
    return batch.fail(
        index,
        "this base64 may be a WireGuard secret key; if it is, 'ellig pubkey' prints its public key, and if it "
        "is a public key, give --public");
  }
  if (classify(line).is_key) return;
  const SecretBytes bytes = decode_digits(column);
  has_unclamped_ = bytes.size() == sizeof(Bytes32) && !is_clamped(bytes);
}

void Screen::note_revocation(const Record& record, std::string_view source) {
  constexpr size_t most_revoked = 65536;
  if (text::find_ignoring_case(record.text, "@revoked") == npos || !is_ssh_line(record.text)) return;
  const Key key = key_of_ssh_line(record.text);
  if (key.ssh_options.is_revoked)
    revoked_.emplace(key.public_key, concat({"line ", std::to_string(record.line), " of ", source}));
  if (revoked_.size() > most_revoked)
    throw InputError(locate(source, record.line, "at most 65,536 keys may be revoked"));
}

std::optional<std::string> Screen::revocation_of(ByteView public_key) const {
  const auto found = revoked_.empty() ? revoked_.end() : revoked_.find({public_key.begin(), public_key.end()});
  return found == revoked_.end() ? std::nullopt : std::optional("this key is marked @revoked on " + found->second);
}

}  // namespace ellig::cli
