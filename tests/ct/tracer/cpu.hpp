// The traced program's registers, and the means to run a piece of its code on the real CPU.
//
// The trap flag would cost a trip through the kernel, and on a virtual machine through the hypervisor, at every step.
// Instead the tracer copies straight runs of instructions, ends each copy with a jump back, and does the jumps itself.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace ellig::tracer {

// The numbers that the instruction set gives to these registers.
enum : uint8_t { rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi };

// The assembly code in cpu.cpp depends on this layout.
struct Cpu {
  std::array<uint64_t, 16> integers;
  uint64_t flags;
  alignas(64) std::array<uint8_t, 4096> vectors;  // as XSAVE writes them

  // Clears all but the modes of the floating-point unit.
  void reset();

  // Runs a copy that Copier has made. If the copy does not use the vector registers, there is no need to swap them.
  void run(uintptr_t copy, bool uses_vectors);

  // Runs the function that has just been called, to its end. Returns the address to go on from.
  uintptr_t run_function(uintptr_t function);

  void push(uint64_t value);
  uint64_t pop();

  [[nodiscard]] uint64_t mask_register(size_t number) const;

  // Whether a conditional jump is taken. `code` is the low four bits of its opcode.
  [[nodiscard]] bool meets_condition(unsigned code) const;
};

extern "C" Cpu ellig_traced_cpu;

// Copies one run of instructions to executable memory.
class Copier {
 public:
  explicit Copier(uintptr_t original);

  // `relative_offset` is the place in the instruction of a displacement from its own address, or 0 if it has none.
  void add(uintptr_t instruction, size_t length, size_t relative_offset);

  // Returns the copy's address.
  uintptr_t finish();

 private:
  void append(const void* bytes, size_t size);

  struct Area {
    uintptr_t next, end;
  };
  static Area& area_near(uintptr_t original);

  Area& area_;
  uintptr_t start_;
};

}  // namespace ellig::tracer
