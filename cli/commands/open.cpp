#include "commands/common/outputs.hpp"
#include "commands/seal/base64.hpp"
#include "commands/seal/chunks.hpp"
#include "commands/seal/keyring.hpp"
#include "commands/seal/parties.hpp"
#include "run/pipeline.hpp"

namespace ellig::cli {
namespace {

// Anyone can seal a file, so what it holds must not be able to steer a terminal.
void show_on_terminal(Destination& output, ByteView data) {
  std::string_view text = text_of(data);
  if (looks_binary(text)) output.refuse_terminal();
  while (!text.empty()) {
    const size_t gap = std::min(text.find_first_of("\t\r\n"), text.size());
    const std::string_view blank = text.substr(gap, 1);
    const bool lone_return = blank == "\r" && text.substr(gap, 2) != "\r\n";
    output.write(concat({printable(text.substr(0, gap)), lone_return ? printable(blank) : blank}));
    text.remove_prefix(gap + blank.size());
  }
}

// What holds for every file of a run.
struct OpenOptions {
  Keyring keyring;
  std::vector<Signer> signers;
  bool has_passphrase;
};

class SealedFile {
 public:
  SealedFile(OpenOptions& options, Source source) : options_(options), source_(std::move(source)) {
    source_.await(sealed_start_size);
    if (!holds_base64(source_.data())) return;
    source_.drop(byte_order_mark(source_.data()).size());
    source_.decode(std::ref(base64_.emplace(source_.name())));
    source_.await(sealed_start_size);
  }

  [[nodiscard]] const Source& source() const { return source_; }

  Opener open_header(unsigned jobs) {
    const std::string_view start = source_.data().substr(0, sealed_start_size);
    const HeaderSearch::Verdict header = options_.keyring.open(bytes_of(start), jobs);
    if (const auto* opener = std::get_if<Opener>(&header)) return *opener;
    const HeaderFault fault = std::get<HeaderFault>(header);
    if (fault == HeaderFault::damaged) refuse("does not open: its header is damaged");
    if (fault == HeaderFault::later_version) refuse("does not open: it needs a later version of ellig");
    const std::optional<ForeignFormat> foreign = recognise_foreign(start);
    const std::string likeness =
        foreign ? with_remedy(concat({"it begins like ", foreign->what}), foreign->is_key ? "" : foreign->advice)
        : start.empty() || looks_binary(start) ? ""
                                               : "it is text, but not base64";
    // One message for all of these, since a file that looks random cannot say which is the case.
    refuse_bytes(
        with_remedy(concat({"does not open: it was sealed to another key",
                            options_.has_passphrase ? " or passphrase" : "", ", is damaged, or is no sealed file"}),
                    likeness));
  }

  void open(const Opener& opener, const std::function<void(ByteView)>& on_data, unsigned jobs) {
    const FileKeys& file = opener.keys();
    const auto could_have_signed = [&](const Signer& one) { return one.suite->signature->size == file.signature_size; };
    const bool checks_signature = !options_.signers.empty();
    if (checks_signature && file.signature_size == 0) refuse("this file is not signed");
    if (checks_signature && std::ranges::none_of(options_.signers, could_have_signed)) refuse(not_by_signer);

    SignedText text(file);
    SignatureSplitter splitter(file);
    const std::function<void(ByteView)> pass_on = [&](ByteView data) {
      if (checks_signature) text.absorb(data);
      on_data(data);
    };
    open_chunks(opener, jobs, [&](ByteView carried) { splitter.take(carried, pass_on); });

    const std::optional<ByteView> signature = splitter.signature();
    if (!signature) refuse("damaged: its signature is missing");
    const auto has_signed = [&](const Signer& one) {
      return text.is_signed_by(engine_for(*one.suite), one.key, *signature);
    };
    if (checks_signature && std::ranges::none_of(options_.signers, has_signed)) refuse(not_by_signer);
    if (!checks_signature && !signature->empty()) {
      warn(source_.name() + " is signed, but nobody checked the signature; --signer does");
    }
  }

 private:
  static constexpr std::string_view not_by_signer = "this file is not signed by that signer; trust no output of it";

  [[noreturn]] void refuse(std::string_view cause) const { throw Refusal(locate(source_.name(), 0, cause)); }
  [[noreturn]] void refuse_bytes(std::string_view cause) const {
    if (base64_) base64_->refuse(cause);
    refuse(cause);
  }

