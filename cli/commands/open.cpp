#include "commands/commands.hpp"
#include "commands/common/outputs.hpp"
#include "commands/seal/base64.hpp"
#include "commands/seal/keyring.hpp"
#include "commands/seal/parties.hpp"
#include "commands/seal/runs.hpp"
#include "run/pipeline.hpp"

namespace ellig::cli {
namespace {

constexpr Option keys{"--key", "-k", "SECRET", "a file of secret keys; may be repeated", true, true};
constexpr Option passphrase{"--passphrase", "", "", "try a passphrase, from --passphrase-file or the terminal"};
constexpr Option signer{"--signer", "", "PUBLIC", "require a signature by this key, or by one in this file", true};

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

// What a file that does not open seems to be instead, if anything.
std::string likeness(std::string_view start) {
  if (const std::optional<ForeignFormat> foreign = recognise_foreign(start)) {
    return with_remedy(concat({"it begins like ", foreign->what}), foreign->is_key ? "" : foreign->advice);
  }
  constexpr size_t shortest_sealed_text = 64;
  if (start.size() < shortest_sealed_text || looks_binary(start)) return "";
  return "it is text: if that holds a sealed file in base64, remove all else, such as greetings and quotation marks";
}

// What holds for every file of a run.
struct Plan {
  const Session& session;
  Keyring keyring;
  std::vector<Signer> signers;
};

struct Run {
  SecretBytes buffer;
  ByteView chunks;
  ChunkRun place;
  SecretBytes carried;
  Opened opened;
};

class Opening {
 public:
  Opening(Plan& plan, const std::string& path, Destination& output)
      : plan_(plan), input_(open_data(path)), output_(output) {}

  void run(unsigned jobs) {
    read_start();
    if (begins_as_base64(start_)) {
      stream_ = std::make_unique<Base64Stream>(input_, start_);
      read_start();
    }
    const Opener opener = open_header(jobs);
    const FileKeys& file = opener.keys();
    const auto could_have_signed = [&](const Signer& one) { return one.suite->signature->size == file.signature_size; };
    const bool checks_signature = !plan_.signers.empty();
    if (checks_signature && file.signature_size == 0) refuse("this file is not signed");
    if (checks_signature && std::ranges::none_of(plan_.signers, could_have_signed)) refuse_signature();

    SignedText text(file);
    SignatureSplitter splitter(file);
    const std::function<void(ByteView)> on_data = [&](ByteView data) {
      if (checks_signature) text.absorb(data);
      output_.is_terminal() ? show_on_terminal(output_, data) : output_.write(data);
    };
    open_chunks(opener, jobs, [&](ByteView carried) { splitter.take(carried, on_data); });

    const std::optional<ByteView> signature = splitter.signature();
    if (!signature) refuse("damaged: its signature is missing");
    const auto has_signed = [&](const Signer& one) {
      return text.is_signed_by(this_threads_context(plan_.session).engine(*one.suite), one.key, *signature);
    };
    if (checks_signature && std::ranges::none_of(plan_.signers, has_signed)) refuse_signature();
    if (!checks_signature && !signature->empty()) {
      warn(input_.name() + " is signed, but nobody checked the signature; --signer does");
    }
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const { throw Refusal(concat({input_.name(), ": ", cause})); }
  [[noreturn]] void refuse_signature() const {
    refuse("this file is not signed by that signer; trust no output of it");
  }

  void read_start() {
    size_t filled = 0;
    stream_->fill(start_, filled, sealed_start_size, sealed_start_size);
    start_.resize(filled);
  }

  Opener open_header(unsigned jobs) {
    const HeaderSearch::Verdict header = plan_.keyring.open(start_, jobs);
    if (const auto* opener = std::get_if<Opener>(&header)) return *opener;
    const HeaderFault fault = std::get<HeaderFault>(header);
    if (fault == HeaderFault::damaged) refuse("does not open: its header is damaged");
    if (fault == HeaderFault::later_version) refuse("does not open: it needs a later version of ellig");
    // One message for all of these, since a file that looks random cannot say which is the case.
    const std::string_view locks = plan_.session.has(passphrase) ? "key or passphrase" : "key";
    refuse(
        with_remedy(concat({"does not open: it was sealed to another ", locks, ", is damaged, or is no sealed file"}),
                    likeness(text_of(start_))));
  }

  void open_chunks(const Opener& opener, unsigned jobs, const std::function<void(ByteView)>& on_carried) {
    const size_t header_size = opener.keys().header_size;
    RunReader reader(*stream_, sealed_chunk_size, ByteView(start_).subspan(header_size));
    const auto read = [&](Run& run) {
      if (reader.ended()) return Load::none;
      run.place.first_index = reader.total() / sealed_chunk_size;
      run.chunks = reader.read(run.buffer);
      run.place.ends_file = reader.ended();
      return reader.ended() ? Load::small : Load::large;
    };
    const auto compute = [&](Run& run) {
      run.carried.resize(run.chunks.size());
      run.opened = opener.open(run.place, run.chunks, run.carried);
    };
    const auto write = [&](Run& run) {
      on_carried({run.carried.data(), run.opened.data_size});
      if (run.opened.complete) return;
      const uint64_t sound = header_size + (run.place.first_index + run.opened.authentic_chunks) * sealed_chunk_size;
      refuse(concat({"damaged, cut short or extended after its first ", std::to_string(sound),
                     " bytes; any output is incomplete"}));
    };
    run_pipeline<Run>(jobs, {[] { return Run(); }, read, compute, write});
  }

  Plan& plan_;
  Input input_;
  Destination& output_;
  std::unique_ptr<Stream> stream_ = std::make_unique<Stream>(input_);
  SecretBytes start_;
};

Exit run(const Session& session) {
  check_operands(session);
  if (!session.has(keys) && !session.has(passphrase)) throw InputError("-k SECRET is required, or --passphrase");
  Plan plan{session, {session, session.texts(keys), session.has(passphrase)}, {}};
  if (session.has(signer)) plan.signers = load_signers(session, *session.text(signer), this_threads_context(session));
  const auto open_file = [&](const std::vector<std::string>& inputs, Destination& output, unsigned jobs) {
    Opening(plan, inputs[0], output).run(std::min(jobs, most_jobs_for_one_file));
    return Exit::ok;
  };
  return for_each_output(session, {Access::owner_only, OldSecret::keep_beside}, session.jobs(), open_file);
}

}  // namespace

Command open_command() {
  using option::described;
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
          .options = {keys, passphrase,
                      described(option::passphrase_file, "its first line is the passphrase, or else unlocks the keys"),
                      signer, described(option::curve, "the signer's curve, if its format names none"), option::output,
                      option::output_dir, described(option::force, "keep no copy of a secret key that is replaced"),
                      described(option::keep_going, "go on to the next file after one that fails"), option::jobs,
                      option::kernel, option::quiet},
          .most_operands = any_number,
          .run = run,
          .known_as = {"decrypt", "unseal"}};
}

}  // namespace ellig::cli
