#include <atomic>

#include "commands/commands.hpp"
#include "commands/common/transform.hpp"

namespace ellig::cli {
namespace {

constexpr Option bare{"--bare", "", "", "write the papers' inverse map, which half of all points have"};
constexpr Option signature{"--signature", "", "", "hide signatures, made by any program"};

// One for each run, however many files and threads it has.
class Warning {
 public:
  void give(std::string_view message) {
    if (given_++ == 0) warn(message);
  }
  [[nodiscard]] bool is_given() const { return given_ != 0; }

 private:
  std::atomic<int> given_ = 0;
};

// Notices when the points given to --bare are ordinary public keys.
class BareObserver {
 public:
  explicit BareObserver(Warning& warning) : warning_(&warning) {}

  void operator()(Engine& engine, const Values& batch) {
    constexpr size_t enough = 8;
    for (const Group& group : batch.groups) {
      if (seen_ >= enough || seen_ != keys_) break;
      const RecordList& points = group.values;
      const size_t count = std::min(points.count(), enough - seen_);
      const Keys first(points.bytes().first(count * points.record_size()), points.record_size(), points.encoding());
      seen_ += count;
      keys_ += static_cast<size_t>(std::ranges::count(engine.check(first), Status::ok));
    }
    if (keys_ == enough || batch.names_curve) {
      warning_->give(
          "the bare encoding of an ordinary public key can be told from random; to hide keys, leave out --bare");
    }
  }

 private:
  Warning* warning_;
  size_t seen_ = 0;
  size_t keys_ = 0;
};

// Whether keygen -o has left a hidden key of this size beside the file.
bool has_hidden_file(std::string_view source, size_t size) {
  constexpr std::string_view extension = ".pub";
  if (!source.ends_with(extension)) return false;
  const std::string path = concat({source.substr(0, source.size() - extension.size()), ".hidden"});
  if (!is_regular(status_of(path))) return false;
  RecordReader reader({path}, Input::open, {}, 1);
  const Expected expected{.kind = Kind::hidden_key, .size = size};
  return !reader.peek().empty() &&
         std::holds_alternative<Value>(parse_value(reader.peek()[0].text, expected, all_suites()[0]));
}

Plan plan_keys(const Suite& suite, Warning& warning) {
  Plan plan{operation_on<Keys>([](Engine& engine, const auto& keys) { return engine.encode(keys); })};
  if (suite.hidden.generated == suite.hidden.encoded) return plan;
  plan.observer = [&, source = std::string()](Engine& /*engine*/, const Values& batch) mutable {
    const bool is_new = std::exchange(source, batch.source) != batch.source;
    if (warning.is_given() ||
        !(batch.made_for_single_form || (is_new && has_hidden_file(source, suite.hidden.generated))))
      return;
    const std::string fresh = std::to_string(suite.hidden.generated);
    warning.give(
        concat({source, ": keys that were made for the ", fresh, "-byte form can be told from random in any other, ",
                "given a few hundred; publish that form, or make keys with 'ellig keygen --size ",
                std::to_string(suite.hidden.encoded), "'"}));
  };
  return plan;
}

Plan plan_points(const Suite& suite, Warning& warning) {
  Plan plan{operation_on<Points>([](Engine& engine, const auto& points) { return engine.encode_bare(points); })};
  if (suite.bare_map->hides_uniform_points) {
    plan.observer = BareObserver(warning);
  } else {
    warning.give(concat(
        {"bare encodings on ", suite.name, " can be told from random, whatever the points; they are for study"}));
  }
  return plan;
}

Exit run(const Session& session) {
  for (const Option& one : {signature, bare}) {
    for (const Option& other : {option::uncompressed, option::x_only}) session.forbid_together(one, other);
  }
  session.forbid_together(signature, bare);
  const Kind kind = session.has(signature) ? Kind::signature : session.has(bare) ? Kind::point : Kind::public_key;
  const Kind result = kind == Kind::signature ? Kind::hidden_signature : Kind::hidden_key;
  Expected expected{kind, session.format(option::from, kind == Kind::point ? Kind::public_key : kind)};
  if (session.has(option::uncompressed)) expected.encoding = Encoding::uncompressed;
  if (session.has(option::x_only)) expected.encoding = Encoding::x_only;
  if (kind == Kind::public_key) expected.remedy = "encode hides only public keys: for other data use 'ellig seal'";

  Warning warning;
  std::atomic<int> plans = 0;
  const auto plan = [&](const Curve& curve) {
    const Suite& suite = *curve.suite;
    if (kind == Kind::signature) {
      return Plan{
          operation_on<Signatures>([](Engine& engine, const auto& signatures) { return engine.hide(signatures); })};
    }
    if (kind == Kind::point) require_of(suite, bare.name, [](const Suite& each) { return each.bare_map.has_value(); });
    std::ignore = session.encoding(suite);  // which refuses one that the curve lacks
    if (plans++ == 0) Session::advise_how_to_decode(suite);
    return kind == Kind::point ? plan_points(suite, warning) : plan_keys(suite, warning);
  };
  return transform_values(session, {expected, session.curve(), result, output_format(session, result), plan});
}

}  // namespace

Command encode_command() {
  return {.name = "encode",
          .summary = "hide public keys as random-looking bytes",
          .usage = "[OPTIONS] [INPUT...]",
          .details =
              "Prints a fresh hidden key for each public key. INPUT is a key, a file of keys, or - for\n"
              "standard input. Hiding is not encryption: anyone can decode the result.",
          .examples =
              "  ellig encode ~/.ssh/id_ed25519.pub\n"
              "  wg genkey | wg pubkey | ellig encode",
          .options = {bare, signature, option::curve, option::from, option::uncompressed, option::x_only, option::to,
                      option::output, option::output_dir, option::force, option::with_filename, option::keep_going,
                      option::jobs, option::kernel, option::quiet},
          .most_operands = any_number,
          .run = run,
          .known_as = {"hide", "obfuscate"}};
}

}  // namespace ellig::cli
