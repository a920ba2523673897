// The options of authorized_keys in sshd(8) and of allowed_signers in ssh-keygen(1), and the markers of known_hosts.
#include <ctime>

#include "keyfile/ssh.hpp"

namespace ellig::keyfile::ssh {
namespace {

using text::equals_ignoring_case;

// A name that ends in = takes a value. One that does not may follow "no-".
constexpr std::string_view option_names =
    "cert-authority valid-after= valid-before= expiry-time= restrict pty user-rc agent-forwarding port-forwarding "
    "X11-forwarding touch-required verify-required command= environment= from= namespaces= permitlisten= permitopen= "
    "principals= tunnel=";

// The entry of that list for an option, or an empty string.
std::string_view name_of(std::string_view option) {
  const size_t sign = option.find('=');
  const bool is_negated =
      sign > option.size() && text::starts_with_ignoring_case(option, "no-") && !contains(option, "-authority");
  const std::string_view name = sign < option.size() ? option.substr(0, sign + 1) : option.substr(is_negated ? 3 : 0);
  std::string_view names = option_names, known = text::take_word(names);
  while (!known.empty() && !equals_ignoring_case(name, known)) known = text::take_word(names);
  return known;
}

// Removes the text up to the first separator outside double quotes, in which \" stands for a quote.
std::string_view take_until(std::string_view& text, std::string_view separators) {
  size_t end = 0;
  for (bool is_quoted = false; end < text.size(); ++end) {
    end += std::min(text::find_any_of(text.substr(end), is_quoted ? "\"" : separators), text.size() - end);
    if (end == text.size() || text[end] != '"') break;
    if (end == 0 || text[end - 1] != '\\') is_quoted = !is_quoted;
  }
  const std::string_view taken = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return taken;
}

// YYYYMMDD[HHMM[SS]], in UTC if Z or UTC follows. Otherwise it is local, and as in OpenSSH that is standard time all
// year.
int64_t read_time(std::string_view value) {
  if (value.size() >= 2 && value.starts_with('"') && value.ends_with('"')) value = value.substr(1, value.size() - 2);
  std::string digits(value.substr(0, value.find_first_not_of("0123456789")));
  const std::string_view zone = value.substr(digits.size());
  const bool is_utc = equals_ignoring_case(zone, "Z") || equals_ignoring_case(zone, "UTC");
  const bool has_form = (digits.size() == 8 || digits.size() == 12 || digits.size() == 14) && (is_utc || zone.empty());
  digits.resize(14, '0');
  for (const size_t at : {12U, 10U, 8U, 6U, 4U}) digits.insert(at, " ");
  tm fields{};
  const char* end = strptime(digits.c_str(), "%Y %m %d %H %M %S", &fields);
  const time_t time = !has_form || end == nullptr || *end != 0 ? -1 : is_utc ? timegm(&fields) : mktime(&fields);
  if (time == -1) throw KeyError("a date on this SSH line is not of the form YYYYMMDD[HHMM[SS]][Z]", Cause::unusable);
  return time;
}

void add_option(std::string_view option, SshOptions& options) {
  const std::string_view name = name_of(option);
  if (name.empty()) throw KeyError("this SSH line has an unknown option, so OpenSSH refuses it too", Cause::unusable);
  // Of two dates for one end, the narrower counts.
  if (name == "valid-after=") {
    options.valid_after = std::max(options.valid_after.value_or(INT64_MIN), read_time(option.substr(name.size())));
  } else if (name == "valid-before=" || name == "expiry-time=") {
    options.valid_before = std::min(options.valid_before.value_or(INT64_MAX), read_time(option.substr(name.size())));
  } else if (name == "cert-authority") {
    options.is_authority = true;
  } else {
    options.others.emplace_back(option.substr(0, option.find('=')));
  }
}

}  // namespace

std::string_view take_field(std::string_view& line) {
  line = text::trim(line);
  return take_until(line, " \t\"");
}

SshOptions read_options(std::string_view leading_fields) {
  SshOptions options;
  for (bool has_names = false; !leading_fields.empty() && !options.is_revoked;) {
    std::string_view field = take_field(leading_fields);
    options.is_revoked = equals_ignoring_case(field, "@revoked");
    options.is_authority |= equals_ignoring_case(field, "@cert-authority");
    if (options.is_revoked || equals_ignoring_case(field, "@cert-authority")) continue;
    // One field may name hosts or principals, unless it looks like options. The hash of a host has an = too.
    bool has_options = has_names || field.starts_with('@');
    has_options |= contains(field, "=") && !field.starts_with('|') && !field.starts_with('"');
    std::vector<std::string_view> items;
    while (!field.empty()) has_options |= !name_of(items.emplace_back(take_until(field, ",\""))).empty();
    has_names = true;
    for (size_t i = 0; has_options && i < items.size(); ++i) add_option(items[i], options);
  }
  return options;
}

}  // namespace ellig::keyfile::ssh
