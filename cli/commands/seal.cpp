#include "commands/common/keys.hpp"
#include "commands/common/outputs.hpp"
#include "commands/seal/base64.hpp"
#include "commands/seal/chunks.hpp"
#include "commands/seal/producer.hpp"
#include "run/pipeline.hpp"

namespace ellig::cli {
namespace {

constexpr Option from_command =
    Option{"--from-command", "", "", "seal the output of the command after --, but only if it exits 0"}.excluding(
        "--output-dir");

// The settings that apply to every file.
struct SealOptions {
  bool as_text;
  Padding padding;
  std::optional<uint64_t> file_size;
  Recipients recipients;
  size_t signature_size = 0;
  std::optional<LoadedSecret> signer = {};
};

// Refuses data that does not fit in the size of --pad-to. `stream_size` includes the signature.
void check_fit(const SealOptions& options, const Source& source, uint64_t stream_size, bool is_all) {
  if (!options.file_size) return;
  const std::optional<uint64_t> capacity = sealed_capacity(options.recipients, *options.file_size);
  if (capacity && stream_size <= *capacity) return;
  const std::string next = std::to_string(next_sealed_size(options.recipients, stream_size, *options.file_size));
  throw InputError(concat({source.name(), " does not fit in a sealed file of ", std::to_string(*options.file_size),
                           " bytes; ", is_all ? "the next size that would do is " : "it needs at least ", next}));
}

// Passes the data on, and then its signature.
Source::Decoder signing_decoder(const LoadedSecret& signer, const FileKeys& keys) {
  return [&signer, text = std::make_shared<SignedText>(keys)](std::string_view piece, Buffer& out) {
    if (piece.empty()) return out.append(text_of(text->sign(engine_for(*signer.curve.suite), signer.key)));
    text->absorb(bytes_of(piece));
    out.append(piece);
  };
}

void seal_chunks(const SealOptions& options, const Sealer& sealer, Source& source, Producer& producer,
                 Destination& output, unsigned jobs) {
  constexpr size_t run_size = chunks_per_run * sealed_chunk_size;
  const size_t header_size = sealer.header().size();
  uint64_t taken = 0;                 // bytes of the source
  uint64_t planned = 0;               // bytes of chunks that have been given to a thread
  std::optional<uint64_t> body_size;  // known only once the data has ended; the padding may then fill many more runs
  const auto read = [&](Run& run) {
    if (planned == body_size) return Load::none;
    const bool has_ended = take_run(source, chunk_capacity, run.input);
    taken += run.input.size();
    if (has_ended) producer.require_success();  // before the last chunk, without which the file does not open
    check_fit(options, source, taken, has_ended);
    if (has_ended && !body_size) {
      body_size = options.file_size
                      ? *options.file_size - header_size
                      : sealed_body_size(header_size, taken, options.padding, this_threads_context().random());
    }
    run.output.resize(body_size ? at_most(*body_size - planned, run_size)
                                : run.input.size() / chunk_capacity * sealed_chunk_size);
    run.place = {.first_index = planned / sealed_chunk_size, .ends_file = planned + run.output.size() == body_size};
    planned += run.output.size();
    return run.place.ends_file ? Load::small : Load::large;
  };
  Buffer unwritten;
  const auto put = [&](ByteView bytes, bool is_end) {
    options.as_text ? write_base64(output, unwritten, bytes, is_end) : output.write(bytes);
  };
  const auto write = [&](const Run& run) {
    if (run.place.first_index == 0) put(sealer.header(), false);
    put(run.output, run.place.ends_file);
  };
  const auto compute = [&](Run& run) { sealer.seal(run.place, bytes_of(run.input.view()), run.output); };
  run_pipeline<Run>(std::min(jobs, most_jobs_for_one_file), read, compute, write);
}

void seal_file(const Session& session, const SealOptions& options, const std::vector<std::string>& inputs,
               Destination& output, unsigned jobs) {
  if (!options.as_text) output.refuse_terminal();
  Producer producer;
  Source source = session.has(from_command) ? producer.start(session) : Source::open(inputs[0]);
  check_fit(options, source, source.forecast() + options.signature_size, source.is_file());
  const Sealer sealer(options.recipients, options.signature_size, this_threads_context(), options.file_size);
  if (options.signer) source.decode(signing_decoder(*options.signer, sealer.keys()));
  seal_chunks(options, sealer, source, producer, output, jobs);
}

// A pipe or a device ends in the same way whether or not its data is complete, so it must not replace a good backup.
Guards guards_for(const Session& session) {
  const auto is_stream = [](const std::string& path) {
    const FileStatus status = status_of_input(path);
    return status && !is_regular(status) && !is_folder(status);
  };
  if (std::ranges::none_of(session.inputs, is_stream)) return {.keeps_attributes = true};
  return {.replace = Replace::empty_file,
          .remedy =
              "input from a pipe or a device may be incomplete, so use --from-command to replace it only if a "
              "command succeeds, or --force to replace it regardless",
          .keeps_attributes = true};
}

Exit run_seal(const Session& session) {
  if (!session.has(from_command)) {
    check_operands(session);
  } else if (session.command_words.empty() || !session.operands.empty()) {
    throw InputError("--from-command takes no file, but a command after --, as in: --from-command -- tar c photos");
  }
  const bool has_passphrase = session.has(option::passphrase);
  if (!session.has(option::recipient) && !has_passphrase) throw InputError("-r PUBLIC is required, or --passphrase");
  constexpr std::array<std::string_view, 2> names{"raw", "base64"};
  SealOptions options{.as_text = session.choice(option::to, "format", names) == 1U,
                      .padding = session.has(option::no_pad) ? Padding::none : Padding::random,
                      .file_size = session.number(option::pad_to, 0, largest_byte_count),
                      .recipients = load_recipients(session)};
  if (options.recipients.is_weakened()) {
    insist(
        "a recipient's key is on a curve, so a quantum computer could open this file in spite of the post-quantum "
        "ones");
  }

  // Check this now, so that nobody types a passphrase only to be refused.
  if (!options.as_text && !session.has(option::output) && !session.has(option::output_dir))
    Destination().refuse_terminal();
  if (session.has(option::sign_with)) {
    options.signer = load_secret_key(session, option::sign_with, {all_suites().data()});
    options.signature_size = signatures_of(*options.signer->curve.suite).size;
  }
  session.passphrase.refuse_if_unused(has_passphrase ? "" : "to seal to a passphrase, add --passphrase");
  if (has_passphrase) {
    const SecretText words = new_passphrase(session.text(option::passphrase_file),
                                            "Passphrase to seal with: ", option::passphrase_file.name);
    options.recipients.add(passphrase_recipient(text_of(words)));
  }
  return for_each_output(session, guards_for(session), [&](const auto& inputs, Destination& output, unsigned jobs) {
    seal_file(session, options, inputs, output, jobs);
    return Exit::ok;
  });
}

}  // namespace

Command seal_command() {
  return {.name = "seal",
          .summary = "encrypt to keys or a passphrase, so that every byte looks random",
          .usage = "[-r PUBLIC]... [--passphrase] [OPTIONS] [FILE... | --from-command -- COMMAND...]",
          .details =
              "The result has no header that gives it away, and is padded to a random length, which still\n"
              "shows the data's size roughly. Without --sign-with, it does not show who sealed it.\n"
              "If a recipient's format names no curve, give -c: with a wrong guess, nobody could open the file.",
          .examples =
              "  ellig seal -r alice.key.pub -o letter.bin letter.txt\n"
              "  ellig seal -r team.txt --sign-with me.key -o photos.bin --from-command -- tar c photos\n"
              "  ellig seal --passphrase --output-dir sealed reports",
          .options = {option::recipient,
                      option::hidden_key.described("the recipients that name no curve are hidden keys"),
                      option::curve.described("the curve of the recipients that name none"),
                      option::x_only,
                      option::are_public,
                      option::passphrase.described("seal to a passphrase, from --passphrase-file or the terminal"),
                      option::passphrase_file.described("holds the passphrase to seal to, or else the signing key's"),
                      option::sign_with,
                      option::key_passphrase_file.needing(option::sign_with),
                      option::to.described("raw (the default) or base64"),
                      option::no_pad,
                      option::pad_to,
                      from_command,
                      option::output,
                      option::output_dir,
                      option::keep_going.described("go on to the next file after one that fails"),
                      option::force.described("let the output replace a secret key, or a pipe's data replace a file"),
                      option::jobs,
                      option::kernel,
                      option::quiet},
          .run = run_seal};
}

}  // namespace ellig::cli
