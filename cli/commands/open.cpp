#include "commands/common/outputs.hpp"
#include "commands/seal/base64.hpp"
#include "commands/seal/chunks.hpp"
#include "commands/seal/keyring.hpp"
#include "run/pipeline.hpp"

namespace ellig::cli {
namespace {

constexpr Option check_only =
    Option{"--check", "", "", "only authenticate each file, or each one in a folder, and print ok or FAILED"}.excluding(
        "--output --output-dir --salvage --force");
constexpr Option salvage =
    Option{"--salvage", "", "", "write the undamaged chunks of a damaged file, with zeros for the others"}.excluding(
        "--signer --force");
constexpr Option start_offset{"--offset", "", "SIZE",
                              "the sealed file begins after SIZE bytes; anything may follow it"};

// While --salvage cannot be sure that it is reading the sealed file at all, it gives up after this many damaged chunks
// in a row. Otherwise it would read a whole disk, or an endless pipe for ever.
constexpr uint64_t longest_search = 1024;

// The settings that apply to every file.
struct OpenOptions {
  std::optional<uint64_t> offset;
  bool salvages;
  bool has_passphrase;
  Keyring keyring;
  std::vector<Signer> signers;
};

class SealedFile {
 public:
  SealedFile(OpenOptions& options, Source source) : options_(options), source_(std::move(source)) {
    if (options_.offset) source_.skip(*options_.offset);
    source_.await(options_.offset ? 1 : sealed_start_size);
    if (options_.offset && source_.data().empty()) refuse("does not open: it ends before the byte of --offset");
    if (!holds_base64(source_.data())) return;
    if (options_.offset) refuse("does not open: --offset needs a binary file, and this looks like base64");
    decode_as_base64(source_);
    source_.await(sealed_start_size);
  }

  [[nodiscard]] const Source& source() const { return source_; }

  Opener open_header(unsigned jobs) {
    std::string start;
    HeaderSearch::Verdict header = HeaderFault::not_ours;
    const auto search = [&] {
      const std::string_view window = source_.data().substr(0, sealed_start_size);
      if (next_index_ == 0) start = window;
      const bool may_end_anywhere = options_.offset || (options_.salvages && (next_index_ == 0 || source_.ended()));
      header = options_.keyring.open({bytes_of(start), may_end_anywhere, next_index_, bytes_of(window)}, jobs);
      return std::holds_alternative<Opener>(header);
    };
    read_until(sealed_start_size, search);
    while (options_.salvages && !HeaderSearch::is_settled(header) && source_.data().size() > sealed_chunk_size &&
           ++next_index_ < longest_search) {
      source_.drop(sealed_chunk_size);
      read_until(sealed_start_size, search);
    }
    if (const auto* opener = std::get_if<Opener>(&header)) return *opener;
    refuse_header(std::get<HeaderFault>(header), start);
  }

  // Throws at any damage, unless it salvages. Then it reports the damage, and returns the exit status.
  Exit open(const Opener& opener, const Assembler::DataHandler& on_data, unsigned jobs) {
    const FileKeys& file = opener.keys();
    const auto could_have_signed = [&](const Signer& one) { return one.suite->signature->size == file.signature_size; };
    const bool checks_signature = !options_.signers.empty();
    if (checks_signature && file.signature_size == 0) refuse("this file is not signed");
    if (checks_signature && std::ranges::none_of(options_.signers, could_have_signed)) refuse(not_by_signer);

    SignedText text(file);
    const auto pass_on = [&](ByteView data) {
      if (checks_signature) text.absorb(data);
      on_data(data);
    };
    const auto on_loss = [&](uint64_t first, uint64_t end) {
      report_damage(concat({"lost bytes ", std::to_string(first), " to ", std::to_string(end - 1), ", now zeros"}));
    };
    Assembler assembler(opener, pass_on, options_.salvages ? on_loss : Assembler::LossHandler());
    open_chunks(opener, assembler, jobs);
    const Ending ending = assembler.finish();
    if (ending == Ending::data_lost) {
      report_damage(concat({"lost everything from byte ", std::to_string(assembler.data_size()),
                            " on: the end is damaged or cut off, so the data's length is unknown"}));
      return exit_;
    }
    if (ending == Ending::extended) report_damage("other bytes follow the sealed file, and were ignored");
    if (ending == Ending::padding_damaged) warn(source_.name() + ": the padding after the data is damaged or cut off");

    const std::optional<ByteView> signature = assembler.signature();
    if (!signature) refuse("damaged: its signature is missing");
    const auto has_signed = [&](const Signer& one) {
      return text.is_signed_by(engine_for(*one.suite), one.key, *signature);
    };
    if (checks_signature && std::ranges::none_of(options_.signers, has_signed)) refuse(not_by_signer);
    if (!checks_signature && !signature->empty()) {
      warn(with_remedy(source_.name() + " is signed, but nobody checked the signature",
                       options_.salvages ? "" : "--signer does"));
    }
    return exit_;
  }

