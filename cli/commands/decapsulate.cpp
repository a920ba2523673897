#include "commands/common/exchange.hpp"

namespace ellig::cli {
namespace {

Exit run_decapsulate(const Session& session) {
  const bool is_plain = session.has(option::plain);
  const auto expect_ciphertexts = [&](const Suite& suite) {
    kem_of(suite);
    return Expected{
        .kind = is_plain ? Kind::ciphertext : Kind::hidden_ciphertext,
        .format = session.format(option::from, Kind::ciphertext),
        .also = is_plain ? Kind::hidden_ciphertext : Kind::ciphertext,
        .raw_hint = "binary ciphertexts need --from raw, and standard ones, such as OpenSSL's, need --plain too"};
  };
  return exchange(session, expect_ciphertexts, [](Engine& engine, const auto& secrets, Group& group) {
    const auto decapsulate = [&](const auto& ciphertexts) { return engine.decapsulate(secrets, ciphertexts); };
    return group.kind == Kind::ciphertext ? group.lend_as<Ciphertexts>(decapsulate)
                                          : group.lend_as<HiddenCiphertexts>(decapsulate);
  });
}

}  // namespace

Command decapsulate_command() {
  return {.name = "decapsulate",
          .summary = "recover the shared secret of each post-quantum ciphertext",
          .usage = "(-k SECRET | --pairs) [OPTIONS] [INPUT...]",
          .details =
              "Prints the shared secret of each ciphertext, hidden or plain. INPUT is a ciphertext, a file of\n"
              "them, or - for standard input. A wrong key or a damaged ciphertext gives an unrelated secret,\n"
              "and no error.",
          .examples = "  ellig decapsulate -k bob.key ciphertext",
          .options = option::for_records({option::key, option::pairs,
                                          option::plain.described("with --from raw, the ciphertexts are not hidden"),
                                          option::curve.described("require a key on xwing, mlkem768 or mlkem1024"),
                                          option::from.listing(Kind::hidden_key), option::to, option::passphrase_file}),
          .run = run_decapsulate};
}

}  // namespace ellig::cli
