// The options that several commands share. A command may describe one in its own words.
#pragma once

#include "command.hpp"

namespace ellig::cli::option {

constexpr Option curve{"--curve", "-c", "NAME", "; by default the first, unless a key names another"};
constexpr Option from = Option{"--from", "", "FORMAT", "; text is recognised"}.listing(Kind::public_key);
constexpr Option to = Option{"--to", "", "FORMAT", "; the default is hex"}.listing(Kind::hidden_key);
constexpr Option output{"--output", "-o", "FILE", "write FILE, whole or not at all"};
constexpr Option force{"--force", "", "", "replace a file even if it holds a secret key"};
constexpr Option output_dir =
    Option{"--output-dir", "", "DIR", "write a file of the same name in DIR for each input; folders are mirrored"}
        .excluding("--output");
constexpr Option uncompressed{"--uncompressed", "", "", "keys are in the curve's long form"};
constexpr Option x_only = Option{"--x-only", "", "", "keys are x alone, as in BIP 340"}.excluding("--uncompressed");
constexpr Option with_filename{"--with-filename", "-H", "", "end each line with a tab and its file's name"};
constexpr Option keep_going{"--keep-going", "", "", "print - for a record that fails, and go on"};
constexpr Option jobs{"--jobs", "-j", "N", "use N threads; the default is one for each CPU"};
constexpr Option kernel{"--kernel", "", "NAME", "use this kernel; see 'ellig info --kernels'"};
constexpr Option help{"--help", "-h", "", "print this help"};
constexpr Option quiet{"--quiet", "-q", "", "no warnings and no progress bar"};

constexpr Option key{"--key", "-k", "SECRET", "the file that holds the secret key", true};
constexpr Option passphrase_file{"--passphrase-file", "", "FILE", "its first line unlocks an encrypted key", true};
constexpr Option hidden_key{"--hidden-key", "", "", "the other party's keys are hidden keys"};
constexpr Option size{"--size", "", "N", "each hidden key has N bytes"};
constexpr Option offset{"--offset", "", "N",
                        "with --from raw, skip N bytes of each file; alone, take one string from each"};
constexpr Option stride{"--stride", "", "N", "with --from raw, the strings begin N bytes apart"};

constexpr Option message{"--message", "-m", "TEXT", "the message itself, instead of a file"};
constexpr Option lines{"--lines", "", "", "each line is a message"};
constexpr Option hidden{"--hidden", "", "", "signatures are in hidden form"};
constexpr Option prehash{"--prehash", "", "", "hash each message first; the default depends on the curve"};
constexpr Option no_prehash = Option{"--no-prehash", "", "", "take each message as it is"}.excluding("--prehash");
constexpr Option dst{"--dst", "", "TAG", "the domain separation tag for hashing to the curve"};
constexpr Option hash{"--hash", "", "NAME", "sha256 or keccak256, where the curve has that choice"};

constexpr Option count{"--count", "-n", "N", "make N keys, one a line"};
constexpr Option bare = Option{"--bare", "", "", ""}.excluding("--uncompressed --x-only");
constexpr Option of_signatures = Option{"--signature", "", "", ""}.excluding("--bare --size --uncompressed --x-only");
constexpr Option of_ciphertexts =
    Option{"--ciphertext", "", "", ""}.excluding("--signature --bare --size --uncompressed --x-only");
constexpr Option plain{"--plain", "", "", ""};
constexpr Option pairs = Option{"--pairs", "", "", "each line has a secret key of its own in front"}.excluding("--key");
constexpr Option public_key{"--public-key", "-p", "PUBLIC",
                            "the signer's key or its file: one for all, or one for each", true};
constexpr Option signature{"--signature", "-s", "SIGNATURE", "the signature, or a file with one for each message",
                           true};
constexpr Option json{"--json", "", "", "print the report as JSON"};
constexpr Option kernels{"--kernels", "", "", "list only the kernels that run here, one a line, best first"};
constexpr Option self_test =
    Option{"--self-test", "", "", "check every operation of every kernel against known answers"}.excluding(
        "--kernels --kernel");

constexpr Option passphrase{"--passphrase", "", "", ""};
constexpr Option recipient{"--recipient", "-r", "PUBLIC", "a public key, or a file of them; may be repeated",
                           true,          true};
constexpr Option sign_with{"--sign-with", "", "SECRET", "sign the data with the secret key in this file", true};
constexpr Option no_pad{"--no-pad", "", "", "add no padding, so that the file's length shows the data's"};
constexpr Option pad_to =
    Option{"--pad-to", "", "SIZE", "write exactly SIZE bytes: a number, or with K, M or G"}.excluding("--no-pad");
constexpr Option key_passphrase_file{"--key-passphrase-file", "", "FILE", "its first line unlocks an encrypted key",
                                     true};
constexpr Option keys{"--key", "-k", "SECRET", "a file of secret keys; may be repeated", true, true};
constexpr Option signer{
    "--signer", "", "PUBLIC", "require a signature by this key, or one in this file; may be repeated", true, true};

constexpr Option secret = Option{"--secret", "", "", "write the secret keys"}.excluding(
    "--public --uncompressed --x-only --output-dir --with-filename --keep-going");
constexpr Option are_public{"--public", "", "",
                            "bare base64 is a public key, even if it looks like a WireGuard secret"};
constexpr Option new_passphrase =
    Option{"--new-passphrase", "", "", "encrypt, under a passphrase that is asked for twice"}.needing(secret);
constexpr Option new_passphrase_file =
    Option{"--new-passphrase-file", "", "FILE", "encrypt, under its only line", true}.needing(secret);
constexpr Option no_passphrase =
    Option{"--no-passphrase", "", "", "write an encrypted key without its passphrase"}.needing(secret).excluding(
        "--new-passphrase --new-passphrase-file");

// Adds the options of every command that prints a line for each record.
inline std::vector<Option> for_records(std::vector<Option> own) {
  own.insert(own.end(), {output, force, with_filename, keep_going, jobs, kernel, quiet});
  return own;
}

}  // namespace ellig::cli::option
