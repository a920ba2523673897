// The engines that the program uses. Each operation is tried on known answers before its first result, and a kernel
// that gets them wrong throws SystemError.
#pragma once

#include <map>
#include <string>

#include "ellig/engine.hpp"

namespace ellig {

// That check, and OpenSSL's hashes for long messages.
EngineHooks program_hooks();

Engine checked_engine(const Suite& suite, std::string_view kernel = {}, Random random = {});

// One checked engine for each suite, made when it is first asked for. It serves one thread at a time.
class Engines {
 public:
  // `kernel` is as for Engine. Tests pass `make_random`, which must not give the same stream twice.
  explicit Engines(
      std::string_view kernel = {}, std::function<Random()> make_random = [] { return Random(); });

  Engine& operator[](const Suite& suite);

 private:
  std::string kernel_;
  std::function<Random()> make_random_;
  std::map<const Suite*, Engine> engines_;
};

}  // namespace ellig
