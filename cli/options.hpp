// The options that more than one command takes.
#pragma once

#include "command.hpp"

namespace ellig::cli::option {

inline constexpr Option curve{"--curve", "-c", "NAME", "{curves}; the first is the default"};
inline constexpr Option from{"--from", "", "FORMAT",
                             "hex, base64, raw, pem, der, ssh, age, wg or xy; text is recognised"};
inline constexpr Option to{"--to", "", "FORMAT", "hex (the default), base64 or raw"};
inline constexpr Option output{"--output", "-o", "FILE", "write FILE, whole or not at all"};
inline constexpr Option force{"--force", "", "", "replace a file even if it holds a secret key"};
inline constexpr Option output_dir{"--output-dir", "", "DIR", "write a file of the same name in DIR for each input"};
inline constexpr Option uncompressed{"--uncompressed", "", "", "keys are in the curve's long form"};
inline constexpr Option x_only{"--x-only", "", "", "keys are x alone, as in BIP 340"};
inline constexpr Option with_filename{"--with-filename", "-H", "", "end each line with a tab and its file's name"};
inline constexpr Option keep_going{"--keep-going", "", "", "print - for a record that fails, and go on"};
inline constexpr Option jobs{"--jobs", "-j", "N", "use N threads; the default is one for each CPU"};
inline constexpr Option kernel{"--kernel", "", "NAME", "use this kernel; see 'ellig info --kernels'"};
inline constexpr Option quiet{"--quiet", "-q", "", "no warnings and no progress bar"};

inline constexpr Option key{"--key", "-k", "SECRET", "the file that holds the secret key", true};
inline constexpr Option passphrase_file{"--passphrase-file", "", "FILE", "its first line unlocks an encrypted key",
                                        true};
inline constexpr Option hidden_key{"--hidden-key", "", "", "the other party's keys are hidden keys"};
inline constexpr Option size{"--size", "", "N", "each hidden key has N bytes"};
inline constexpr Option offset{"--offset", "", "N",
                               "with --from raw, skip N bytes of each file; alone, take one string from each"};
inline constexpr Option stride{"--stride", "", "N", "with --from raw, the strings begin N bytes apart"};

inline constexpr Option message{"--message", "-m", "TEXT", "the message itself, instead of a file"};
inline constexpr Option lines{"--lines", "", "", "each line is a message"};
inline constexpr Option hidden{"--hidden", "", "", "signatures are in hidden form"};
inline constexpr Option prehash{"--prehash", "", "", "hash each message first; the default depends on the curve"};
inline constexpr Option no_prehash{"--no-prehash", "", "", "take each message as it is"};
inline constexpr Option dst{"--dst", "", "TAG", "the domain separation tag for hashing to the curve"};
inline constexpr Option hash{"--hash", "", "NAME", "sha256 or keccak256, where the curve has that choice"};

// The same option, described as one command means it.
constexpr Option described(Option option, std::string_view help) {
  option.help = help;
  return option;
}

inline constexpr Option to_key = described(to, "hex (the default), base64, raw, pem, der, ssh, age, wg or xy");
inline constexpr Option from_bytes = described(from, "hex, base64 or raw; text is recognised");

}  // namespace ellig::cli::option
