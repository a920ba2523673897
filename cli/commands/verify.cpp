#include <algorithm>

#include "commands/commands.hpp"
#include "commands/verify_hint.hpp"
#include "records/keys.hpp"
#include "records/transform.hpp"

namespace ellig::cli {
namespace {

constexpr Option public_key{"--public-key", "-p", "PUBLIC",
                            "the signer's key or its file: one for all, or one for each", true};
constexpr Option signature{"--signature", "-s", "SIGNATURE", "the signature, or a file with one for each message",
                           true};

// The keys of -p. The first is taken ahead of time, to see whether it is the only one.
class Signers {
 public:
  explicit Signers(Session& session)
      : reader_(session, expect_peer_keys(session), std::vector{session.required(public_key)}) {
    if (reader_.records().peek().empty()) throw InputError(concat({source(), ": there is no public key here"}));
    reader_.records().take(1, first_.emplace());
    if (reader_.records().peek().empty()) only_ = checked_public_key(session, reader_, *first_);
  }

  [[nodiscard]] const ValueReader& reader() const { return reader_; }
  [[nodiscard]] const std::optional<Bytes32>& only() const { return only_; }
  [[nodiscard]] const std::string& source() { return reader_.records().source(); }

  size_t peek() { return first_ ? 1 : reader_.records().peek().size(); }

  void take(size_t count, Values& values) {
    if (first_) {
      values = *std::exchange(first_, std::nullopt);
    } else {
      reader_.records().take(count, values);
    }
  }

 private:
  ValueReader reader_;
  std::optional<Values> first_;
  std::optional<Bytes32> only_;
};

Expected expect_signatures(const Session& session) {
  const std::optional<Format> format = chosen_format(session, option::from, Kind::signature);
  if (session.has(option::hidden)) return {Kind::hidden_signature, hidden_signature_size(session.curve()), format};
  return {Kind::signature, signature_size(session.curve()), format};
}

// What the threads share.
struct Verification {
  const Session& session;
  Signers& signers;
  ValueReader& signatures;
  MessageReader& messages;
  Prehash prehash;
  uint64_t count = 0;    // of messages read
  bool any_bad = false;  // among those written
};

class VerifyWorker : public LineWorker {
 public:
  VerifyWorker(Verification& shared, Writer& writer) : LineWorker(shared.session, writer), shared_(shared) {}

  Intake read() override {
    const size_t messages = shared_.messages.peek();
    size_t count = matched(messages, shared_.signatures.records().peek().size(), shared_.signatures.records().source(),
                           "signature");
    if (!shared_.signers.only())
      count = std::min(count, matched(messages, shared_.signers.peek(), shared_.signers.source(), "key"));
    if (count == 0) return Intake::end;

    if (!shared_.signers.only()) shared_.signers.take(count, key_values_);
    shared_.signatures.records().take(count, signature_values_);
    shared_.messages.take(count, batch_);
    shared_.count += count;
    return intake_of(count);
  }

  void compute() override {
    results_.reset(batch_.items.size(), sizeof(Status));
    if (batch_.fault) results_.faults.emplace(0, *batch_.fault);
    if (!shared_.signers.only()) read_keys();
    read_signatures();
    engine_.verify(keys(), signatures_.bytes(), batch_.messages(), shared_.prehash, statuses());
    if (!shared_.signers.only()) blame_keys();
    prepare(batch_.source);
  }

  void write() override {
    const std::optional<size_t> bad = shared_.any_bad ? std::nullopt : first_bad();
    shared_.any_bad |= bad.has_value();
    LineWorker::write();
    if (bad && !shared_.session.has(option::quiet)) hint(*bad);
  }

 private:
  // How many of the next messages have their partner, unless either has run out before the other.
  [[nodiscard]] size_t matched(size_t messages, size_t partners, std::string_view source,
                               std::string_view partner) const {
    if ((messages == 0) == (partners == 0)) return std::min(messages, partners);
    if (partners == 0)
      throw InputError(concat({source, ": there is no ", partner, " for message ", std::to_string(shared_.count + 1)}));
    throw InputError(concat({source, ": there are more ", partner, "s than the ", std::to_string(shared_.count),
                             " message", shared_.count == 1 ? "" : "s",
                             shared_.session.has(option::lines) ? "" : "; if each line is one, give --lines"}));
  }

  std::span<Status> statuses() { return writable_as<Status>(results_.bytes()); }

