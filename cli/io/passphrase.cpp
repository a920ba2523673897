#include "io/passphrase.hpp"

#include "io/progress.hpp"
#include "io/source.hpp"
#include "process.hpp"

namespace ellig::cli {
namespace {

SecretText checked(SecretText passphrase, const std::string& subject) {
  if (passphrase.empty()) throw InputError(subject + " is empty");
  const std::string_view text = text_of(passphrase);
  unsigned unusual = 0;
  for (const uint8_t byte : bytes_of(text)) unusual |= unsigned{byte < ' '} | unsigned{byte > '~'};
  if (declassify(unusual) == 0) return passphrase;  // this reveals only whether it is plain ASCII
  if (count_unprintable(text) == 0 && text::find(text, '\r') == std::string_view::npos) return passphrase;
  throw InputError(subject + " has a control character or is not UTF-8, so it could not be typed again");
}

// Returns the line as UTF-8, without a byte-order mark, CR or LF.
SecretText first_line(const std::string& path, bool must_be_only_line) {
  Source source = Source::open(path);
  source.decode_text();
  while (!source.ended() && (must_be_only_line || !text::has_any_of(source.data(), "\n"))) {
    if (source.fault()) throw Stop(*source.fault());
    if (source.data().size() > size_t{1} << 20U) throw InputError(path + ": a passphrase may have at most 1 MiB");
    source.extend();
  }
  std::string_view line = source.data().substr(0, text::find(source.data(), '\n'));
  if (must_be_only_line && source.data().find_first_not_of(" \t\r\n", line.size()) != std::string_view::npos) {
    throw InputError(path + " has more than one line; a new passphrase must be the only line of its file");
  }
  if (line.ends_with('\r')) line.remove_suffix(1);
  return {line.begin(), line.end()};
}

}  // namespace

SecretText read_passphrase(const std::string& path) {
  return checked(first_line(path, false), path + ": the passphrase");
}

SecretText ask_passphrase(std::string_view prompt, std::string_view option) {
  const Descriptor terminal(open("/dev/tty", O_RDWR));
  if (!terminal.is_open()) {
    throw InputError(concat({"a passphrase is needed and there is no terminal to ask on; use ", option}));
  }
  const EchoOff echo_off(terminal.number());
  progress::clear();
  write_all(terminal.number(), printable(prompt));
  SecretText answer;
  for (char next = 0; read(terminal.number(), &next, 1) == 1 && next != '\n';) answer.push_back(next);
  progress::expect(0);  // restart the progress bar's clock
  return answer;
}

SecretText new_passphrase(std::optional<std::string_view> path, std::string_view prompt, std::string_view option) {
  if (path) return checked(first_line(std::string(*path), true), concat({*path, ": the passphrase"}));
  SecretText passphrase = checked(ask_passphrase(prompt, option), "the passphrase");
  if (ask_passphrase("The same passphrase again: ", option) != passphrase) throw InputError("the passphrases differ");
  return passphrase;
}

SecretText KeyPassphrase::operator()() const {
  const std::scoped_lock lock(answer->lock);
  if (!answer->text) answer->text = path ? first_line(std::string(*path), false) : ask_passphrase(prompt, option);
  return *answer->text;
}

void KeyPassphrase::refuse_if_unused(std::string_view remedy) const {
  if (!path || answer->text) return;
  throw InputError(with_remedy(concat({option, " has no use here, since no key that was read is encrypted"}), remedy));
}

}  // namespace ellig::cli
