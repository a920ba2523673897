#include "at_most.hpp"
#include "commands/commands.hpp"
#include "commands/common/outputs.hpp"
#include "commands/seal/base64.hpp"
#include "commands/seal/parties.hpp"
#include "commands/seal/runs.hpp"
#include "io/passphrase.hpp"
#include "run/pipeline.hpp"

namespace ellig::cli {
namespace {

constexpr Option recipient{"--recipient", "-r", "PUBLIC", "a public key, or a file of them; may be repeated",
                           true,          true};
constexpr Option passphrase{"--passphrase", "", "", "seal to a passphrase, from --passphrase-file or the terminal"};
constexpr Option sign_with{"--sign-with", "", "SECRET", "sign the data with the secret key in this file", true};
constexpr Option no_pad{"--no-pad", "", "", "add no padding, so that the file's length shows the data's"};

// What holds for every file of a run.
struct Plan {
  const Session& session;
  bool as_text;
  Padding padding;
  Recipients recipients;
  std::optional<LoadedSecret> signer = {};
};

// The data, and then its signature.
class SignedStream : public Stream {
 public:
  SignedStream(Input& input, const Plan& plan, const FileKeys& keys) : Stream(input), plan_(plan), text_(keys) {}

  size_t read_some(std::span<uint8_t> out) override {
    if (const size_t count = Stream::read_some(out)) {
      text_.absorb(out.first(count));
      return count;
    }
    if (signature_.empty()) {
      const LoadedSecret& signer = plan_.signer.value();
      signature_ = text_.sign(this_threads_context(plan_.session).engine(*signer.curve.suite), signer.key);
      unread_ = signature_;
    }
    return hand_over(unread_, out);
  }

 private:
  const Plan& plan_;
  SignedText text_;
  std::vector<uint8_t> signature_;
  ByteView unread_;
};

struct Run {
  SecretBytes buffer;
  ByteView data;
  ChunkRun place;
  size_t size = 0;
  SecretBytes chunks;  // the data may be copied there first
};

void seal_chunks(const Plan& plan, const Sealer& sealer, RunReader& reader, Destination& output, unsigned jobs) {
  uint64_t planned = 0;  // bytes of chunks that some thread has taken on
  bool finished = false;
  // The file's length is known only once the data has ended. Its padding may then fill many more runs.
  const auto read = [&](Run& run) {
    if (finished) return Load::none;
    run.data = reader.read(run.buffer);
    run.size = run.data.size() / chunk_capacity * sealed_chunk_size;
    if (reader.ended()) {
      const uint64_t left = sealed_body_size(sealer.header().size(), reader.total(), plan.padding) - planned;
      run.size = at_most(left, sealed_run_size);
      finished = run.size == left;
    }
    run.place = {.first_index = planned / sealed_chunk_size, .ends_file = finished};
    planned += run.size;
    return finished ? Load::small : Load::large;
  };
  const auto compute = [&](Run& run) {
    run.chunks.resize(run.size);
    sealer.seal(run.place, run.data, run.chunks);
  };
  Base64Lines lines;
  const auto put = [&](ByteView bytes, bool is_end) {
    plan.as_text ? lines.write(output, bytes, is_end) : output.write(bytes);
  };
  const auto write = [&](Run& run) {
    if (run.place.first_index == 0) put(sealer.header(), false);
    put(run.chunks, run.place.ends_file);
  };
  run_pipeline<Run>(std::min(jobs, most_jobs_for_one_file), {[] { return Run(); }, read, compute, write});
}

void seal_file(const Plan& plan, const std::string& path, Destination& output, unsigned jobs) {
  if (!plan.as_text) output.refuse_terminal();
  Input input = open_data(path);
  const size_t signature_size = plan.signer ? plan.signer->curve.suite->signature->size : 0;
  const Sealer sealer(plan.recipients, signature_size, this_threads_context(plan.session));
  const std::unique_ptr<Stream> stream =
      plan.signer ? std::make_unique<SignedStream>(input, plan, sealer.keys()) : std::make_unique<Stream>(input);
  RunReader reader(*stream, chunk_capacity);
  seal_chunks(plan, sealer, reader, output, jobs);

  if (reader.total() > signature_size || !input.is_pipe() || plan.session.has(option::force)) return;
  if (output.is_file() && output.old() && output.old()->st_size > 0) {
    throw InputError(output.name() +
                     " is not replaced, since the input was an empty pipe and the command before this "
                     "one may have failed; if that is meant, use --force");
  }
}

Exit run(const Session& session) {
  check_operands(session);
  const bool has_passphrase = session.has(passphrase);
  if (!session.has(recipient) && !has_passphrase) throw InputError("-r PUBLIC is required, or --passphrase");
  if (session.has(option::passphrase_file) && !has_passphrase && !session.has(sign_with)) {
    throw InputError("--passphrase-file has no use here; to seal to that passphrase, add --passphrase");
  }
  constexpr std::array<std::string_view, 2> formats{"raw", "base64"};
  Plan plan{.session = session,
            .as_text = session.choice(option::to, "format", formats) == 1U,
            .padding = session.has(no_pad) ? Padding::none : Padding::padme,
            .recipients = load_recipients(session, session.texts(recipient), this_threads_context(session))};

  // Nobody should type a passphrase only to be told this.
  if (!plan.as_text && !session.has(option::output) && !session.has(option::output_dir))
    Destination().refuse_terminal();
  if (const auto path = session.text(sign_with)) {
    const PassphraseSource unlock = has_passphrase ? passphrase_source({}) : session.passphrase();
    plan.signer = load_secret_key(session, *path, Curve{all_suites().data()}, unlock);
  }
  if (has_passphrase) {
    const SecretText words = new_passphrase(session.text(option::passphrase_file), "Passphrase to seal with: ");
    plan.recipients.add(passphrase_recipient(text_of(words)));
  }
  return for_each_output(session, {}, session.jobs(), [&](const auto& inputs, Destination& output, unsigned jobs) {
    seal_file(plan, inputs[0], output, jobs);
    return Exit::ok;
  });
}

}  // namespace

Command seal_command() {
  using option::described;
  return {
      .name = "seal",
      .summary = "encrypt to keys or a passphrase, so that every byte looks random",
      .usage = "[-r PUBLIC]... [--passphrase] [OPTIONS] [FILE...]",
      .details =
          "The result has no header that gives it away, and is padded by up to 6.25% (to at least 256\n"
          "bytes); its length still tells something. Without --sign-with, it does not show who sealed it.\n"
          "If a recipient's format names no curve, give -c: with a wrong guess, nobody could open the file.",
      .examples =
          "  ellig seal -r alice.key.pub -o letter.bin letter.txt\n"
          "  tar c photos | ellig seal -r ~/.ssh/id_ed25519.pub -r team.txt --sign-with me.key > photos.bin\n"
          "  ellig seal --passphrase --output-dir sealed reports/*",
      .options = {recipient, described(option::hidden_key, "the recipients that name no curve are hidden keys"),
                  described(option::curve, "the curve of the recipients that name none"), option::x_only, passphrase,
                  described(option::passphrase_file, "its first line is the passphrase, or else unlocks the key"),
                  sign_with, described(option::to, "raw (the default) or base64"), no_pad, option::output,
                  option::output_dir, described(option::keep_going, "go on to the next file after one that fails"),
                  described(option::force, "replace a secret key, or any file from an empty pipe"), option::jobs,
                  option::kernel, option::quiet},
      .most_operands = any_number,
      .run = run,
      .known_as = {"encrypt"}};
}

}  // namespace ellig::cli
