#include "commands/commands.hpp"
#include "ellig/kernels.hpp"
#include "ellig/versions.hpp"
#include "io/destination.hpp"
#include "session.hpp"

namespace ellig::cli {
namespace {

constexpr Option kernels{"--kernels", "", "", "list only the kernels that run here, one a line, best first"};

std::string row(std::string_view label, std::string_view value) {
  constexpr size_t column = 14;
  return concat({label, std::string(column - label.size(), ' '), value.empty() ? "none" : value, "\n"});
}

Exit run(const Session& session) {
  if (session.has(kernels)) return print(join(available_kernels(), "\n") + "\n");
  std::string text = row("ellig", ELLIG_VERSION) + row("libsodium", sodium_version()) +
                     row("OpenSSL", openssl_version()) + row("CPU features", join(cpu_features(), " ")) +
                     row("kernels", join(available_kernels(), " ")) + row("threads", std::to_string(session.jobs()));
  for (const Suite& suite : all_suites()) text += row(suite.name, session.engine(suite).kernel());
  return print(text);
}

}  // namespace

Command info_command() {
  return {.name = "info",
          .summary = "show versions, CPU features and the kernels chosen",
          .usage = "[OPTIONS]",
          .details =
              "Shows which kernel runs each curve on this machine. The layout may change between releases,\n"
              "except that of --kernels.",
          .examples = "  ellig info --kernels",
          .options = {kernels, option::kernel},
          .most_operands = 0,
          .run = run};
}

}  // namespace ellig::cli
