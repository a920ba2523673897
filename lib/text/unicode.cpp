// Unicode's normal forms, by utf8proc. A Mac may type é as e and an accent, where other systems type one character.
#include <utf8proc.h>

#include <algorithm>

#include "ellig/text.hpp"
#include "text/block.hpp"

namespace ellig::text {
namespace {

// Text that is not UTF-8 stays as it is. utf8proc_map would leave copies behind, so the buffer is ours.
SecretText normalised(std::string_view text, utf8proc_option_t form) {
  const auto decompose = [&](std::span<utf8proc_int32_t> out) {
    return utf8proc_decompose(bytes_of(text).data(), std::ssize(text), out.data(), std::ssize(out), form);
  };
  const utf8proc_ssize_t count = decompose({});
  if (count < 0) return {text.begin(), text.end()};
  SecretVector<utf8proc_int32_t> buffer(static_cast<size_t>(count) + 1);  // and a terminator
  const utf8proc_ssize_t size = utf8proc_reencode(buffer.data(), decompose(buffer), form);
  const auto* encoded = reinterpret_cast<const char*>(buffer.data());
  return {encoded, encoded + std::max<utf8proc_ssize_t>(size, 0)};
}

}  // namespace

std::vector<SecretText> unicode_forms_vartime(std::string_view text) {
  std::vector<SecretText> forms{{text.begin(), text.end()}};
  if (!has_any(text, [](Block block) { return block & 0x80; })) return forms;
  for (const int form : {UTF8PROC_COMPOSE, UTF8PROC_DECOMPOSE}) {
    SecretText other = normalised(text, static_cast<utf8proc_option_t>(UTF8PROC_STABLE | form));
    if (std::ranges::find(forms, other) == forms.end()) forms.push_back(std::move(other));
  }
  return forms;
}

}  // namespace ellig::text
