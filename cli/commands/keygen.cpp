#include <algorithm>

#include "commands/commands.hpp"
#include "commands/keygen_files.hpp"
#include "io/progress.hpp"
#include "records/writer.hpp"

namespace ellig::cli {
namespace {

constexpr Option count{"--count", "-n", "N", "make N keys, one a line"};
constexpr Option force{"--force", "", "", "replace the files of -o if they exist"};

// What the threads share.
struct Order {
  const Session& session;
  Format format;
  uint64_t remaining;
  Output& output;
  KeyFiles* files;  // or else whole lines go to the output
};

class KeygenWorker : public Worker {
 public:
  explicit KeygenWorker(Order& order) : order_(order), engine_(order.session.engine()) {}

  Intake read() override {
    const size_t size = std::min<uint64_t>(order_.remaining, order_.session.batch_size());
    order_.remaining -= size;
    secrets_.resize(size);
    return size == 0 ? Intake::end : order_.remaining == 0 ? Intake::small : Intake::large;
  }

  void compute() override {
    const size_t hidden_size = fresh_hidden_key_size(engine_.curve());
    keys_.resize(secrets_.size());
    hidden_.resize(secrets_.size() * hidden_size);
    engine_.keygen(secrets_, keys_, hidden_);

    for (TextBuffer& text : texts_) text.clear();
    const bool as_pem = order_.files != nullptr && !order_.session.has(count);
    for (size_t i = 0; i < secrets_.size(); ++i) {
      spell(order_.format, engine_.curve(), ByteView(hidden_).subspan(i * hidden_size, hidden_size),
            text(KeyFiles::hidden));
      end(KeyFiles::hidden);
      spell(as_pem ? Format::pem : order_.format, engine_.curve(), keys_[i], text(KeyFiles::public_key));
      end(KeyFiles::public_key);
      const Key secret{.curve = engine_.curve(), .is_secret = true, .bytes = secrets_[i]};
      text(KeyFiles::secret).append(text_of(write_key(as_pem ? KeyFormat::pem : KeyFormat::secret_line, secret)));
      end(KeyFiles::secret);
    }
  }

  void write() override {
    if (order_.files == nullptr) {
      order_.output.write(texts_[0].view());
    } else {
      for (const auto part : {KeyFiles::secret, KeyFiles::public_key, KeyFiles::hidden}) {
        order_.files->write(part, text(part).view());
      }
    }
    progress::advance(secrets_.size());
  }

 private:
  // Without files, the three parts are the columns of one text.
  TextBuffer& text(KeyFiles::Part part) { return texts_[order_.files == nullptr ? 0 : part]; }
  void end(KeyFiles::Part part) {
    text(part).append(order_.files == nullptr && part != KeyFiles::secret ? '\t' : '\n');
  }

  Order& order_;
  Engine engine_;
  SecretVector<Bytes32> secrets_;
  std::vector<Bytes32> keys_;
  std::vector<uint8_t> hidden_;
  std::array<TextBuffer, KeyFiles::parts> texts_;
};

Format chosen_spelling(const Session& session) {
  const std::string word = session.text(option::to).value_or("hex");
  const Format format = output_format(session, Kind::public_key);
  if (format != Format::hex && format != Format::base64) {
    throw InputError(
        concat({"keygen writes hex or base64; for the public key as ", word, ", use 'ellig pubkey --to ", word, "'"}));
  }
  return format;
}

void warn_if_others_can_read_output() {
  const FileStatus status = status_of(STDOUT_FILENO);
  if (is_regular(status) && (status->st_mode & (S_IRGRP | S_IROTH)) != 0) {
    warn("secret keys are going to a file that others can read; use -o, or 'umask 077' first");
  }
}

Exit run(Session& session) {
  Output output;
  Order order{session, chosen_spelling(session), session.number(count, 0, INT64_MAX).value_or(1), output, nullptr};
  std::optional<KeyFiles> files;
  if (const std::string path = session.text(option::output).value_or("-"); path != "-") {
    order.files = &files.emplace(path, session.has(force) ? Replace::yes : Replace::no);
  } else if (order.remaining > 0) {
    warn_if_others_can_read_output();
  }
  session.advise_how_to_decode();
  progress::expect(order.remaining);
  run_pipeline(session.jobs(), [&] { return std::make_unique<KeygenWorker>(order); });
  if (files) {
    files->publish();
    files->copy_hidden_keys_to(output);
  }
  output.commit();
  return Exit::ok;
}

}  // namespace

Command keygen_command() {
  return {.name = "keygen",
          .summary = "make key pairs, each with a hidden form of its public key",
          .usage = "[OPTIONS]",
          .details =
              "Prints the hidden key, the public key and the secret key, between tabs. Every command takes such\n"
              "a line, and uses the column that it needs. With -o FILE, it writes the secret to FILE, the public\n"
              "key to FILE.pub and the hidden key to FILE.hidden, and then prints the hidden key.",
          .examples =
              "  ellig keygen -o alice.key\n"
              "  ellig keygen -c gls254 -n 1000000 -o secrets.txt > /dev/null",
          .options = {count, option::described(option::output, "write FILE, FILE.pub and FILE.hidden"), force,
                      option::curve,
                      option::described(option::to, "hex (the default) or base64, for the hidden and public keys"),
                      option::jobs, option::kernel, option::quiet},
          .most_operands = 0,
          .run = run};
}

}  // namespace ellig::cli
