#include "io/passphrase.hpp"

#include <fcntl.h>

#include <memory>
#include <mutex>

#include "io/progress.hpp"
#include "io/source.hpp"
#include "process.hpp"

namespace ellig::cli {
namespace {

bool can_be_typed(const SecretText& passphrase) {
  unsigned unusual = 0;
  for (const uint8_t byte : bytes_of(text_of(passphrase))) unusual |= unsigned{byte < ' '} | unsigned{byte > '~'};
  if (declassify(unusual) == 0) return true;  // whether it is plain ASCII
  return count_unprintable(text_of(passphrase)) == 0 && text::find(text_of(passphrase), '\r') == std::string_view::npos;
}

}  // namespace

SecretText read_passphrase(const std::string& path) {
  Source source = Source::open(path);
  source.decode_text();
  while (!source.ended() && !text::has_any_of(source.data(), "\n")) {
    if (source.data().size() > size_t{1} << 20U) throw InputError(path + ": a line may have at most 1 MiB");
    source.await(source.data().size() + 1);
  }
  std::string_view line = source.data().substr(0, text::find(source.data(), '\n'));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return {line.begin(), line.end()};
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
  progress::expect(0);  // typing is not work
  return answer;
}

SecretText new_passphrase(const std::optional<std::string>& path, std::string_view prompt, std::string_view option) {
  SecretText passphrase = path ? read_passphrase(*path) : ask_passphrase(prompt, option);
  const std::string subject = concat({path ? *path + ": " : "", "the passphrase"});
  if (passphrase.empty()) throw InputError(subject + " is empty");
  if (!can_be_typed(passphrase)) {
    throw InputError(subject + " has a control character or is not UTF-8, so it could not be typed again");
  }
  if (!path && ask_passphrase("The same passphrase again: ", option) != passphrase)
    throw InputError("the passphrases differ");
  return passphrase;
}

PassphraseSource passphrase_source(std::optional<std::string> path, std::string prompt, std::string_view option) {
  struct Memory {
    std::mutex lock;
    std::optional<SecretText> answer;
  };
  return [path = std::move(path), prompt = std::move(prompt), option, memory = std::make_shared<Memory>()] {
    const std::scoped_lock lock(memory->lock);
    if (!memory->answer) memory->answer = path ? read_passphrase(*path) : ask_passphrase(prompt, option);
    return *memory->answer;
  };
}

}  // namespace ellig::cli
