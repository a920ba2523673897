// Runs x86-64 machine code on the real CPU, and follows secrets through it, one instruction after another.
//
// Valgrind does the same, but it emulates the CPU and has no AVX-512. Here, ct::poison and ct::unpoison say what is
// secret, and each byte of memory and of the registers, and each flag, is either secret or public. Whatever an
// instruction computes from a secret is secret. So a single run finds a branch on a secret, however rarely it is taken.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace ellig::tracer {

// What a secret has decided.
enum class Leak : uint8_t {
  branch,    // whether a jump is taken, where it goes, or how often a string instruction repeats
  address,   // the address of a memory access
  index,     // the indices of a gather or a scatter
  mask,      // which elements of a vector are loaded or stored
  division,  // an operand of a division, whose time depends on it
};

struct Finding {
  Leak leak;
  std::vector<uintptr_t> callers;  // return addresses, innermost last
};

struct Report {
  std::map<uintptr_t, Finding> findings;  // by the address of the instruction
  uint64_t instructions = 0;
  uint64_t instructions_on_secrets = 0;
};

// Runs `work`, which must not throw or start threads. Nothing is secret at first. An instruction whose effect the
// tracer does not know is a std::runtime_error.
Report trace(const std::function<void()>& work);

// An instruction in AT&T syntax.
std::string disassemble(uintptr_t address);

}  // namespace ellig::tracer
