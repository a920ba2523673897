#include <future>

#include "ellig/kernels.hpp"
#include "ellig/self_test.hpp"
#include "ellig/versions.hpp"
#include "io/destination.hpp"
#include "session.hpp"

namespace ellig::cli {
namespace {

std::string info_row(std::string_view label, std::string_view value) {
  return concat({padded(label, 14), value.empty() ? "none" : value, "\n"});
}

Exit run_self_test() {
  std::vector<std::pair<std::string_view, std::future<std::vector<KernelReport>>>> tests;
  for (const Suite& suite : all_suites()) tests.emplace_back(suite.name, std::async(self_test, std::cref(suite)));
  bool has_passed = true;
  for (auto& [suite, test] : tests) {
    for (const auto& [kernel, wrong] : test.get()) {
      print(info_row(suite, concat({kernel, ": ", wrong.empty() ? "ok" : "WRONG in " + join(wrong, ", ")})));
      has_passed &= wrong.empty();
    }
  }
  if (!has_passed) throw SystemError("the self-test has failed, by a fault of this build or this CPU");
  return Exit::ok;
}

Exit run_info(const Session& session) {
  if (session.has(option::self_test)) return run_self_test();
  if (session.has(option::kernels)) return print(join(available_kernels(), "\n") + "\n");
  std::string text = info_row("ellig", ELLIG_VERSION) + info_row("libsodium", sodium_version()) +
                     info_row("OpenSSL", openssl_version()) + info_row("CPU features", join(cpu_features(), " ")) +
                     info_row("kernels", join(available_kernels(), " ")) +
                     info_row("threads", std::to_string(session.jobs));
  for (const Suite& suite : all_suites()) text += info_row(suite.name, engine_for(suite).kernel());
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
          .options = {option::kernels, option::self_test, option::kernel},
          .run = run_info,
          .no_operands = "info takes only options"};
}

}  // namespace ellig::cli
