#include "ellig/seal.hpp"

#include "commands/commands.hpp"
#include "commands/seal_runs.hpp"
#include "pipeline.hpp"
#include "records/keys.hpp"

namespace ellig::cli {
namespace {

constexpr Option recipient{"--recipient", "-r", "PUBLIC", "the recipient's public key, or the file that holds it",
                           true};
constexpr Option no_pad{"--no-pad", "", "", "add no padding, so that the file's length shows the data's"};

// What the threads share.
struct Sealing {
  Curve curve;
  Padding padding;
  const Sealer& sealer;
  RunReader reader;
  Output& output;
  uint64_t planned = 0;  // bytes of chunks that some thread has taken on
  bool finished = false;
};

class SealWorker : public Worker {
 public:
  explicit SealWorker(Sealing& sealing) : sealing_(sealing) {}

  // The file's length is known only once the data has ended. Its padding may then fill many more runs.
  Intake read() override {
    if (sealing_.finished) return Intake::end;
    data_ = sealing_.reader.read(buffer_);
    if (sealing_.reader.ended()) {
      const uint64_t left =
          sealed_body_size(sealing_.curve, sealing_.reader.total(), sealing_.padding) - sealing_.planned;
      size_ = std::min<uint64_t>(left, sealed_run_size);
      sealing_.finished = size_ == left;
    } else {
      size_ = data_.size() / chunk_capacity * sealed_chunk_size;
    }
    run_ = {.first_index = sealing_.planned / sealed_chunk_size, .ends_file = sealing_.finished};
    sealing_.planned += size_;
    return run_.ends_file ? Intake::small : Intake::large;
  }

  void compute() override {
    chunks_.resize(size_);
    sealing_.sealer.seal(run_, data_, chunks_);
  }

  void write() override {
    if (run_.first_index == 0) sealing_.output.write(sealing_.sealer.header());
    sealing_.output.write(chunks_);
  }

 private:
  Sealing& sealing_;
  SecretBytes buffer_;
  ByteView data_;
  ChunkRun run_;
  size_t size_ = 0;
  std::vector<uint8_t> chunks_;
};

Exit run(Session& session) {
  const Bytes32 key = load_public_key(session, session.required(recipient), CurveGuess::forbidden);
  const Sealer sealer(session.curve(), key, session.kernel());
  Output output = session.open_output();
  output.refuse_terminal();
  expect_to_read(session.inputs());
  Input input = Input::open(session.inputs().front());

  Sealing sealing{.curve = session.curve(),
                  .padding = session.has(no_pad) ? Padding::none : Padding::padme,
                  .sealer = sealer,
                  .reader = RunReader(input, chunk_capacity),
                  .output = output};
  run_pipeline(sealing_jobs(session), [&] { return std::make_unique<SealWorker>(sealing); });
  output.commit();
  return Exit::ok;
}

}  // namespace

Command seal_command() {
  return {.name = "seal",
          .summary = "encrypt to a public key, so that every byte looks random",
          .usage = "-r PUBLIC [OPTIONS] [FILE]",
          .details =
              "The result has no header that gives it away, and is padded by up to 6.25% (to at least 256\n"
              "bytes); its length still tells something. It has one recipient, and does not show who sealed it.\n"
              "If the recipient's format names no curve, give -c: with a wrong guess, nobody could open the file.",
          .examples =
              "  ellig seal -r alice.key.pub -o letter.bin letter.txt\n"
              "  tar c photos | ellig seal -r ~/.ssh/id_ed25519.pub > photos.bin",
          .options = {recipient, option::described(option::hidden_key, "the recipient is given as a hidden key"),
                      no_pad, option::described(option::curve, "the recipient's curve, if its format names none"),
                      option::output, option::jobs, option::kernel, option::quiet},
          .most_operands = 1,
          .run = run};
}

}  // namespace ellig::cli
