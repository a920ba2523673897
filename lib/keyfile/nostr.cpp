// Nostr's keys (NIP-19), which are those of BIP 340.
#include "keyfile/bech32_key.hpp"

namespace ellig::formats {
namespace {

using namespace keyfile;

constexpr Bech32Key nostr{"secp256k1", "npub", "nsec", Encoding::x_only};

// As in a link (NIP-21).
std::string_view without_scheme(std::string_view record) {
  constexpr std::string_view scheme = "nostr:";
  return record.substr(text::starts_with_ignoring_case(record, scheme) ? scheme.size() : 0);
}

constexpr Format nostr_format(std::string_view name, Format::Holds holds) {
  return {.name = name,
          .holds = holds,
          .recognise = [](std::string_view record) { return nostr.recognise(without_scheme(record)); },
          .read =
              [](std::string_view record, const KeyReader& reader) {
                return nostr.read(text::first_column(without_scheme(record)), reader,
                                  "the Nostr key is damaged: its length or its checksum is wrong");
              },
          .encoding = [](const Suite& suite) { return only_if(suite.name == nostr.suite_name, nostr.encoding); },
          .write = [](const Key& key, std::string_view /*passphrase*/) { return nostr.write(key); }};
}

}  // namespace

extern constexpr Format npub = nostr_format("npub", Format::Holds::public_keys);
extern constexpr Format nsec = nostr_format("nsec", Format::Holds::secret_keys);

}  // namespace ellig::formats