  void open_chunks(const Opener& opener, unsigned jobs, const std::function<void(ByteView)>& on_carried) {
    const size_t header_size = opener.keys().header_size;
    source_.drop(header_size);
    ChunkRun next{.ends_file = false};
    const auto read = [&](Run& run) {
      if (next.ends_file) return Load::none;
      next.ends_file = take_run(source_, sealed_chunk_size, run.input);
      run.place = next;
      next.first_index += run.input.size() / sealed_chunk_size;
      return next.ends_file ? Load::small : Load::large;
    };
    const auto compute = [&](Run& run) {
      run.output.resize(run.input.size());
      run.opened = opener.open(run.place, bytes_of(run.input.view()), run.output);
    };
    std::optional<uint64_t> sound_size;
    const auto write = [&](const Run& run) {
      on_carried({run.output.data(), run.opened.data_size});
      if (run.opened.complete) return;
      sound_size = header_size + (run.place.first_index + run.opened.authentic_chunks) * sealed_chunk_size;
      throw Stop({Exit::no});
    };
    // The message waits until no thread is reading, since it may name a line.
    const std::optional<Fault> fault = fault_of([&] { run_pipeline<Run>(jobs, read, compute, write); });
    if (fault && !sound_size) throw Stop(*fault);
    if (fault)
      refuse_bytes(concat({"damaged, cut short or extended after its first ", std::to_string(*sound_size),
                           " bytes; any output is incomplete"}));
  }

  OpenOptions& options_;
  std::optional<Base64Reader> base64_;
  Source source_;
};

void open_file(OpenOptions& options, const std::string& path, Destination& output, unsigned jobs) {
  const auto write = [&](ByteView data) { output.is_terminal() ? show_on_terminal(output, data) : output.write(data); };
  SealedFile file(options, Source::open(path));
  const Opener opener = file.open_header(jobs);
  if (options.signers.empty() || output.is_file() || !file.source().is_file()) return file.open(opener, write, jobs);
  // What is written cannot be taken back, so the signature is checked first. The file may change, so it is checked
  // again.
  expect_to_read(std::array{path});
  file.open(
      opener, [](ByteView /*data*/) {}, jobs);
  SealedFile(options, file.source().again()).open(opener, write, jobs);
}

Exit run_open(const Session& session) {
  check_operands(session);
  if (!session.has(option::keys) && !session.has(option::passphrase))
    throw InputError("-k SECRET is required, or --passphrase");
  OpenOptions options{{session, session.texts(option::keys), session.has(option::passphrase)},
                      load_signers(session, session.texts(option::signer)),
                      session.has(option::passphrase)};
  return for_each_output(session, {Access::owner_only, Replace::keeping_secret},
                         [&](const auto& inputs, Destination& output, unsigned jobs) {
                           open_file(options, inputs[0], output, std::min(jobs, most_jobs_for_one_file));
                           return Exit::ok;
                         });
}

}  // namespace

Command open_command() {
  return {.name = "open",
          .summary = "decrypt sealed files",
          .usage = "[-k SECRET]... [--passphrase] [OPTIONS] [FILE...]",
          .details =
              "Only authenticated data is written, but a stream is complete, and the signer's, only if the\n"
              "exit status is 0. With -o, a file that does not open leaves nothing behind. Without --signer,\n"
              "opening a file does not show who sent it. Base64 is recognised.",
          .examples =
              "  ellig open -k alice.key letter.bin\n"
              "  ellig open -k ~/.ssh/id_ed25519 --signer bob.key.pub -o photos.tar photos.bin\n"
              "  ellig open --passphrase --output-dir reports sealed/*",
          .options = {option::keys,
                      option::passphrase.described("try a passphrase, from --passphrase-file or the terminal"),
                      option::passphrase_file.described("its first line is the passphrase, or else unlocks the keys"),
                      option::key_passphrase_file.needing(option::keys), option::signer,
                      option::curve.described("the signer's curve, if its format names none"), option::output,
                      option::output_dir, option::force.described("keep no copy of a secret key that is replaced"),
                      option::keep_going.described("go on to the next file after one that fails"), option::jobs,
                      option::kernel, option::quiet},
          .run = run_open,
          .known_as = {"decrypt", "unseal"}};
}

}  // namespace ellig::cli
