// Runs a program's main() in the tracer, and prints what that finds. Link it with --wrap=main.
#include <dlfcn.h>

#include <array>
#include <cstdlib>
#include <iostream>
#include <sstream>

#include "tracer.hpp"

extern "C" int __real_main(int argc, char** argv);

namespace {

void print_function(uintptr_t address) {
  Dl_info module{};
  if (dladdr(reinterpret_cast<void*>(address), &module) == 0) return;
  std::ostringstream command;
  command << "addr2line --addresses --functions --demangle --pretty-print --exe '" << module.dli_fname << "' "
          << std::hex << address - reinterpret_cast<uintptr_t>(module.dli_fbase);
  std::cout << "    " << std::flush;
  // NOLINTNEXTLINE(cert-env33-c, bugprone-command-processor): the command names only this program and its libraries
  if (std::system(command.str().c_str()) != 0) std::cout << command.str() << '\n';
}

}  // namespace

extern "C" int __wrap_main(int argc, char** argv) {
  using namespace ellig::tracer;
  if (!__builtin_cpu_supports("avx")) {
    std::cout << "skipped: the tracer needs AVX\n";
    return 0;
  }
  int status = 0;
  const Report report = trace([&] { status = __real_main(argc, argv); });

  constexpr std::array names{"a branch", "an address", "an index", "a mask", "a division"};
  for (const auto& [address, finding] : report.findings) {
    std::cout << "a secret decides " << names.at(static_cast<size_t>(finding.leak)) << ": " << disassemble(address)
              << '\n';
    print_function(address);
    for (size_t depth = 1; depth <= std::min<size_t>(3, finding.callers.size()); ++depth)
      print_function(finding.callers[finding.callers.size() - depth]);
  }
  std::cout << report.instructions << " instructions, " << report.instructions_on_secrets << " of them on secrets, "
            << report.findings.size() << " leaks\n";
  return report.findings.empty() && report.instructions_on_secrets > 0 ? status : 1;
}
