#include "session.hpp"

#include <sched.h>

#include <cstdlib>

namespace ellig::cli {
namespace {

// More threads than this would pass the memory limit, and only wait for the one that reads.
constexpr unsigned most_threads = 32;

uint64_t usable_cpus() {
  cpu_set_t cpus;
  // It fails only on a machine with more CPUs than the set can hold.
  return sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? static_cast<unsigned>(CPU_COUNT(&cpus)) : most_threads;
}

}  // namespace

std::string_view environment(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

Session::Session(const Command& command, std::span<const std::string> words) {
  constexpr size_t records_for_all_threads = 16384, records_for_full_speed = 2048;
  bind(command, words);
  if (has(option::help)) return;
  inputs = operands.empty() && !values_.contains(from_command) ? std::vector<std::string>{"-"} : operands;
  output = text(option::output).value_or("-");
  possible_inputs.insert(possible_inputs.begin(), inputs.begin(), inputs.end());
  jobs = threads_that_fit(at_most(number(option::jobs, 1, 65536).value_or(usable_cpus()), most_threads));
  batch_size = std::min(records_for_all_threads / jobs, records_for_full_speed);
  // With --passphrase, --passphrase-file holds that passphrase, so a key needs the other option.
  const Option& unlocker = has(option::passphrase) || has(option::key_passphrase_file) ? option::key_passphrase_file
                                                                                       : option::passphrase_file;
  if (has(option::passphrase_file) && has(option::key_passphrase_file) && !has(option::passphrase)) {
    throw InputError("--passphrase-file has no use beside --key-passphrase-file, unless --passphrase is given");
  }
  passphrase = {text(unlocker), "Passphrase for the secret key: ", unlocker.name};
  chosen_kernel = text(option::kernel).value_or(environment("ELLIG_KERNEL"));
  if (has(option::quiet)) be_quiet();
  if (has(option::curve)) std::ignore = curve();
}

Curve Session::curve() const {
  const std::string_view word = text(option::curve).value_or(environment("ELLIG_CURVE"));
  const Suite* suite = word.empty() ? all_suites().data() : suite_named(word);
  if (suite == nullptr) refuse_unknown(has(option::curve) ? "curve" : "ELLIG_CURVE", word, all_suites(), &Suite::name);
  return {suite, has(option::curve) ? "-c" : ""};
}

void advise_how_to_decode(const Suite& suite) {
  if (&suite == all_suites().data() && environment("ELLIG_CURVE").empty()) return;
  advise_on_terminal(concat({"a hidden key cannot name its curve; decode with -c ", suite.name}));
}

const Format* Session::format(const Option& option, Kind kind, std::optional<Kind> also) const {
  if (!has(option)) return nullptr;
  const Format* format = all_formats()[choice(option, "format", all_formats(), &Format::name)];
  if (option.name == option::from.name && !format->can_read())
    throw InputError(concat({"the ", format->name, " format is only written"}));
  if (format->suits(kind) || format->suits(also.value_or(kind))) return format;
  throw InputError(concat({option.name, " ", format->name, " is no format for ", describe(kind)}));
}

Encoding Session::encoding(const Suite& suite) const {
  if (!has(option::uncompressed) && !has(option::x_only)) return Encoding::standard;
  const Encoding encoding = has(option::x_only) ? Encoding::x_only : Encoding::uncompressed;
  require_of(suite, has(option::x_only) ? option::x_only.name : option::uncompressed.name,
             [&](const Suite& each) { return each.keys[encoding].has_value(); });
  return encoding;
}

unsigned threads_for(const Suite& suite, unsigned jobs) {
  engine_for(suite);
  const bool has_long_values =
      std::max(suite.hidden.encoded, suite.signature ? suite.signature->size : 0) > sizeof(Bytes64);
  return std::min(jobs, has_long_values ? most_threads / 2 : most_threads);
}

void require_of(const Suite& suite, std::string_view option, const std::function<bool(const Suite&)>& has_it) {
  if (has_it(suite)) return;
  const std::string others = curves_where(has_it);
  throw InputError(
      concat({suite.name, " has no ", option, " here", others.empty() ? "" : "; it works only on ", others}));
}

void refuse_for_lack_of(std::string_view part, const Suite& suite) {
  const std::string instead = suite.kem ? "'ellig encapsulate' and 'ellig decapsulate'"
                                        : "'ellig derive', or if another is meant, give -c " +
                                              curves_where([](const Suite& each) { return each.kem.has_value(); });
  throw InputError(concat({suite.name, " has no ", part, "; to share a secret on it, use ", instead}));
}

void require_format(const Format& format, Kind kind, const Curve& curve) {
  if (format.suits(kind, *curve.suite)) return;
  const std::string others = curves_where([&](const Suite& each) { return format.suits(kind, each); });
  const bool is_named = !curve.origin.empty() && curve.origin != "-c";
  throw InputError(
      concat({curve.suite->name, " has no ", format.name, " format for ", describe(kind),
              is_named ? ", and is the curve of " + curve.origin : "", "; use ", formats_that_suit(kind, *curve.suite),
              is_named ? "" : ", or if the curve is another, say -c " + others}));
}

}  // namespace ellig::cli
