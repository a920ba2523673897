#include "commands/common/transform.hpp"
#include "commands/verify_inputs.hpp"

namespace ellig::cli {
namespace {

struct Trial : SignedBatch {
  Statuses verdicts;
  Buffer text;
};

// Checking every key's order would cost too much. A value that is not a public key verifies nothing, so it is enough
// to check the keys of the signatures that came out bad.
void blame_keys(const VerifyInputs& inputs, const Keys& keys, Trial& trial) {
  std::vector<size_t> indexes;
  Keys suspects(keys.record_size(), 0, keys.encoding());
  for (size_t index = 0; index < trial.verdicts.size(); ++index) {
    if (trial.verdicts[index] == Status::ok) continue;
    if (trial.is_under_first_key && inputs.first_key_fault) trial.keys.faults.emplace(index, *inputs.first_key_fault);
    if (trial.is_under_first_key) continue;
    indexes.push_back(index);
    suspects.push_back(keys[index]);
  }
  const Statuses statuses = engine_for(inputs.keys.parser.suite()).check(suspects);
  for (size_t i = 0; i < indexes.size(); ++i) {
    if (statuses[i] != Status::ok) trial.keys.fail(indexes[i], inputs.keys.parser.explain(statuses[i]));
  }
}

// Every fault ends up in the batch of messages.
void verify_batch(const VerifyInputs& inputs, Trial& trial) {
  if (trial.is_under_first_key) trial.keys.faults.clear();
  if (trial.is_under_first_key && !inputs.is_first_key_usable) trial.keys.faults.emplace(0, *inputs.first_key_fault);
  const Keys keys = trial.is_under_first_key ? *inputs.first_key : inputs.keys_of(trial.keys);
  const Signatures signatures = inputs.signatures_of(trial.signatures);
  trial.verdicts =
      engine_for(inputs.keys.parser.suite()).verify(keys, signatures, trial.messages.messages(), inputs.signing);
  blame_keys(inputs, keys, trial);
  trial.messages.faults.merge(trial.keys.faults);
  trial.messages.faults.merge(trial.signatures.faults);
}

Exit run_verify(const Session& session) {
  return for_each_output(session, {}, [&](const auto& /*operands*/, Destination& output, unsigned jobs) {
    const std::array operands{session.required(option::public_key), session.required(option::signature)};
    expect_to_read(operands);
    if (session.has(option::lines))
      std::ranges::for_each(std::array{operands[0], operands[1], session.inputs[0]}, open_pipe_ahead);
    VerifyInputs inputs(session, operands[0], operands[1]);
    Writer writer = make_writer(session, output);
    const bool is_quiet = session.has(option::quiet);
    bool any_bad = false;
    const auto compute = [&](Trial& trial) {
      verify_batch(inputs, trial);
      const auto print = [&](size_t index) { trial.text.append(trial.verdicts[index] == Status::ok ? "ok" : "bad"); };
      if (!is_quiet) writer.print(trial.messages, print, trial.text);
    };
    const auto write = [&](const Trial& trial) {
      writer.write(trial.messages, trial.text);
      any_bad |= std::ranges::count(trial.verdicts, Status::ok) != std::ssize(trial.verdicts);
    };
    run_pipeline<Trial>(
        threads_for(inputs.keys.parser.suite(), jobs), [&](Trial& trial) { return inputs.read(trial); }, compute,
        write);
    if (writer.worst != Exit::ok || !any_bad) return writer.worst;
    advise_on_terminal(
        "a signature is also bad if --hidden, --hidden-key, --prehash or --hash is not as its signer chose");
    return Exit::no;
  });
}

}  // namespace

Command verify_command() {
  return {.name = "verify",
          .summary = "check signatures",
          .usage = "-p PUBLIC -s SIGNATURE [OPTIONS] [-m TEXT | FILE...]",
          .details =
              "Prints ok or bad for each message: the text of -m, each file, or standard input. The exit status\n"
              "is 0 only if there was a message and every signature was good.",
          .examples =
              "  ellig verify -p alice.key.pub -s report.sig report.pdf\n"
              "  ellig verify -p signers.txt -s signatures.txt --lines messages.txt",
          .options = {option::public_key, option::hidden_key.described("the signers' keys are hidden keys"),
                      option::signature, option::hidden, option::prehash, option::no_prehash, option::dst, option::hash,
                      option::message, option::lines,
                      option::curve.described("the curve, if the key's format names none; the default is curve25519"),
                      option::from.described("the signatures' format: hex, base64, raw or der; all are recognised"),
                      option::output, option::force, option::with_filename, option::keep_going, option::jobs,
                      option::kernel, option::quiet.described("no ok or bad, no warnings and no progress bar")},
          .run = run_verify};
}

}  // namespace ellig::cli
