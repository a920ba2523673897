#include "engine/framing.hpp"

namespace ellig {
namespace {

using namespace std::string_literals;

std::string default_tag(Curve curve) {
  const std::string ours = "ellig-V01-CS01-with-";
  if (curve == Curve::curve1174) return ours + "curve1174_XMD:SHA-512_ELL1_RO_";
  return ours + (curve == Curve::ed25519 ? "edwards25519" : "curve25519") + "_XMD:SHA-512_ELL2_RO_";
}

}  // namespace

std::string tag_with_length(Curve curve, DomainTag tag) {
  std::string text = tag ? std::string(*tag) : default_tag(curve);
  if (text.size() > 255) {
    StreamingHash hash(Hash::sha512);
    hash.update(bytes_of("H2C-OVERSIZE-DST-" + text));
    text.resize(64);
    hash.finish(flatten_writable(text));
  }
  return text + static_cast<char>(text.size());
}

Framing hash_to_curve_framing(Curve curve, DomainTag tag) {
  if (tag && tag->empty()) throw InputError("the domain separation tag must not be empty");
  if (curve == Curve::gls254) {
    const std::string lead = tag ? '\x48' + std::string(*tag) + '\0' : "\x52";
    return {Hash::blake2s, {'\x01' + lead, '\x02' + lead}, ""};
  }
  // A block of zeros; then the 96 bytes wanted, in two bytes, and the index 0.
  return {Hash::sha512, {std::string(128, '\0')}, "\x00\x60\x00"s + tag_with_length(curve, tag)};
}

}  // namespace ellig
