#include "keyfile/der.hpp"

namespace ellig {
namespace keyfile::der {
namespace {

constexpr uint8_t constructed = 0x20;
constexpr uint8_t indefinite = 0x80;
constexpr size_t malformed = SIZE_MAX;
constexpr unsigned deepest = 16;

// Where the contents of an element lie, and where it ends.
struct Extent {
  size_t start, size, end;
};

// Nothing if too little of the element is there to tell.
std::optional<Extent> measure(ByteView bytes, unsigned depth = 0) {
  const auto header = [&](size_t size) { return Fields(bytes, damaged).take_public(size); };
  if (bytes.size() < 2) return std::nullopt;
  const uint8_t first = header(2)[1];
  if (first != indefinite) {
    const size_t start = first < indefinite ? 2 : 2U + first - indefinite;
    if (bytes.size() < start) return std::nullopt;
    size_t size = first < indefinite ? first : 0;
    for (const uint8_t byte : header(start).subspan(2)) {
      size = size << 8U | byte;
      if (size > UINT32_MAX) return Extent{0, 0, malformed};
    }
    return Extent{start, size, start + size};
  }
  // The contents are elements, up to two zeros.
  if ((bytes[0] & constructed) == 0 || depth == deepest) return Extent{0, 0, malformed};
  for (size_t at = 2; at < bytes.size();) {
    const auto inner = measure(bytes.subspan(at), depth + 1);
    if (!inner || inner->end == malformed) return inner;
    if (bytes[at] == 0) return Extent{2, at - 2, at + inner->end};
    at += inner->end;
  }
  return std::nullopt;
}

// A string is one element, or a series of pieces.
void take_pieces(Fields& fields, Tag tag, Tag piece_tag, const std::function<void(Fields)>& on_piece) {
  if (is_next(fields, tag)) return on_piece(take(fields, tag));
  Fields pieces = take(fields, static_cast<Tag>(tag | constructed));
  while (!pieces.rest().empty()) on_piece(take(pieces, piece_tag));
}

}  // namespace

bool is_next(Fields fields, Tag tag) { return !fields.rest().empty() && fields.take_public(1)[0] == tag; }

Fields take(Fields& fields, Tag tag) {
  fields.require(is_next(fields, tag));
  const Extent extent = measure(fields.rest()).value_or(Extent{0, 0, malformed});
  return {fields.take(extent.end).subspan(extent.start, extent.size), damaged};
}

SecretBytes take_octets(Fields& fields) {
  SecretBytes octets;
  take_pieces(fields, octet_string, octet_string, [&](Fields piece) { append(octets, piece.rest()); });
  return octets;
}

SecretBytes take_public_bits(Fields& fields, Tag tag) {
  SecretBytes octets;
  take_pieces(fields, tag, bit_string, [&](Fields bits) {
    bits.require(bits.take_public(1)[0] == 0);  // the count of unused bits
    append(octets, bits.take_public(bits.rest().size()));
  });
  return octets;
}

std::string_view take_identifier(Fields& fields) {
  Fields identifier = take(fields, object_identifier);
  return text_of(identifier.take_public(identifier.rest().size()));
}

uint64_t take_count(Fields& fields) {
  Fields digits = take(fields, integer);
  uint64_t count = 0;
  for (const uint8_t byte : digits.take_public(digits.rest().size())) {
    count = count > UINT64_MAX >> 8U ? UINT64_MAX : count << 8U | byte;
  }
  return count;
}

Fields contents_of(ByteView bytes) {
  Fields whole(bytes, damaged);
  const Fields contents = take(whole, sequence);
  whole.require_end();
  return contents;
}

SecretBytes element(Tag tag, std::initializer_list<ByteView> parts) {
  size_t size = 0;
  for (const ByteView part : parts) size += part.size();
  SecretBytes out{tag, static_cast<uint8_t>(size)};
  if (size >= indefinite) {
    out[1] = indefinite;
    for (; size > 0; size >>= 8U, ++out[1]) out.insert(out.begin() + 2, static_cast<uint8_t>(size));
  }
  for (const ByteView part : parts) append(out, part);
  return out;
}

}  // namespace keyfile::der

std::optional<size_t> der_element_size(ByteView bytes) {
  const auto extent = keyfile::der::measure(bytes);
  return extent ? std::optional(extent->end) : std::nullopt;
}

}  // namespace ellig
