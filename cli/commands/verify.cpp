#include <algorithm>

#include "commands/commands.hpp"
#include "commands/verify_hint.hpp"
#include "commands/verify_inputs.hpp"
#include "records/keys.hpp"
#include "records/transform.hpp"

namespace ellig::cli {
namespace {

constexpr Option public_key{"--public-key", "-p", "PUBLIC",
                            "the signer's key or its file: one for all, or one for each", true};
constexpr Option signature{"--signature", "-s", "SIGNATURE", "the signature, or a file with one for each message",
                           true};

class VerifyWorker : public LineWorker {
 public:
  VerifyWorker(const Session& session, Writer& writer, VerifyInputs& inputs, bool& any_bad)
      : LineWorker(session, writer), session_(session), inputs_(inputs), any_bad_(any_bad) {}

  Intake read() override { return inputs_.read(batch_); }

  void compute() override {
    results_.reset(batch_.messages.items.size(), sizeof(Status));
    if (batch_.messages.fault) results_.faults.emplace(0, *batch_.messages.fault);
    if (!inputs_.only_key()) parse_keys();
    parse_signatures();
    engine_.verify(keys(), signatures_.bytes(), batch_.messages.messages(), inputs_.prehash(), statuses());
    if (!inputs_.only_key()) blame_keys();
    if (inputs_.only_key_fault()) blame_only_key();
    prepare(batch_.messages.source);
  }

  void write() override {
    LineWorker::write();
    for (size_t index = 0; index < results_.count() && !any_bad_; ++index) {
      any_bad_ = statuses()[index] != Status::ok && !results_.faults.contains(index);
      if (any_bad_) give_hint(index);
    }
  }

 private:
  std::span<Status> statuses() { return writable_as<Status>(results_.bytes()); }

  std::span<const Bytes32> keys() {
    return inputs_.only_key() ? std::span(&*inputs_.only_key(), 1) : view_as<Bytes32>(keys_.bytes());
  }

  void parse_keys() {
    const auto operation = [&](Engine& engine, const Group& values, auto keys, auto) {
      as_public_keys(session_, engine, values, writable_as<Bytes32>(keys));
    };
    keys_.compute(inputs_.keys(), batch_.keys, engine_, sizeof(Bytes32), operation);
    results_.faults.merge(keys_.faults);
  }

  void parse_signatures() {
    const auto operation = [&](Engine& engine, const Group& values, auto signatures, auto) {
      if (session_.has(option::hidden)) return engine.reveal_signatures(values.bytes(), signatures);
      std::ranges::copy(values.bytes(), signatures.begin());
    };
    signatures_.compute(inputs_.signatures(), batch_.signatures, engine_, signature_size(engine_.curve()), operation);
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
      results_.faults.emplace(indexes[i], inputs_.keys().fault_for(batch_.keys, indexes[i], verdicts[i]));
    }
  }

  void blame_only_key() {
    for (size_t index = 0; index < results_.count(); ++index) {
      if (statuses()[index] != Status::ok) results_.faults.emplace(index, *inputs_.only_key_fault());
    }
  }

  void give_hint(size_t index) {
    if (session_.has(option::quiet)) return;
    const MessageBatch& messages = batch_.messages;
    const FailedVerification failed{.key = keys()[inputs_.only_key() ? 0 : index],
                                    .signature = signatures_[index],
                                    .message = {std::span(messages.items).subspan(index, 1), messages.digested},
                                    .prehash = inputs_.prehash(),
                                    .key_was_hidden = session_.has(option::hidden_key),
                                    .signature_was_hidden = session_.has(option::hidden)};
    if (const std::string_view hint = hint_for(engine_, failed); !hint.empty()) advise(messages.locate(index, hint));
  }

  const Session& session_;
  VerifyInputs& inputs_;
  bool& any_bad_;  // among all that any worker has written
  SignedBatch batch_;
  Results keys_;
  Results signatures_;
};

Exit run(Session& session) {
  const std::string keys = session.required(public_key);
  const std::string signatures = session.required(signature);
  Writer writer(session, Format::verdict);
  VerifyInputs inputs(session, keys, signatures);
  bool any_bad = false;
  run_pipeline(session.jobs(), [&] { return std::make_unique<VerifyWorker>(session, writer, inputs, any_bad); });
  return std::max(writer.finish(), any_bad ? Exit::no : Exit::ok);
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