 private:
  static constexpr std::string_view not_by_signer = "this file is not signed by that signer; trust no output of it";

  [[noreturn]] void refuse(std::string_view cause) const { throw Stop({Exit::no, locate(source_.name(), 0, cause)}); }

  [[noreturn]] void refuse_header(HeaderFault fault, std::string_view start) const {
    const std::string_view no_salvage = options_.salvages ? "a file with a damaged header cannot be salvaged" : "";
    if (fault == HeaderFault::damaged) refuse(with_remedy("does not open: its header is damaged", no_salvage));
    if (fault == HeaderFault::later_version) refuse("does not open: it needs a later version of ellig");
    const std::string_view foreign = classify(start).foreign;
    const std::string likeness = foreign.empty() ? std::string(no_salvage) : concat({"it begins like ", foreign});
    // One message for all of these, since a file that looks random cannot say which is the case.
    refuse(with_remedy(
        concat({"does not open: it was sealed to another key", options_.has_passphrase ? " or passphrase" : "",
                ", is damaged, or is no sealed file", options_.offset ? " at that offset" : ""}),
        likeness));
  }

  void report_damage(std::string_view what) {
    report(locate(source_.name(), 0, what));
    exit_ = std::max(exit_, Exit::no);
  }

  // Reads `size` bytes, or all that are left, and calls `succeeds`. With --offset, a pipe may stay open and silent
  // after the sealed file, so it is also called whenever the input pauses, and reading stops if it returns true.
  void read_until(size_t size, const std::function<bool()>& succeeds) {
    constexpr int pause_ms = 100;
    options_.offset ? source_.top_up(size, pause_ms) : source_.await(size);
    while (!succeeds() && !source_.ended() && source_.data().size() < size) {
      source_.await(source_.data().size() + 1);
      source_.top_up(size, pause_ms);
    }
  }

  // Like take_run, for --offset: it takes one chunk, whose tag shows where it ends and whether it is the last.
  bool take_chunk(const Opener& opener, Buffer& chunk) {
    std::optional<ChunkExtent> found;
    read_until(sealed_chunk_size,
               [&] { return (found = opener.find_chunk(next_index_, bytes_of(source_.data()))).has_value(); });
    source_.hand_over(found ? found->size : std::min(source_.data().size(), sealed_chunk_size), chunk);
    damaged_in_a_row_ = found ? 0 : damaged_in_a_row_ + 1;
    if (found) return found->is_last;
    return !options_.salvages || chunk.size() < sealed_chunk_size || damaged_in_a_row_ == longest_search;
  }

  void open_chunks(const Opener& opener, Assembler& assembler, unsigned jobs) {
    source_.drop(opener.keys().header_size);
    bool has_ended = false, is_damaged = false;
    std::optional<Fault> unreadable;
    const auto read = [&](Run& run) {
      if (has_ended) return Load::none;
      unreadable = fault_of([&] {
        has_ended = options_.offset ? take_chunk(opener, run.input) : take_run(source_, sealed_chunk_size, run.input);
      });
      if (unreadable && !options_.salvages) throw Stop(*unreadable);
      if (unreadable) source_.hand_over(source_.data().size(), run.input);  // salvage goes on as if it were cut short
      has_ended = has_ended || unreadable;
      run.place = {next_index_, has_ended};
      next_index_ += run.input.size() / sealed_chunk_size;
      return has_ended ? Load::small : Load::large;
    };
    const auto compute = [&](Run& run) {
      run.output.resize(run.input.size());
      run.opened = opener.open(run.place, bytes_of(run.input.view()), run.output);
    };
    const auto write = [&](Run& run) {
      is_damaged = !assembler.take(run.place, bytes_of(run.input.view()), run.output, run.opened);
      if (is_damaged) throw Stop({Exit::no});
    };
    const std::optional<Fault> fault =
        fault_of([&] { run_pipeline<Run>(std::min(jobs, most_jobs_for_one_file), read, compute, write); });
    if (is_damaged) {
      refuse(concat({options_.offset ? "damaged or cut short" : "damaged, cut short or extended", " after its first ",
                     std::to_string(assembler.sound_size()),
                     " bytes; any output is incomplete, but --salvage recovers what it can"}));
    }
    if (fault) throw Stop(*fault);
    if (!unreadable) return;
    report(unreadable->message);
    exit_ = std::max(exit_, unreadable->exit);
  }

