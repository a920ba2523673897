#include "commands/seal/keyring.hpp"

#include <atomic>

#include "commands/seal/parties.hpp"
#include "commands/seal/runs.hpp"
#include "io/passphrase.hpp"
#include "run/advice.hpp"
#include "run/pipeline.hpp"

namespace ellig::cli {

Keyring::Keyring(const Session& session, const std::vector<std::string>& key_files, bool has_passphrase)
    : session_(session) {
  constexpr size_t most_secrets = 256;
  constexpr std::string_view excess = "too many secret keys: there may be 256 in all";
  const std::optional<std::string> passphrase_file = session.text(option::passphrase_file);
  if (has_passphrase && passphrase_file) {
    locked_.push_back(
        {[words = new_passphrase(passphrase_file, "")] { return passphrase_identities(text_of(words)); }});
  } else if (has_passphrase) {
    locked_.push_back({[] { return passphrase_identities(text_of(ask_passphrase("Passphrase for the file: "))); }});
  }

  size_t count = 0;
  for (const std::string& path : key_files) {
    const std::vector<ListedKey> keys =
        usable_keys(list_keys(session, path, {Kind::secret_key}, *session.curve().suite, most_secrets, excess));
    for (const ListedKey& key : keys) {
      if (++count > most_secrets) throw InputError(key.locate(excess));
      if (std::holds_alternative<Value>(key.parsed)) {
        plain_.push_back(identity_of(key));
      } else if (passphrase_file && !has_passphrase) {
        add_locked(key, session.passphrase());
      } else {
        const std::string place = keys.size() == 1 ? key.source : concat({key.source, ":", std::to_string(key.line)});
        add_locked(key, passphrase_source({}, concat({"Passphrase for ", place, ": "})));
      }
    }
  }
}

std::unique_ptr<Identity> Keyring::identity_of(const ListedKey& listed) const {
  if (const auto* fault = std::get_if<KeyFault>(&listed.parsed)) throw InputError(listed.locate(fault->message));
  const Value& value = std::get<Value>(listed.parsed);
  SealContext& context = this_threads_context(session_);
  context.engine(*value.suite);  // so that an unknown kernel is not taken for a fault of the key
  try {
    return key_identity(*value.suite, SecretKey(value.bytes), context);
  } catch (const InputError&) {
    throw InputError(listed.locate(complain_of(Kind::secret_key, *value.suite, Status::bad_secret)));
  }
}

void Keyring::add_locked(const ListedKey& listed, const PassphraseSource& passphrase) {
  locked_.push_back({[this, key = listed, passphrase]() mutable {
    key.parsed = parse_value(text_of(key.record), {Kind::secret_key}, *session_.curve().suite, passphrase);
    std::vector<std::unique_ptr<Identity>> one;
    one.push_back(identity_of(key));
    return one;
  }});
}

void Keyring::unlock(Locked& locked) {
  const std::scoped_lock lock(unlocking_);
  if (!locked.identity.empty() || locked.failure) return;
  try {
    locked.identity = locked.unlock();
  } catch (const std::exception&) {
    locked.failure = current_fault();
  }
}

HeaderSearch::Verdict Keyring::run(const HeaderSearch& search, unsigned jobs) const {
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
  const auto compute = [&](Step& step) {
    step.verdict = search.take_step(step.number, this_threads_context(session_));
  };
  const auto write = [&](Step& step) {
    if (!is_settled) verdict = step.verdict;
    is_settled = HeaderSearch::is_settled(verdict);
  };
  run_pipeline<Step>(jobs, {[] { return Step(); }, read, compute, write});
  return verdict;
}

HeaderSearch::Verdict Keyring::open(ByteView start, unsigned jobs) {
  HeaderSearch::Verdict verdict = run({start, plain_}, jobs);
  std::optional<Fault> failure;
  for (Locked& locked : locked_) {
    if (HeaderSearch::is_settled(verdict)) break;
    unlock(locked);
    if (!failure) failure = locked.failure;
    verdict = run({start, locked.identity}, jobs);
  }
  if (failure && !HeaderSearch::is_settled(verdict)) throw Stop(*failure);
  return verdict;
}

}  // namespace ellig::cli
