#include "diagnostics.hpp"

#include <unistd.h>
#include <utf8proc.h>

#include <atomic>
#include <system_error>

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

}  // namespace

std::optional<Fault> fault_of(const std::function<void()>& step) {
  try {
    step();
    return std::nullopt;
  } catch (const Stop& stop) {
    return stop.fault;
  } catch (const InputError& error) {
    return Fault{Exit::usage, error.what()};
  } catch (const std::bad_alloc&) {
    return Fault{Exit::system, "out of memory"};
  } catch (const std::exception& error) {
    return Fault{Exit::system, error.what()};
  }
}

void throw_file_error(std::string_view name, int error, std::string_view remedy) {
  const std::string_view unknown = unknown_part_of(name);
  const std::string shown = concat({name.substr(0, name.size() - unknown.size()),
                                    could_be_key(unknown) ? " (a name that looks like a key is not shown)" : unknown});
  const std::string message = locate(text::trim(shown), 0, with_remedy(std::generic_category().message(error), remedy));
  constexpr std::array faults_of_the_name{ENOENT, ENOTDIR, EISDIR, ENAMETOOLONG, ELOOP, EEXIST};
  if (std::ranges::count(faults_of_the_name, error) != 0) throw InputError(message);
  throw SystemError(message);
}

// Names in lower case often have many dashes and slashes, while base64 has both cases.
bool could_be_key(std::string_view argument) {
  const bool has_both_cases = text::has_upper_case(argument) && text::has_lower_case(argument);
  return text::has_run(argument, 24, "") || text::has_run(argument, 40, has_both_cases ? "+/-_:" : ":");
}

std::string_view unknown_part_of(std::string_view path) {
  size_t known = path.size();
  while (known != 0 && access(std::string(path.substr(0, known)).c_str(), F_OK) != 0) {
    known = known == 1 ? 0 : path.rfind('/', known - 2) + 1;
  }
  return path.substr(known);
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

std::string printable(std::string_view text, Layout layout) {
  std::string escaped;
  while (!text.empty()) {
    const bool is_layout = text[0] == '\t' || text[0] == '\n' || text.starts_with("\r\n");
    const size_t size = is_layout && layout == Layout::kept ? 1 : printable_size(bytes_of(text));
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
