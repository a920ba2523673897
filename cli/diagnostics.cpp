#include "diagnostics.hpp"

#include <unistd.h>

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
  if (bytes[0] < 0x80) return bytes[0] >= 0x20 && bytes[0] != 0x7f ? 1 : 0;
  const size_t size = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
  if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || bytes.size() < size) return 0;
  uint32_t code = bytes[0] & (0x7fU >> size);
  for (const uint8_t next : bytes.subspan(1, size - 1)) {
    if ((next & 0xc0U) != 0x80) return 0;
    code = code << 6U | (next & 0x3fU);
  }
  const auto within = [&](uint32_t first, uint32_t last) { return code >= first && code <= last; };
  constexpr std::array<uint32_t, 3> least{0xa0, 0x800, 0x10000};  // 0x80 to 0x9f are controls too
  const bool reorders_text = within(0x2028, 0x202e) || within(0x2066, 0x2069);
  return within(least.at(size - 2), 0x10ffff) && !within(0xd800, 0xdfff) && !reorders_text ? size : 0;
}

}  // namespace

Fault current_fault() {
  try {
    throw;
  } catch (const Stop& stop) {
    return stop.fault;
  } catch (const Refusal& refusal) {
    return {Exit::no, refusal.what()};
  } catch (const InputError& error) {
    return {Exit::usage, error.what()};
  } catch (const std::bad_alloc&) {
    return {Exit::system, "out of memory"};
  } catch (const std::exception& error) {
    return {Exit::system, error.what()};
  }
}

void throw_file_error(std::string_view name, int error) {
  const std::string message = concat({name, ": ", std::generic_category().message(error)});
  constexpr std::array faults_of_the_name{ENOENT, ENOTDIR, EISDIR, ENAMETOOLONG, ELOOP, EEXIST};
  if (std::ranges::count(faults_of_the_name, error) != 0) throw InputError(message);
  throw SystemError(message);
}

std::string concat(std::initializer_list<std::string_view> parts) {
  std::string whole;
  for (const std::string_view part : parts) whole += part;
  return whole;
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
