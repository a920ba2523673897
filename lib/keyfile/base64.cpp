// The base64 of key files, which is libsodium's.
#include <sodium.h>

#include "keyfile/formats.hpp"
#include "text/block.hpp"

namespace ellig::keyfile {
namespace {

// Whether any character is of the kind, which is a matter of the file's dialect and not of its key.
template <class Kind>
bool has_any(std::string_view digits, const Kind& kind) {
  text::Block found{};
  for (size_t at = 0; at < digits.size(); at += text::block_size)
    found |= kind(text::load_block(digits.substr(at), 'A'));
  return declassify(text::fold(found) != 0);
}

int variant_of(std::string_view digits) {
  const bool padded = has_any(digits, [](text::Block block) { return text::equal(block, '='); });
  if (has_any(digits, [](text::Block block) { return text::equal(block, '-') | text::equal(block, '_'); })) {
    return padded ? sodium_base64_VARIANT_URLSAFE : sodium_base64_VARIANT_URLSAFE_NO_PADDING;
  }
  return padded ? sodium_base64_VARIANT_ORIGINAL : sodium_base64_VARIANT_ORIGINAL_NO_PADDING;
}

}  // namespace

void append_base64(SecretText& text, ByteView bytes) {
  const size_t start = text.size();
  text.resize(start + text::base64_size(bytes.size()) + 1);
  sodium_bin2base64(&text[start], text.size() - start, bytes.data(), bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();  // its terminator
}

SecretBytes decode_base64(std::string_view digits, const char* complaint) {
  if (digits.empty()) return {};
  SecretBytes bytes(digits.size());
  size_t size = 0;
  // libsodium 1.0.18 would take bytes above 127 for digits.
  if (has_any(digits, [](text::Block block) { return block & 0x80; }) ||
      sodium_base642bin(bytes.data(), bytes.size(), digits.data(), digits.size(), nullptr, &size, nullptr,
                        variant_of(digits)) != 0) {
    throw InputError(complaint);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace ellig::keyfile
