#include "diagnostics.hpp"

#include <unistd.h>
#include <utf8proc.h>

#include <algorithm>
#include <atomic>
#include <system_error>

#include "ellig/text.hpp"
#include "io/progress.hpp"

namespace ellig::cli {
namespace {

std::atomic<bool> quiet = false;

// The size of the UTF-8 character that begins `bytes`, or 0 if it is malformed or unfit to print.
size_t printable_size(ByteView bytes) {
  int32_t code = 0;
  const auto size = utf8proc_iterate(bytes.data(), std::ssize(bytes), &code);
  const bool reorders_text = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return size < 0 || utf8proc_category(code) == UTF8PROC_CATEGORY_CC || reorders_text ? 0 : static_cast<size_t>(size);
}

// The digits of a secret key have no marker, and may have been given where a file's name belongs.
bool could_be_secret(std::string_view name) {
  SecretBytes bytes(name.size());
  for (std::string_view word; !(word = text::take_word(name)).empty();) {
    if ((word.ends_with('=') ? text::from_base64(word, bytes) : text::from_written_hex(word, bytes)) >= sizeof(Bytes32))
      return true;
  }
  return false;
}

}  // namespace

std::optional<Fault> fault_of(const std::function<void()>& step) {
  try {
    step();
    return std::nullopt;
  } catch (const Stop& stop) {
    return stop.fault;
  } catch (const Refusal& refusal) {
    return Fault{Exit::no, refusal.what()};
  } catch (const InputError& error) {
    return Fault{Exit::usage, error.what()};
  } catch (const std::bad_alloc&) {
    return Fault{Exit::system, "out of memory"};
  } catch (const std::exception& error) {
    return Fault{Exit::system, error.what()};
  }
}

void throw_file_error(std::string_view name, int error, std::string_view remedy) {
  if ((error == ENOENT || error == ENAMETOOLONG) && could_be_secret(name))
    name = "a name that looks like a key, and so is not shown";
  const std::string message = locate(name, 0, with_remedy(std::generic_category().message(error), remedy));
  constexpr std::array faults_of_the_name{ENOENT, ENOTDIR, EISDIR, ENAMETOOLONG, ELOOP, EEXIST};
  if (std::ranges::count(faults_of_the_name, error) != 0) throw InputError(message);
  throw SystemError(message);
}

std::string concat(std::initializer_list<std::string_view> parts) {
  std::string whole;
  for (const std::string_view part : parts) whole += part;
  return whole;
}

std::string locate(std::string_view source, uint64_t line, std::string_view cause) {
  return concat({source, line == 0 ? "" : ":" + std::to_string(line), ": ", cause});
}

std::string with_remedy(std::string_view cause, std::string_view remedy) {
  return concat({cause, remedy.empty() ? "" : "; ", remedy});
}

std::string printable(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const size_t size = printable_size(bytes_of(text));
    if (size != 0) {
      escaped += text.substr(0, size);
    } else {
      escaped += "\\x00";
      text::to_hex(bytes_of(text).first(1), std::span(escaped).last(2));
    }
    text.remove_prefix(std::max<size_t>(size, 1));
  }
  return escaped;
}

size_t count_unprintable(std::string_view text) {
  size_t count = 0;
  for (ByteView rest = bytes_of(text); !rest.empty();) {
    const size_t size = printable_size(rest);
    if (size == 0 && (rest[0] < '\t' || rest[0] > '\r')) ++count;
    rest = rest.subspan(std::max<size_t>(size, 1));
  }
  return count;
}

bool looks_binary(std::string_view text) {
  const auto is_control = [](uint8_t byte) { return byte < 0x20 && (byte < '\t' || byte > '\r'); };
  return std::ranges::any_of(bytes_of(text), is_control) ||
         4 * count_unprintable(text) > text.size();  // Latin-1 has some
}

void report(std::string_view message) {
  if (!message.empty()) progress::print_above(concat({"ellig: ", printable(message), "\n"}));
}

void insist(std::string_view message) { report(concat({"warning: ", message})); }

void warn(std::string_view message) { advise(concat({"warning: ", message})); }

void advise(std::string_view message) {
  if (!quiet) report(message);
}

void advise_on_terminal(std::string_view message) {
  if (isatty(STDERR_FILENO) != 0) advise(message);
}

void be_quiet() {
  quiet = true;
  progress::disable();
}

}  // namespace ellig::cli
