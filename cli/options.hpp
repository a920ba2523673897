// The options that more than one command takes.
#pragma once

#include "command.hpp"

namespace ellig::cli::option {

inline constexpr Option curve{"--curve", "-c", "NAME", "curve25519 (the default), ed25519, curve1174 or gls254"};
inline constexpr Option from{"--from", "", "FORMAT",
                             "hex, base64, raw, pem, der, ssh, age, wg or xy; text is recognised"};
inline constexpr Option to{"--to", "", "FORMAT", "hex (the default), base64 or raw"};
inline constexpr Option output{"--output", "-o", "FILE", "write FILE, whole or not at all"};
inline constexpr Option with_filename{"--with-filename", "-H", "", "end each line with a tab and its file's name"};
inline constexpr Option keep_going{"--keep-going", "", "", "print - for a record that fails, and go on"};
inline constexpr Option jobs{"--jobs", "-j", "N", "use N threads; the default is one for each CPU"};
inline constexpr Option kernel{"--kernel", "", "NAME", "use this kernel; see 'ellig info --kernels'"};
inline constexpr Option quiet{"--quiet", "-q", "", "no warnings and no progress bar"};

inline constexpr Option key{"--key", "-k", "SECRET", "the file that holds the secret key", true};
inline constexpr Option passphrase_file{"--passphrase-file", "", "FILE", "its first line unlocks an encrypted key",
                                        true};
inline constexpr Option hidden_key{"--hidden-key", "", "", "the other party's keys are hidden keys"};
inline constexpr Option size{"--size", "", "N", "each hidden key has N bytes: 32 or 64"};

inline constexpr Option message{"--message", "-m", "TEXT", "the message itself, instead of a file"};
inline constexpr Option lines{"--lines", "", "", "each line is a message"};
inline constexpr Option hidden{"--hidden", "", "", "signatures are in hidden form"};
inline constexpr Option prehash{"--prehash", "", "", "hash each message first (default on curve1174 and gls254)"};
inline constexpr Option no_prehash{"--no-prehash", "", "", "do not (default on curve25519 and ed25519)"};

// The same option, described as one command means it.
constexpr Option described(Option option, std::string_view help) {
  option.help = help;
  return option;
}

inline constexpr Option to_key = described(to, "hex (the default), base64, raw, pem, der, ssh, age, wg or xy");
inline constexpr Option from_bytes = described(from, "hex, base64 or raw; text is recognised");

}  // namespace ellig::cli::option
