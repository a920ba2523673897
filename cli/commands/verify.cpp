#include <algorithm>

#include "commands/common/transform.hpp"
#include "commands/verify_inputs.hpp"
#include "run/advice.hpp"

namespace ellig::cli {
namespace {

struct Trial : SignedBatch {
  Keys plain_keys;  // one, or one for each message
  Signatures plain_signatures;
  Statuses verdicts;
  Page page;
};

// Checking every key's order would cost too much. A value that is no public key by mistake verifies nothing, so it is
// enough to check those of the lines that came out bad.
void blame_keys(const VerifyInputs& inputs, Trial& trial) {
  Faults& faults = trial.page.faults;
  std::vector<size_t> indexes;
  Keys suspects(trial.plain_keys.record_size(), 0, trial.plain_keys.encoding());
  for (size_t index = 0; index < trial.verdicts.size(); ++index) {
    if (trial.verdicts[index] == Status::ok || faults.contains(index)) continue;
    if (trial.is_under_first_key && inputs.first_key_fault) faults.emplace(index, *inputs.first_key_fault);
    if (trial.is_under_first_key) continue;
    indexes.push_back(index);
    suspects.push_back(trial.plain_keys[index]);
  }
  const Statuses statuses = engine_for(inputs.keys.parser.suite()).check(suspects);
  for (size_t i = 0; i < indexes.size(); ++i) {
    if (statuses[i] == Status::ok) continue;
    faults.emplace(indexes[i], fault_of(inputs.keys.parser, trial.keys, indexes[i], suspects[i], statuses[i]));
  }
}

void verify_batch(const VerifyInputs& inputs, Trial& trial) {
  Faults& faults = trial.page.faults;
  faults = trial.messages.fault ? Faults{{0, *trial.messages.fault}} : Faults{};
  if (trial.is_under_first_key && !inputs.is_first_key_usable) faults.emplace(0, *inputs.first_key_fault);
  trial.plain_keys = trial.is_under_first_key ? *inputs.first_key : inputs.keys_of(trial.keys, faults);
  trial.plain_signatures = inputs.signatures_of(trial.signatures, faults);
  trial.verdicts = engine_for(inputs.keys.parser.suite())
                       .verify(trial.plain_keys, trial.plain_signatures, trial.messages.messages(), inputs.signing);
  blame_keys(inputs, trial);
}

void give_hint(const VerifyInputs& inputs, const Trial& trial, size_t index) {
  const Keys& keys = trial.plain_keys;
  const Verification failed{Keys(keys[keys.count() == 1 ? 0 : index], keys.record_size(), keys.encoding()),
                            Signatures(trial.plain_signatures[index], trial.plain_signatures.record_size()),
                            {std::span(trial.messages.items).subspan(index, 1), trial.messages.is_decoded},
                            inputs.signing};
  const std::string_view hint = likely_mix_up(failed, inputs.keys.parser.suite());
  if (!hint.empty()) advise(trial.messages.locate(index, hint));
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
      const auto print = [&](size_t index) {
        trial.page.text.append(trial.verdicts[index] == Status::ok ? "ok" : "bad");
      };
      if (!is_quiet) writer.print(trial.messages, print, trial.page);
    };
    const auto write = [&](const Trial& trial) {
      writer.write(trial.page);
      for (size_t index = 0; index < trial.verdicts.size() && !any_bad; ++index) {
        any_bad = trial.verdicts[index] != Status::ok && !trial.page.faults.contains(index);
        if (any_bad && !is_quiet) give_hint(inputs, trial, index);
      }
    };
    run_pipeline<Trial>(
        threads_for(inputs.keys.parser.suite(), jobs), [&](Trial& trial) { return inputs.read(trial); }, compute,
        write);
    return std::max(writer.worst, any_bad ? Exit::no : Exit::ok);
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
                      option::message, option::lines, option::curve,
                      option::from.described("the signatures' format: hex, base64, raw or der; all are recognised"),
                      option::output, option::force, option::with_filename, option::keep_going, option::jobs,
                      option::kernel, option::quiet.described("no ok or bad, no warnings and no progress bar")},
          .run = run_verify};
}

}  // namespace ellig::cli
