// Exit statuses, and all that goes to standard error. A command fails by throwing: an InputError ends the run with
// Exit::usage, a SystemError with Exit::system, and a Stop with the status that it carries.
#pragma once

#include <algorithm>
#include <cerrno>
#include <functional>

#include "ellig/errors.hpp"
#include "ellig/text.hpp"

namespace ellig::cli {

// `no` means that the input was well formed, and the answer is no. With several failures, the highest wins.
enum class Exit : uint8_t { ok, no, usage, system };

struct Fault {
  Exit exit;
  std::string message = {};  // empty if there is nothing to say
};

struct Stop : std::exception {
  explicit Stop(Fault reason) : fault(std::move(reason)) {}
  Fault fault;
};

inline constexpr const char* secret_as_argument =
    "a secret key is never taken as an argument, since other users can see those; give its file, or - for standard "
    "input";

// Runs the step, and classifies what it throws.
std::optional<Fault> fault_of(const std::function<void()>& step);

// Throws "NAME: the error's text": an InputError if the name is at fault, and otherwise a SystemError.
[[noreturn]] void throw_file_error(std::string_view name, int error = errno, std::string_view remedy = {});

std::string concat(std::initializer_list<std::string_view> parts);

using text::join;

// Whether an argument has a long run of hex or base64 digits. It may then be a value, or a secret that must not be
// quoted.
bool could_be_key(std::string_view argument);

// What is left of a path after the folders that exist. Only that part could be a key in place of a file's name.
std::string_view unknown_part_of(std::string_view path);

// Followed by spaces up to the width, and by at least one.
inline std::string padded(std::string_view text, size_t width) {
  return concat({text, std::string(text.size() < width ? width - text.size() : 1, ' ')});
}

// "FILE:LINE: cause", or without the line if that is 0.
std::string locate(std::string_view source, uint64_t line, std::string_view cause);

// "cause; remedy", unless there is no remedy.
std::string with_remedy(std::string_view cause, std::string_view remedy);

// For a word that is not the name of any of the known items.
template <class Name = std::identity>
[[noreturn]] void refuse_unknown(std::string_view what, std::string_view word, const auto& known, Name name = {}) {
  constexpr size_t longest_quoted = 24;  // a longer word may be a secret in the wrong place
  std::vector<std::string_view> names(known.size());
  std::ranges::transform(known, names.begin(), [&](const auto& item) { return std::invoke(name, item); });
  const std::string quoted = word.size() <= longest_quoted ? concat({" '", word, "'"}) : "";
  throw InputError(concat({"unknown ", what, quoted, "; choose from ", join(names, ", ")}));
}

enum class Layout : bool { escaped, kept };  // of tabs, LF and CRLF

// Escapes whatever could steer a terminal or is not UTF-8. Reports are escaped for their callers.
std::string printable(std::string_view text, Layout layout = Layout::escaped);

// The bytes that are neither white space nor part of a character that is fit to print.
size_t count_unprintable(std::string_view text);

// Whether the bytes are unlikely to be text in any 8-bit encoding.
bool looks_binary(std::string_view text);

// Each prints one line that begins "ellig: ". Any thread may call them.
void report(std::string_view message);
void advise(std::string_view message);              // not when quiet
void advise_on_terminal(std::string_view message);  // and only if a person is watching
inline void warn(std::string_view message) { advise(concat({"warning: ", message})); }
inline void insist(std::string_view message) { report(concat({"warning: ", message})); }  // even when quiet

void be_quiet();

}  // namespace ellig::cli
