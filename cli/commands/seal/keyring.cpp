#include "commands/seal/keyring.hpp"

#include <atomic>

#include "io/progress.hpp"
#include "run/pipeline.hpp"

namespace ellig::cli {
namespace {

std::unique_ptr<Identity> identity_of(const ListedKey& listed, const Parser& parser) {
  const Record locked{text_of(listed.locked), listed.line,
                      begins_der(text_of(listed.locked)) ? Style::der : Style::text};
  const Value value = listed.locked.empty() ? listed.value : listed.blaming([&] { return parser.parse(locked); });
  const Suite& suite = *value.stated.suite;
  engine_for(suite);  // so that a kernel that cannot run is not blamed on the key
  try {
    return key_identity(suite, SecretKey(value.bytes), this_threads_context());
  } catch (const InputError&) {
    listed.refuse(parser.explain(Status::bad_secret));
  }
}

HeaderSearch::Verdict search_header(const HeaderSearch& search, unsigned jobs) {
  struct Step {
    size_t number = 0;
    HeaderSearch::Verdict verdict = HeaderFault::not_ours;
  };
  size_t next = 0;
  std::atomic<bool> is_settled = false;
  HeaderSearch::Verdict verdict = HeaderFault::not_ours;
  const auto read = [&](Step& step) {
    if (is_settled || !search.has_step(next)) return Load::none;
    step.number = next++;
    return search.is_short(step.number) ? Load::small : Load::large;
  };
  const auto compute = [&](Step& step) { step.verdict = search.take_step(step.number, this_threads_context()); };
  const auto write = [&](const Step& step) {
    if (!is_settled) verdict = step.verdict;
    is_settled = HeaderSearch::is_settled(verdict);
    progress::show(search.share_done(step.number), "of the keys tried");
  };
  run_pipeline<Step>(jobs, read, compute, write);
  return verdict;
}

}  // namespace

Keyring::Keyring(const Session& session) {
  constexpr size_t most_secrets = 256;
  constexpr std::string_view excess = "too many secret keys: there may be 256 in all";
  const bool has_passphrase = session.has(option::passphrase);
  if (has_passphrase) {
    const auto file = session.text(option::passphrase_file);
    const auto given = file ? std::optional(read_passphrase(std::string(*file))) : std::nullopt;
    locked_.push_back({[given](Identities& identities) {
      identities = passphrase_identities(
          text_of(given ? *given : ask_passphrase("Passphrase for the file: ", option::passphrase_file.name)));
    }});
  }

  size_t count = 0;
  for (const std::string& path : session.texts(option::keys)) {
    Parser parser{{Kind::secret_key}, session.curve()};
    const std::vector<ListedKey> keys = load_keys(parser, {path}, most_secrets, excess);
    for (const ListedKey& key : keys) {
      if (++count > most_secrets) key.refuse(excess);
      if (key.locked.empty()) {
        plain_.push_back(identity_of(key, parser));
        continue;
      }
      const std::string prompt = locate("Passphrase for " + key.source, keys.size() == 1 ? 0 : key.line, "");
      const Option& instead = has_passphrase ? option::key_passphrase_file : option::passphrase_file;
      parser.passphrase = session.passphrase.path ? session.passphrase : KeyPassphrase{{}, prompt, instead.name};
      locked_.push_back({[key, parser](Identities& identities) { identities.push_back(identity_of(key, parser)); }});
    }
  }
}

HeaderSearch::Verdict Keyring::open(const FileStart& start, unsigned jobs) {
  HeaderSearch::Verdict verdict = search_header({start, plain_}, jobs);
  std::optional<Fault> failure;
  for (Locked& locked : locked_) {
    if (HeaderSearch::is_settled(verdict)) break;
    if (const std::scoped_lock lock(unlocking_); locked.unlock) {
      locked.failure = fault_of([&] { std::exchange(locked.unlock, nullptr)(locked.identities); });
    }
    if (!failure) failure = locked.failure;
    verdict = search_header({start, locked.identities}, jobs);
  }
  if (failure && !HeaderSearch::is_settled(verdict)) throw Stop(*failure);
  return verdict;
}

}  // namespace ellig::cli
