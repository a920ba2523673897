#include <charconv>

#include "commands/common/outputs.hpp"
#include "commands/seal/base64.hpp"
#include "commands/seal/chunks.hpp"
#include "commands/seal/parties.hpp"
#include "io/passphrase.hpp"
#include "run/pipeline.hpp"

namespace ellig::cli {
namespace {

// What holds for every file of a run.
struct SealOptions {
  bool as_text;
  Padding padding;
  std::optional<uint64_t> file_size;
  bool is_forced;
  Recipients recipients;
  size_t signature_size = 0;
  std::optional<LoadedSecret> signer = {};
};

std::optional<uint64_t> chosen_file_size(const Session& session) {
  const std::optional<std::string_view> word = session.view(option::pad_to);
  if (!word) return std::nullopt;
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(word->begin(), word->end(), number);
  const size_t unit =
      word->end() - end == 1 ? std::string_view("KMG").find(static_cast<char>(std::toupper(*end))) : npos;
  const size_t shift = unit == npos ? 0 : 10 * (unit + 1);
  if (error != std::errc{} || (end != word->end() && unit == npos) || number >> (62 - shift) != 0) {
    throw InputError("--pad-to takes a whole number of bytes, or one with K, M or G, such as 64K, below 2^62 bytes");
  }
  return number << shift;
}

// `stream_size` counts the signature too.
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

// Gives the size of all that the source held.
uint64_t seal_chunks(const SealOptions& options, const Sealer& sealer, Source& source, Destination& output,
                     unsigned jobs) {
  constexpr size_t run_size = chunks_per_run * sealed_chunk_size;
  uint64_t taken = 0;    // bytes of the source
  uint64_t planned = 0;  // bytes of chunks that some thread has taken on
  bool is_finished = false;
  // The file's length is known only once the data has ended. Its padding may then fill many more runs.
  const auto read = [&](Run& run) {
    if (is_finished) return Load::none;
    const bool has_ended = take_run(source, chunk_capacity, run.input);
    taken += run.input.size();
    check_fit(options, source, taken, has_ended);
    const size_t header_size = sealer.header().size();
    const uint64_t left = !has_ended ? run.input.size() / chunk_capacity * sealed_chunk_size
                                     : (options.file_size ? *options.file_size - header_size
                                                          : sealed_body_size(header_size, taken, options.padding)) -
                                           planned;
    run.output.resize(at_most(left, run_size));
    is_finished = has_ended && left <= run_size;
    run.place = {.first_index = planned / sealed_chunk_size, .ends_file = is_finished};
    planned += run.output.size();
    return is_finished ? Load::small : Load::large;
  };
  Base64Writer lines;
  const auto put = [&](ByteView bytes, bool is_end) {
    options.as_text ? lines.write(output, bytes, is_end) : output.write(bytes);
  };
  const auto write = [&](const Run& run) {
    if (run.place.first_index == 0) put(sealer.header(), false);
    put(run.output, run.place.ends_file);
  };
  const auto compute = [&](Run& run) { sealer.seal(run.place, bytes_of(run.input.view()), run.output); };
  run_pipeline<Run>(std::min(jobs, most_jobs_for_one_file), read, compute, write);
  return taken;
}

void seal_file(const SealOptions& options, const std::string& path, Destination& output, unsigned jobs) {
  if (!options.as_text) output.refuse_terminal();
  Source source = Source::open(path);
  check_fit(options, source, source.forecast() + options.signature_size, source.is_file());
  const Sealer sealer(options.recipients, options.signature_size, this_threads_context(), options.file_size);
  if (options.signer) source.decode(signing_decoder(*options.signer, sealer.keys()));
  const bool is_empty = seal_chunks(options, sealer, source, output, jobs) == options.signature_size;
  if (is_empty && is_pipe(status_of_input(path)) && !options.is_forced && output.is_file() && output.old() &&
      output.old()->st_size > 0) {
    throw InputError(output.name() +
                     " is not replaced, since the input was an empty pipe and the command before this "
                     "one may have failed; if that is meant, use --force");
  }
}

Exit run_seal(const Session& session) {
  check_operands(session);
  const bool has_passphrase = session.has(option::passphrase);
  if (!session.has(option::recipient) && !has_passphrase) throw InputError("-r PUBLIC is required, or --passphrase");
  if (session.has(option::passphrase_file) && !has_passphrase && !session.has(option::sign_with)) {
    throw InputError("--passphrase-file has no use here; to seal to that passphrase, add --passphrase");
  }
  constexpr std::array<std::string_view, 2> formats{"raw", "base64"};
  SealOptions options{.as_text = session.choice(option::to, "format", formats) == 1U,
                      .padding = session.has(option::no_pad) ? Padding::none : Padding::padme,
                      .file_size = chosen_file_size(session),
                      .is_forced = session.has(option::force),
                      .recipients = load_recipients(session, session.texts(option::recipient))};
  if (options.recipients.is_weakened()) {
    insist(
        "a recipient's key is on a curve, so a quantum computer could open this file in spite of the post-quantum "
        "ones");
  }

  // Nobody should type a passphrase only to be told this.
  if (!options.as_text && !session.has(option::output) && !session.has(option::output_dir))
    Destination().refuse_terminal();
  if (const auto path = session.text(option::sign_with)) {
    options.signer = load_secret_key(*path, Curve{all_suites().data()}, session.passphrase);
    options.signature_size = signatures_of(*options.signer->curve.suite).size;
  }
  if (has_passphrase) {
    const SecretText words = new_passphrase(session.text(option::passphrase_file),
                                            "Passphrase to seal with: ", option::passphrase_file.name);
    options.recipients.add(passphrase_recipient(text_of(words)));
  }
  return for_each_output(session, {}, [&](const auto& inputs, Destination& output, unsigned jobs) {
    seal_file(options, inputs[0], output, jobs);
    return Exit::ok;
  });
}

}  // namespace

Command seal_command() {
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
          "  ellig seal --passphrase --output-dir sealed reports",
      .options = {option::recipient, option::hidden_key.described("the recipients that name no curve are hidden keys"),
                  option::curve.described("the curve of the recipients that name none"), option::x_only,
                  option::passphrase.described("seal to a passphrase, from --passphrase-file or the terminal"),
                  option::passphrase_file.described("its first line is the passphrase, or else unlocks the key"),
                  option::sign_with, option::key_passphrase_file.needing(option::sign_with),
                  option::to.described("raw (the default) or base64"), option::no_pad, option::pad_to, option::output,
                  option::output_dir, option::keep_going.described("go on to the next file after one that fails"),
                  option::force.described("replace a secret key, or any file from an empty pipe"), option::jobs,
                  option::kernel, option::quiet},
      .run = run_seal,
      .known_as = {"encrypt"}};
}

}  // namespace ellig::cli