  OpenOptions& options_;
  Source source_;
  uint64_t next_index_ = 0;  // of the next chunk to read
  uint64_t damaged_in_a_row_ = 0;
  Exit exit_ = Exit::ok;
};

void discard(ByteView /*data*/) {}

Exit open_file(OpenOptions& options, const std::string& path, Destination& output, unsigned jobs) {
  const auto write = [&](ByteView data) {
    if (!output.is_terminal()) return output.write(data);
    // Anyone can seal a file, so its contents must not be able to send control sequences to a terminal.
    if (looks_binary(text_of(data))) output.refuse_terminal();
    output.write(printable(text_of(data), Layout::kept));
  };
  SealedFile file(options, Source::open(path));
  const Opener opener = file.open_header(jobs);
  if (options.signers.empty() || output.is_file() || !file.source().is_file()) return file.open(opener, write, jobs);
  // Output to a stream cannot be taken back, so a first pass checks the signature. The second pass checks it again, in
  // case the file has changed.
  expect_to_read(std::array{path});
  file.open(opener, discard, jobs);
  return SealedFile(options, file.source().again()).open(opener, write, jobs);
}

Exit check_files(const Session& session, OpenOptions& options) {
  Destination output;
  std::optional<Exit> worst;
  const auto check = [&](const std::string& path, unsigned jobs) {
    SealedFile file(options, Source::open(path));
    file.open(file.open_header(jobs), discard, jobs);
  };
  for_each_file(session, check, [&](const std::string& path, const Fault& outcome) {
    report(outcome.message);
    output.write(concat({printable(path), outcome.exit == Exit::ok ? ": ok\n" : ": FAILED\n"}));
    worst = std::max(worst.value_or(Exit::ok), outcome.exit);
  });
  if (!worst) throw InputError("there is no file to check");  // a disk that is not mounted must not pass
  output.commit();
  return *worst;
}

Exit run_open(const Session& session) {
  if (!session.has(check_only)) check_operands(session);
  if (!session.has(option::keys) && !session.has(option::passphrase))
    throw InputError("-k SECRET is required, or --passphrase");
  OpenOptions options{.offset = session.number(start_offset, 0, largest_byte_count),
                      .salvages = session.has(salvage),
                      .has_passphrase = session.has(option::passphrase),
                      .keyring = Keyring(session),
                      .signers = load_signers(session)};
  if (session.has(check_only)) return check_files(session, options);
  Guards guards = options.salvages ? Guards{Access::owner_only, Replace::nothing, "--salvage never replaces a file"}
                                   : Guards{Access::owner_only, Replace::keeping_secret};
  guards.keeps_attributes = guards.survives_refusal = true;
  return for_each_output(session, guards, [&](const auto& inputs, Destination& output, unsigned jobs) {
    return open_file(options, inputs[0], output, jobs);
  });
}

}  // namespace

Command open_command() {
  return {.name = "open",
          .summary = "decrypt, check or salvage sealed files",
          .usage = "[-k SECRET]... [--passphrase] [OPTIONS] [FILE...]",
          .details =
              "Only authenticated data is written, but output to a pipe is complete only if the exit status\n"
              "is 0. With -o, a file that does not open leaves nothing behind, unless --salvage is given.\n"
              "Without --signer, opening a file does not show who sent it. Base64 is recognised.",
          .examples =
              "  ellig open -k alice.key letter.bin\n"
              "  ellig open -k ~/.ssh/id_ed25519 --signer bob.key.pub -o photos.tar photos.bin\n"
              "  ellig open -k alice.key --check backups\n"
              "  ellig open --passphrase --output-dir reports sealed/*",
          .options = {option::keys,
                      option::passphrase.described("try a passphrase, from --passphrase-file or the terminal"),
                      option::passphrase_file.described("its first line is the passphrase, or else unlocks the keys"),
                      option::key_passphrase_file.needing(option::keys), option::signer,
                      option::curve.described("the signer's curve, if its format names none"), check_only, salvage,
                      start_offset, option::output, option::output_dir,
                      option::force.described("keep no copy of a secret key that is replaced"),
                      option::keep_going.described("go on to the next file after one that fails"), option::jobs,
                      option::kernel, option::quiet},
          .run = run_open};
}

}  // namespace ellig::cli
