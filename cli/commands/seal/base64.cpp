#include "commands/seal/base64.hpp"

#include "ellig/keyfile.hpp"

namespace ellig::cli {

void write_base64(Destination& output, Buffer& unwritten, ByteView bytes, bool is_end) {
  constexpr size_t bytes_per_line = 57;
  unwritten.append(text_of(bytes));
  Buffer lines;
  lines.reserve(unwritten.size() * 3 / 2);
  std::string_view rest = unwritten.view();
  while (rest.size() >= (is_end ? 1 : bytes_per_line)) {
    const std::string_view line = rest.substr(0, bytes_per_line);
    text::to_base64(bytes_of(line), lines.extend(text::base64_size(line.size())));
    lines.append("\n");
    rest.remove_prefix(line.size());
  }
  unwritten.drop(unwritten.size() - rest.size());
  output.write(lines.view());
}

bool holds_base64(std::string_view start) {
  start = start.substr(0, 256);
  return start.size() >= 64 && count_non_text(start) <= start.size() / 32 && classify(start).foreign.empty();
}

void decode_as_base64(Source& source) {
  source.decode_text();
  source.decode([name = source.name(), digits = std::string(), line = uint64_t{1}](std::string_view piece,
                                                                                   Buffer& out) mutable {
    for (const uint8_t byte : bytes_of(piece)) {
      line += byte == '\n' ? 1 : 0;
      if (std::isspace(byte) != 0) continue;
      const bool is_digit = std::isalnum(byte) != 0 || byte == '+' || byte == '/';
      if (byte != '=' && (!is_digit || digits.ends_with('=')))
        throw Stop({Exit::no,
                    locate(name, line, "does not open: this line is not part of the base64; remove any other text")});
      digits.push_back(static_cast<char>(byte));
    }
    // Only the last group of four may be padded or short, so a group waits until a digit follows it.
    const size_t ready = piece.empty() || digits.empty() ? digits.size() : (digits.size() - 1) / 4 * 4;
    std::vector<uint8_t> bytes(ready);
    const std::optional<size_t> size = text::from_base64({digits.data(), ready}, bytes);
    if (!size) throw Stop({Exit::no, name + ": does not open: the base64 has lost or gained characters"});
    out.append(text_of(bytes).substr(0, *size));
    digits.erase(0, ready);
  });
}

}  // namespace ellig::cli
