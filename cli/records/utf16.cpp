#include "records/utf16.hpp"

namespace ellig::cli {

std::optional<Utf16Decoder> Utf16Decoder::for_text(std::string_view start) {
  if (text::starts_with(start, "\xff\xfe")) return Utf16Decoder(false);
  if (text::starts_with(start, "\xfe\xff")) return Utf16Decoder(true);
  return std::nullopt;
}

SecretText Utf16Decoder::decode(std::string_view piece) {
  SecretText out;
  out.reserve(piece.size() / 2 + 1);
  const auto put = [&](unsigned byte) { out.push_back(static_cast<char>(byte)); };
  for (const unsigned byte : bytes_of(piece)) {
    if (!pending_) {
      pending_ = static_cast<uint8_t>(byte);
      continue;
    }
    const unsigned first = *pending_;
    pending_.reset();
    unsigned code = big_endian_ ? first << 8U | byte : byte << 8U | first;
    if (code < 0x80) {  // as every digit of a secret is
      put(code);
      continue;
    }
    if (code >= 0xd800 && code <= 0xdfff) code = 0xfffd;
    if (code >= 0x800) put(0xe0U | code >> 12U);
    put(code < 0x800 ? 0xc0U | code >> 6U : 0x80U | (code >> 6U & 63U));
    put(0x80U | (code & 63U));
  }
  return out;
}

}  // namespace ellig::cli
