#include "commands/commands.hpp"
#include "commands/seal_runs.hpp"
#include "ellig/seal.hpp"
#include "ellig/text.hpp"
#include "pipeline.hpp"
#include "records/keys.hpp"

namespace ellig::cli {
namespace {

// One message for all of these, since a file that looks random cannot say which is the case.
[[noreturn]] void refuse_start(const Input& input) {
  throw Refusal(input.name() + ": does not open: it was sealed to another key, is damaged, or is no sealed file");
}

[[noreturn]] void refuse_chunk(const Input& input, Curve curve, uint64_t index) {
  if (index == 0) refuse_start(input);
  const uint64_t sound_bytes = sealed_header_size(curve) + index * sealed_chunk_size;
  throw Refusal(concat({input.name(), ": damaged, cut short or extended after its first ", std::to_string(sound_bytes),
                        " bytes; any output is incomplete"}));
}

// Anyone can seal a file, so what it holds must not be able to steer a terminal.
void show_on_terminal(Output& output, ByteView data) {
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

// What the threads share.
struct Opening {
  Curve curve;
  const Opener& opener;
  const Input& input;
  RunReader reader;
  Output& output;
};

class OpenWorker : public Worker {
 public:
  explicit OpenWorker(Opening& opening) : opening_(opening) {}

  Intake read() override {
    RunReader& reader = opening_.reader;
    if (reader.ended()) return Intake::end;
    run_.first_index = reader.total() / sealed_chunk_size;
    chunks_ = reader.read(buffer_);
    run_.ends_file = reader.ended();
    return run_.ends_file ? Intake::small : Intake::large;
  }

  void compute() override {
    data_.resize(chunks_.size());
    opened_ = opening_.opener.open(run_, chunks_, data_);
  }

  void write() override {
    const ByteView authentic(data_.data(), opened_.data_size);
    if (opening_.output.is_terminal()) {
      show_on_terminal(opening_.output, authentic);
    } else {
      opening_.output.write(authentic);
    }
    if (!opened_.complete) refuse_chunk(opening_.input, opening_.curve, run_.first_index + opened_.authentic_chunks);
  }

 private:
  Opening& opening_;
  SecretBytes buffer_;
  ByteView chunks_;
  ChunkRun run_;
  SecretBytes data_;
  Opened opened_;
};

Opener read_header(const Session& session, const Bytes32& secret, Input& input) {
  std::vector<uint8_t> header(sealed_header_size(session.curve()));
  header.resize(input.read_fully(header));
  const std::optional<Opener> opener = Opener::from_header(session.curve(), secret, header, session.kernel());
  if (!opener) refuse_start(input);
  return *opener;
}

Exit run(Session& session) {
  const Secret<Bytes32> secret = load_secret_key(session);
  Output output = session.open_output(Access::owner_only);
  expect_to_read(session.inputs());
  Input input = Input::open(session.inputs().front());
  const Opener opener = read_header(session, secret, input);

  Opening opening{session.curve(), opener, input, RunReader(input, sealed_chunk_size), output};
  run_pipeline(sealing_jobs(session), [&] { return std::make_unique<OpenWorker>(opening); });
  output.commit();
  return Exit::ok;
}

}  // namespace

Command open_command() {
  return {.name = "open",
          .summary = "decrypt a sealed file",
          .usage = "-k SECRET [OPTIONS] [FILE]",
          .details =
              "Only authenticated data is written, but a stream is complete only if the exit status is 0.\n"
              "With -o, a file that does not open leaves nothing behind. Anyone who has the public key can\n"
              "seal a file, so opening one does not show who sent it.",
          .examples =
              "  ellig open -k alice.key letter.bin\n"
              "  ellig open -k ~/.ssh/id_ed25519 -o photos.tar photos.bin",
          .options = {option::key, option::passphrase_file, option::curve, option::output, option::jobs, option::kernel,
                      option::quiet},
          .most_operands = 1,
          .run = run};
}

}  // namespace ellig::cli
