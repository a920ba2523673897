// Whether some bytes begin as a key file in DER does.
#include "keyfile/der.hpp"

namespace ellig::keyfile {
namespace {

using namespace std::string_view_literals;
using namespace der;

// How some bytes begin. They may be a bare secret, so they are only ever compared with markers.
class Beginning {
 public:
  explicit Beginning(ByteView bytes) : bytes_(bytes), first_(inside(0)), second_(inside(first_)) {}

  [[nodiscard]] bool has_version() const {
    return has(first_, "\x02\x01\x00"sv) || has(first_, "\x02\x01\x01") || has(first_, "\x02\x01\x03") ||
           has(first_, "\x02\x81\x01") || has(first_, "\x02\x82\x00\x01"sv);
  }

  [[nodiscard]] bool has_encryption() const {
    return has(second_, "\x06") && (has(inside(second_), pkcs5) || has(inside(second_), pkcs12));
  }

  // A secret may begin with the digit 0, so nothing branches on that until a control character has been seen.
  [[nodiscard]] bool is_der() const {
    const bool has_fields = has(second_, "\x06") || has(second_, "\xa0\x03\x02") || has(second_, "\x02");
    return (has_version() || (has_fields && has(first_, "0"))) && has(0, "0");
  }

 private:
  [[nodiscard]] bool has(size_t at, std::string_view part) const {
    return at <= bytes_.size() && text::starts_with_ignoring_case(text_of(bytes_.subspan(at)), part);
  }

  // Where the contents of the element there begin.
  [[nodiscard]] size_t inside(size_t at) const {
    size_t length_size = 0;
    for (const std::string_view long_form : {"\x84", "\x83", "\x82", "\x81"}) {
      if (has(at + 1, long_form)) length_size = long_form[0] & 7;
    }
    return at + 2 + length_size;
  }

  ByteView bytes_;
  size_t first_, second_;  // where the contents of the outer SEQUENCE begin, and those of one at its start
};

}  // namespace

// Each of these beginnings has a control character, so no text has one.
bool is_der(ByteView bytes) { return Beginning(bytes).is_der(); }

bool begins_as_secret(ByteView der) {
  const Beginning beginning(der);
  return beginning.is_der() && (beginning.has_version() || beginning.has_encryption());
}

}  // namespace ellig::keyfile
