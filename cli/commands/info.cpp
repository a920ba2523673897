#include <future>

#include "commands/commands.hpp"
#include "ellig/kernels.hpp"
#include "ellig/self_test.hpp"
#include "ellig/versions.hpp"
#include "io/destination.hpp"
#include "session.hpp"

namespace ellig::cli {
namespace {

constexpr Option kernels{"--kernels", "", "", "list only the kernels that run here, one a line, best first"};
constexpr Option test_itself{"--self-test", "", "", "check every operation of every kernel against known answers"};

std::string row(std::string_view label, std::string_view value) {
  constexpr size_t column = 14;
  return concat({label, std::string(column - label.size(), ' '), value.empty() ? "none" : value, "\n"});
}

Exit run_self_test() {
  std::vector<std::pair<std::string_view, std::future<std::vector<KernelReport>>>> tests;
  for (const Suite& suite : all_suites()) tests.emplace_back(suite.name, std::async(self_test, std::cref(suite)));
  bool has_passed = true;
  for (auto& [suite, test] : tests) {
    for (const auto& [kernel, wrong] : test.get()) {
      print(row(suite, concat({kernel, ": ", wrong.empty() ? "ok" : "WRONG in " + join(wrong, ", ")})));
      has_passed &= wrong.empty();
    }
  }
  if (!has_passed) throw SystemError("the self-test has failed, by a fault of this build or this CPU");
  return Exit::ok;
}

Exit run(const Session& session) {
  session.forbid_together(test_itself, kernels);
  session.forbid_together(test_itself, option::kernel);
  if (session.has(test_itself)) return run_self_test();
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
          .examples = "  ellig info --kernels\n  ellig info --self-test",
          .options = {kernels, test_itself, option::kernel},
          .most_operands = 0,
          .run = run};
}

}  // namespace ellig::cli
