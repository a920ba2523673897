#include <algorithm>

#include "commands/commands.hpp"
#include "records/transform.hpp"

namespace ellig::cli {
namespace {

constexpr Option bare{"--bare", "", "", "write the papers' 32-byte inverse map, which half of all points have"};

// Notices when the points given to --bare are ordinary public keys.
class BareWarning {
 public:
  void operator()(Engine& engine, const Values& values) {
    if (settled_) return;
    if (values.from_key_file) return settle(true);
    for (const Group& group : values.groups) {
      for (size_t i = 0; i < group.count() && !settled_; ++i) {
        if (!has_prime_order(engine, group.bytes().subspan(i * group.size, group.size))) return settle(false);
        if (++keys_ == enough_keys) settle(true);
      }
    }
  }

 private:
  static constexpr size_t enough_keys = 8;

  static bool has_prime_order(Engine& engine, ByteView point) {
    Bytes32 key = view_as<Bytes32>(point)[0];
    Status status = Status::ok;
    if (point.size() == sizeof(Coordinates)) {
      engine.from_coordinates(view_as<Coordinates>(point), {&key, 1}, {&status, 1});
    }
    if (status == Status::ok) engine.check_keys({&key, 1}, {&status, 1});
    return status == Status::ok;
  }

  void settle(bool are_keys) {
    settled_ = true;
    if (are_keys) {
      warn("the bare encoding of an ordinary public key can be told from random; to hide keys, leave out --bare");
    }
  }

  size_t keys_ = 0;
  bool settled_ = false;
};

void encode(Engine& engine, const Group& keys, std::span<uint8_t> hidden, std::span<Status> statuses) {
  engine.encode(view_as<Bytes32>(keys.bytes()), writable_as<Bytes64>(hidden), statuses);
}

void encode_bare(Engine& engine, const Group& points, std::span<uint8_t> hidden, std::span<Status> statuses) {
  if (points.size == sizeof(Coordinates)) {
    engine.encode_bare(view_as<Coordinates>(points.bytes()), writable_as<Bytes32>(hidden), statuses);
  } else {
    engine.encode_bare(view_as<Bytes32>(points.bytes()), writable_as<Bytes32>(hidden), statuses);
  }
}

Exit run(Session& session) {
  Writer writer(session, output_format(session, Kind::hidden_key));
  Expected expected{.kind = Kind::point, .format = chosen_format(session, option::from, Kind::public_key)};
  if (!session.has(bare)) {
    expected.kind = Kind::public_key;
    expected.remedy =
        "encode hides only public keys: for a key on another curve give -c, for a secret key use "
        "'ellig pubkey', and for other data 'ellig seal'";
  }
  ValueReader reader(session, expected, session.inputs());
  if (session.has(bare)) require_bare_forms(session.curve());
  session.advise_how_to_decode();
  if (session.has(bare)) return transform_values(session, reader, writer, sizeof(Bytes32), encode_bare, BareWarning());
  return transform_values(session, reader, writer, sizeof(Bytes64), encode);
}

}  // namespace

Command encode_command() {
  return {.name = "encode",
          .summary = "hide public keys as 64 random-looking bytes",
          .usage = "[OPTIONS] [INPUT...]",
          .details =
              "Prints a fresh 64-byte hidden key for each public key. INPUT is a key, a file of keys, or - for\n"
              "standard input. Hiding is not encryption: anyone can decode the result.",
          .examples =
              "  ellig encode ~/.ssh/id_ed25519.pub\n"
              "  wg genkey | wg pubkey | ellig encode",
          .options = {bare, option::curve, option::from, option::to, option::output, option::with_filename,
                      option::keep_going, option::jobs, option::kernel, option::quiet},
          .most_operands = any_number,
          .run = run};
}

}  // namespace ellig::cli
