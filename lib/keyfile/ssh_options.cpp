// The options of authorized_keys in sshd(8) and of allowed_signers in ssh-keygen(1), and the markers of known_hosts.
#include <charconv>
#include <chrono>
#include <ctime>
#include <limits>

#include "keyfile/ssh.hpp"

namespace ellig {
namespace {

using namespace std::string_view_literals;
using text::equals_ignoring_case;

constexpr std::array flags{"restrict"sv,
                           "pty"sv,
                           "no-pty"sv,
                           "user-rc"sv,
                           "no-user-rc"sv,
                           "agent-forwarding"sv,
                           "no-agent-forwarding"sv,
                           "port-forwarding"sv,
                           "no-port-forwarding"sv,
                           "X11-forwarding"sv,
                           "no-X11-forwarding"sv,
                           "touch-required"sv,
                           "no-touch-required"sv,
                           "verify-required"sv,
                           "no-verify-required"sv};
constexpr std::array with_values{"command"sv,      "environment"sv, "from"sv,       "namespaces"sv,
                                 "permitlisten"sv, "permitopen"sv,  "principals"sv, "tunnel"sv};

std::optional<std::string_view> listed(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find_if(names, [&](auto known) { return equals_ignoring_case(name, known); });
  return found == names.end() ? std::nullopt : std::optional(*found);
}

// Removes the text up to the first comma outside double quotes, in which \" stands for a quote.
std::string_view take_item(std::string_view& field) {
  size_t size = 0;
  for (bool quoted = false; size < field.size() && (quoted || field[size] != ','); ++size) {
    if (field[size] == '"' && (size == 0 || field[size - 1] != '\\')) quoted = !quoted;
  }
  const std::string_view item = field.substr(0, size);
  field.remove_prefix(std::min(size + 1, field.size()));
  return item;
}

// How far this machine's clocks are ahead of UTC at that time.
int64_t zone_offset(int64_t time) {
  using Limits = std::numeric_limits<time_t>;
  const auto nearest = static_cast<time_t>(std::clamp<int64_t>(time, Limits::min(), Limits::max()));
  tm local{};
  return localtime_r(&nearest, &local) != nullptr ? local.tm_gmtoff : 0;
}

// YYYYMMDD[HHMM[SS]], in this machine's zone unless Z or UTC follows.
std::optional<int64_t> read_time(std::string_view value) {
  using namespace std::chrono;
  if (value.size() >= 2 && value.starts_with('"') && value.ends_with('"')) value = value.substr(1, value.size() - 2);
  const size_t digits = std::min(value.find_first_not_of("0123456789"), value.size());
  const std::string_view zone = value.substr(digits);
  const bool is_utc = equals_ignoring_case(zone, "Z") || equals_ignoring_case(zone, "UTC");
  if ((digits != 8 && digits != 12 && digits != 14) || (!is_utc && !zone.empty())) return std::nullopt;
  const auto number = [&](size_t at, size_t size) {
    uint16_t result = 0;
    if (at < digits) std::from_chars(&value[at], &value[at] + size, result);
    return result;
  };
  const year_month_day date{year(number(0, 4)), month(number(4, 2)), day(number(6, 2))};
  if (!date.ok() || number(8, 2) > 23 || number(10, 2) > 59 || number(12, 2) > 60) return std::nullopt;
  const sys_seconds moment =
      sys_seconds(sys_days(date)) + hours(number(8, 2)) + minutes(number(10, 2)) + seconds(number(12, 2));
  const int64_t time = moment.time_since_epoch().count();
  return is_utc ? time : time - zone_offset(time - zone_offset(time));
}

std::string written(int64_t time) {
  using namespace std::chrono;
  const sys_seconds moment{seconds(time)};
  const year_month_day date{floor<days>(moment)};
  const hh_mm_ss clock{moment - floor<days>(moment)};
  const auto two_digits = [](int64_t number) { return std::to_string(100 + number).substr(1); };
  return std::to_string(int{date.year()}) + '-' + two_digits(unsigned{date.month()}) + '-' +
         two_digits(unsigned{date.day()}) + ' ' + two_digits(clock.hours().count()) + ':' +
         two_digits(clock.minutes().count()) + ':' + two_digits(clock.seconds().count()) + " UTC";
}

// Of two dates for one end, the narrower counts.
void read_date(std::string_view value, bool is_start, SshOptions& options) {
  const std::optional<int64_t> time = read_time(value);
  options.has_unreadable_date |= !time;
  std::optional<int64_t>& end = is_start ? options.valid_after : options.valid_before;
  if (time && (!end || (is_start ? *time > *end : *time < *end))) end = time;
}

}  // namespace

void keyfile::ssh::read_options(std::string_view field, SshOptions& options) {
  while (!field.empty()) {
    const std::string_view item = take_item(field);
    const std::string_view name = item.substr(0, item.find('='));
    const bool has_value = name.size() < item.size();
    const std::string_view value = has_value ? item.substr(name.size() + 1) : "";
    const auto is = [&](auto... names) { return (equals_ignoring_case(name, names) || ...); };
    if (is("cert-authority", "@cert-authority")) {
      options.is_authority = true;
    } else if (is("valid-after", "valid-before", "expiry-time")) {
      read_date(value, is("valid-after"), options);
    } else if (const auto known = has_value ? listed(with_values, name) : listed(flags, name)) {
      if (std::ranges::count(options.others, *known) == 0) options.others.push_back(*known);
    } else if (value.starts_with('"') || name.starts_with('@')) {  // the hash of a host has an = too, but no quote
      options.others.emplace_back("an unknown option");
    }
  }
}

std::optional<std::string> SshOptions::objection(int64_t now) const {
  if (is_authority)
    return "this SSH key is marked cert-authority, so it vouches for other keys and is no signer itself";
  if (has_unreadable_date) return "a date on this SSH line is not of the form YYYYMMDD[HHMM[SS]][Z]";
  if (valid_before && now > *valid_before) return "this SSH key was valid only until " + written(*valid_before);
  if (valid_after && now < *valid_after) return "this SSH key is not valid until " + written(*valid_after);
  return std::nullopt;
}

}  // namespace ellig