  std::span<const Bytes32> keys() {
    return shared_.signers.only() ? std::span(&*shared_.signers.only(), 1) : view_as<Bytes32>(keys_.bytes());
  }

  void read_keys() {
    keys_.compute(shared_.signers.reader(), key_values_, engine_, sizeof(Bytes32),
                  [&](Engine& engine, const Group& values, auto keys, auto) {
                    as_public_keys(shared_.session, engine, values, writable_as<Bytes32>(keys));
                  });
    results_.faults.merge(keys_.faults);
  }

  void read_signatures() {
    signatures_.compute(shared_.signatures, signature_values_, engine_, signature_size(engine_.curve()),
                        [&](Engine& engine, const Group& values, auto signatures, auto) {
                          if (shared_.session.has(option::hidden)) {
                            engine.reveal_signatures(values.bytes(), signatures);
                          } else {
                            std::ranges::copy(values.bytes(), signatures.begin());
                          }
                        });
    results_.faults.merge(signatures_.faults);
  }

  // Checking every key's order would cost too much. A value that is no public key by mistake verifies nothing, so it
  // is enough to check those of the lines that came out bad.
  void blame_keys() {
    std::vector<size_t> indexes;
    std::vector<Bytes32> suspects;
    for (size_t index = 0; index < results_.count(); ++index) {
      if (statuses()[index] == Status::ok) continue;
      indexes.push_back(index);
      suspects.push_back(keys()[index]);
    }
    std::vector<Status> verdicts(suspects.size());
    engine_.check_keys(suspects, verdicts);
    for (size_t i = 0; i < suspects.size(); ++i) {
      if (verdicts[i] == Status::ok) continue;
      results_.faults.emplace(indexes[i], shared_.signers.reader().fault_for(key_values_, indexes[i], verdicts[i]));
    }
  }

  std::optional<size_t> first_bad() {
    for (size_t index = 0; index < results_.count(); ++index) {
      if (statuses()[index] != Status::ok && !results_.faults.contains(index)) return index;
    }
    return std::nullopt;
  }

  void hint(size_t index) {
    const std::string_view hint =
        hint_for(engine_, {.key = keys()[shared_.signers.only() ? 0 : index],
                           .signature = signatures_[index],
                           .message = {std::span(batch_.items).subspan(index, 1), batch_.digested},
                           .prehash = shared_.prehash,
                           .key_was_hidden = shared_.session.has(option::hidden_key),
                           .signature_was_hidden = shared_.session.has(option::hidden)});
    if (!hint.empty()) advise(batch_.locate(index, hint));
  }

  Verification& shared_;
  MessageBatch batch_;
  Values key_values_;
  Values signature_values_;
  Results keys_;
  Results signatures_;
};

Exit run(Session& session) {
  const std::string signatures_operand = session.required(signature);
  Writer writer(session, Format::verdict);
  Signers signers(session);
  const Prehash prehash = chosen_prehash(session);
  ValueReader signatures(session, expect_signatures(session), std::vector{signatures_operand});
  MessageReader messages(session, digest_for(prehash, session.curve()));

  Verification shared{session, signers, signatures, messages, prehash};
  run_pipeline(session.jobs(), [&] { return std::make_unique<VerifyWorker>(shared, writer); });
  if (shared.count == 0) throw InputError("there are no messages and no signatures to verify");
  return std::max(writer.finish(), shared.any_bad ? Exit::no : Exit::ok);
}

}  // namespace

Command verify_command() {
  return {
      .name = "verify",
      .summary = "check signatures",
      .usage = "-p PUBLIC -s SIGNATURE [OPTIONS] [-m TEXT | FILE...]",
      .details =
          "Prints ok or bad for each message: the text of -m, each file, or standard input. The exit status\n"
          "is 0 only if there was a message and every signature was good.",
      .examples =
          "  ellig verify -p alice.key.pub -s report.sig report.pdf\n"
          "  ellig verify -p signers.txt -s signatures.txt --lines messages.txt",
      .options = {public_key, option::described(option::hidden_key, "the signers' keys are hidden keys"), signature,
                  option::hidden, option::prehash, option::no_prehash, option::message, option::lines, option::curve,
                  option::described(option::from, "the signatures' format: hex, base64 or raw; text is recognised"),
                  option::output, option::with_filename, option::keep_going, option::jobs, option::kernel,
                  option::described(option::quiet, "no ok or bad, no warnings and no progress bar")},
      .most_operands = any_number,
      .run = run};
}

}  // namespace ellig::cli
