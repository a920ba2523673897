#include "records/passphrase.hpp"

#include <fcntl.h>

#include <memory>
#include <mutex>

#include "diagnostics.hpp"
#include "io/progress.hpp"
#include "process.hpp"
#include "records/reader.hpp"

namespace ellig::cli {
namespace {

SecretText first_line(const std::string& path) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  Window window(Input::open(path), Window::Encoding::text);
  while (!window.ended() && text::find(window.data(), "\n") == std::string_view::npos) {
    if (window.data().size() > longest_line) throw InputError(concat({path, ": a line may have at most 1 MiB"}));
    window.extend();
  }
  std::string_view line = window.data().substr(0, text::find(window.data(), "\n"));
  if (line.ends_with('\r')) line.remove_suffix(1);
  if (text::starts_with(line, byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  return {line.begin(), line.end()};
}

SecretText ask() {
  const Descriptor terminal(open("/dev/tty", O_RDWR));
  if (!terminal.is_open()) {
    throw InputError("the key is encrypted and there is no terminal to ask on; use --passphrase-file");
  }
  const EchoOff echo_off(terminal.number());
  progress::clear();
  write_all(terminal.number(), "Passphrase for the secret key: ");
  SecretText answer;
  for (char next = 0; read(terminal.number(), &next, 1) == 1 && next != '\n';) answer.push_back(next);
  progress::expect(0);  // typing is not work
  return answer;
}

}  // namespace

PassphraseSource passphrase_source(std::optional<std::string> path) {
  struct Memory {
    std::mutex lock;
    std::optional<SecretText> answer;
  };
  return [path = std::move(path), memory = std::make_shared<Memory>()] {
    const std::scoped_lock lock(memory->lock);
    if (!memory->answer) memory->answer = path ? first_line(*path) : ask();
    return *memory->answer;
  };
}

}  // namespace ellig::cli
