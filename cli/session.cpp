#include "session.hpp"

#include <sched.h>

#include <algorithm>
#include <cstdlib>

#include "records/passphrase.hpp"
#include "suggest.hpp"

namespace ellig::cli {
namespace {

// More threads than this would pass the memory limit, and only wait for the one that reads.
constexpr unsigned most_threads = 32;

std::string_view environment(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

Curve parse_curve(std::string_view word, std::string_view what) {
  if (const auto curve = curve_named(word)) return *curve;
  std::array<std::string_view, all_curves.size()> names;
  std::ranges::transform(all_curves, names.begin(), [](Curve curve) { return name(curve); });
  throw InputError(complain_of_unknown(what, word, names));
}

Curve default_curve() {
  const std::string_view word = environment("ELLIG_CURVE");
  return word.empty() ? Curve::curve25519 : parse_curve(word, "ELLIG_CURVE");
}

uint64_t usable_cpus() {
  cpu_set_t cpus;
  // It fails only on a machine with more CPUs than the set can hold.
  return sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? static_cast<unsigned>(CPU_COUNT(&cpus)) : most_threads;
}

}  // namespace

Session::Session(Arguments arguments)
    : Arguments(std::move(arguments)),
      jobs_(static_cast<unsigned>(
          std::min<uint64_t>(number(option::jobs, 1, 65536).value_or(usable_cpus()), most_threads))),
      passphrase_(passphrase_source(text(option::passphrase_file))) {
  if (has(option::quiet)) be_quiet();
  if (const auto word = text(option::curve)) offer_curve(parse_curve(*word, "curve"), "-c");
}

Curve Session::curve() const { return named_curve_ ? *named_curve_ : default_curve(); }

void Session::offer_curve(Curve curve, std::string_view source) {
  if (named_curve_) return;
  named_curve_ = curve;
  curve_source_ = source;
}

void Session::require_curve(Curve curve) const {
  if (curve == this->curve()) return;
  const std::string conflict = concat({"this key is on ", name(curve), ", but the run is on ", name(this->curve())});
  if (!named_curve_) throw InputError(concat({conflict, "; add -c ", name(curve)}));
  throw InputError(concat({conflict, " because of ", curve_source_, "; a run has one curve"}));
}

void Session::advise_how_to_decode() const {
  if (curve() == Curve::curve25519 && environment("ELLIG_CURVE").empty()) return;
  advise_on_terminal(concat({"a hidden key cannot name its curve; decode with -c ", name(curve())}));
}

std::string Session::kernel() const { return text(option::kernel).value_or(std::string(environment("ELLIG_KERNEL"))); }

size_t Session::batch_size() const {
  constexpr size_t for_all_threads = 16384;
  constexpr size_t for_full_speed = 2048;
  return std::min(for_all_threads / jobs_, for_full_speed);
}

Output Session::open_output(Access access) const {
  const std::string path = text(option::output).value_or("-");
  const FileStatus output = path == "-" ? status_of(STDOUT_FILENO) : status_of(path);
  for (const std::string& input : is_regular(output) ? possible_inputs() : std::vector<std::string>{}) {
    if (same_file(output, status_of_input(input))) {
      throw InputError(concat({path == "-" ? input : path, ": the output is also an input; write to another file"}));
    }
  }
  return Output(path, access);
}

}  // namespace ellig::cli
