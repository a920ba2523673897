#include <algorithm>

#include "commands/commands.hpp"
#include "commands/common/transform.hpp"
#include "commands/verify_hint.hpp"
#include "commands/verify_inputs.hpp"
#include "run/pipeline.hpp"

namespace ellig::cli {
namespace {

constexpr Option public_key{"--public-key", "-p", "PUBLIC",
                            "the signer's key or its file: one for all, or one for each", true};
constexpr Option signature{"--signature", "-s", "SIGNATURE", "the signature, or a file with one for each message",
                           true};

struct Work {
  Engine engine;
  SignedBatch batch = {};
  Keys keys = {};  // one, or one for each message
  Signatures signatures = {};
  Statuses verdicts = {};
  Faults faults = {};
  TextBuffer text = {};

  [[nodiscard]] size_t key_index(size_t index) const { return keys.count() == 1 ? 0 : index; }
};

// Checking every key's order would cost too much. A value that is no public key by mistake verifies nothing, so it is
// enough to check those of the lines that came out bad.
void blame_keys(const VerifyInputs& inputs, Work& work) {
  std::vector<size_t> indexes;
  Keys suspects(work.keys.record_size(), 0, work.keys.encoding());
  for (size_t index = 0; index < work.verdicts.size(); ++index) {
    if (work.verdicts[index] == Status::ok || work.faults.contains(index)) continue;
    if (inputs.only_key_fault()) work.faults.emplace(index, *inputs.only_key_fault());
    if (inputs.only_key()) continue;
    indexes.push_back(index);
    suspects.push_back(work.keys[index]);
  }
  const Statuses statuses = indexes.empty() ? Statuses{} : work.engine.check(suspects);
  for (size_t i = 0; i < indexes.size(); ++i) {
    if (statuses[i] == Status::ok) continue;
    work.faults.emplace(indexes[i], fault_of(inputs.key_parser(), work.batch.keys, indexes[i], statuses[i]));
  }
}

void verify_batch(const VerifyInputs& inputs, Work& work) {
  const MessageBatch& messages = work.batch.messages;
  work.faults = messages.fault ? Faults{{0, *messages.fault}} : Faults{};
  work.keys = inputs.only_key() ? *inputs.only_key() : inputs.keys_of(work.batch.keys, work.engine, work.faults);
  work.signatures = inputs.signatures_of(work.batch.signatures, work.engine, work.faults);
  work.verdicts = work.engine.verify(work.keys, work.signatures, messages.messages(), inputs.signing());
  blame_keys(inputs, work);
}

void give_hint(const Session& session, const VerifyInputs& inputs, Work& work, size_t index) {
  const MessageBatch& messages = work.batch.messages;
  const Verification failed{
      .key = Keys(work.keys[work.key_index(index)], work.keys.record_size(), work.keys.encoding()),
      .signature = Signatures(work.signatures[index], work.signatures.record_size()),
      .message = {std::span(messages.items).subspan(index, 1), messages.digested},
      .signing = inputs.signing(),
      .key_was_hidden = session.has(option::hidden_key),
      .signature_was_hidden = session.has(option::hidden)};
  if (const std::string_view hint = hint_for(work.engine, failed); !hint.empty()) advise(messages.locate(index, hint));
}

Exit verify_all(const Session& session, Destination& output, unsigned jobs) {
  const std::array operands{session.required(public_key), session.required(signature)};
  expect_to_read(operands);
  VerifyInputs inputs(session, operands[0], operands[1]);
  Writer writer = make_writer(session, output);
  const bool is_quiet = session.has(option::quiet);
  bool any_bad = false;
  const auto compute = [&](Work& work) {
    verify_batch(inputs, work);
    const auto print = [&](size_t index) { work.text.append(work.verdicts[index] == Status::ok ? "ok" : "bad"); };
    if (!is_quiet) writer.prepare(work.verdicts.size(), work.faults, print, work.batch.messages.source, work.text);
  };
  const auto write = [&](Work& work) {
    writer.write(work.text, work.faults);
    for (size_t index = 0; index < work.verdicts.size() && !any_bad; ++index) {
      any_bad = work.verdicts[index] != Status::ok && !work.faults.contains(index);
      if (any_bad && !is_quiet) give_hint(session, inputs, work, index);
    }
  };
  const Suite& suite = inputs.key_parser().suite();
  run_pipeline<Work>(threads_for(suite, jobs), {[&] { return Work{session.engine(suite)}; },
                                                [&](Work& work) { return inputs.read(work.batch); }, compute, write});
  return std::max(writer.worst(), any_bad ? Exit::no : Exit::ok);
}

Exit run(const Session& session) {
  return for_each_output(
      session, {}, session.jobs(),
      [&](const auto& /*operands*/, Destination& output, unsigned jobs) { return verify_all(session, output, jobs); });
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
                  option::hidden, option::prehash, option::no_prehash, option::dst, option::hash, option::message,
                  option::lines, option::curve,
                  option::described(option::from,
                                    "the signatures' format: hex, base64, raw or der; all are recognised"),
                  option::output, option::force, option::with_filename, option::keep_going, option::jobs,
                  option::kernel, option::described(option::quiet, "no ok or bad, no warnings and no progress bar")},
      .most_operands = any_number,
      .run = run};
}

}  // namespace ellig::cli
