#include "cpu.hpp"

#include <cpuid.h>
#include <sys/mman.h>
#include <xmmintrin.h>

#include <cstring>
#include <stdexcept>
#include <utility>

// ellig_enter_traced(code, uses_vectors) swaps the tracer's registers for the traced ones, and jumps to the code. The
// code ends by jumping to ellig_leave_traced, which swaps them back and returns. 0xe7 selects x87, SSE, AVX and
// AVX-512.
asm(R"(
  .macro each_integer action
    .set place, 0
    .irp name, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
      \action \name
      .set place, place + 8
    .endr
  .endm
  .macro load_integer name
    mov ellig_traced_cpu + place(%rip), %\name
  .endm
  .macro store_integer name
    mov %\name, ellig_traced_cpu + place(%rip)
  .endm
  .lcomm tracer_stack, 8
  .lcomm traced_code, 8

  .pushsection .text
ellig_enter_traced:
  .irp name, rbx, rbp, r12, r13, r14, r15, rsi
    push %\name
  .endr
  mov %rsp, tracer_stack(%rip)
  mov %rdi, traced_code(%rip)
  test %sil, %sil
  jz 1f
  mov $0xe7, %eax
  xor %edx, %edx
  xrstor ellig_traced_cpu + 192(%rip)
1:
  pushq ellig_traced_cpu + 128(%rip)
  popfq
  each_integer load_integer
  jmp *traced_code(%rip)

ellig_leave_traced:
  each_integer store_integer
  mov tracer_stack(%rip), %rsp
  pushfq
  popq ellig_traced_cpu + 128(%rip)
  .irp name, rsi, r15, r14, r13, r12, rbp, rbx
    pop %\name
  .endr
  test %sil, %sil
  jz 1f
  mov $0xe7, %eax
  xor %edx, %edx
  xsave ellig_traced_cpu + 192(%rip)
  vzeroupper
1:
  ret
  .popsection
)");

extern "C" [[gnu::visibility("hidden")]] void ellig_enter_traced(uintptr_t code, bool uses_vectors);
extern "C" [[gnu::visibility("hidden")]] void ellig_leave_traced();

namespace ellig::tracer {

Cpu ellig_traced_cpu;
static_assert(offsetof(Cpu, flags) == 128 && offsetof(Cpu, vectors) == 192);

void Cpu::reset() {
  *this = {};
  constexpr size_t place_of_mxcsr = 24;
  const unsigned modes = _mm_getcsr();
  std::memcpy(&vectors[place_of_mxcsr], &modes, sizeof modes);
}

void Cpu::run(uintptr_t copy, bool uses_vectors) { ellig_enter_traced(copy, uses_vectors); }

uintptr_t Cpu::run_function(uintptr_t function) {
  const uintptr_t caller = pop();
  push(reinterpret_cast<uintptr_t>(ellig_leave_traced));
  run(function, true);
  return caller;
}

void Cpu::push(uint64_t value) { *reinterpret_cast<uint64_t*>(integers[rsp] -= 8) = value; }

uint64_t Cpu::pop() { return *reinterpret_cast<const uint64_t*>((integers[rsp] += 8) - 8); }

uint64_t Cpu::mask_register(size_t number) const {
  static const size_t place = [] {
    std::array<unsigned, 4> answer{};
    __cpuid_count(0xd, 5, answer[0], answer[1], answer[2], answer[3]);  // XSAVE's fifth component
    return answer[1];
  }();
  uint64_t value = 0;
  std::memcpy(&value, &vectors.at(place + 8 * number), sizeof value);
  return value;
}

bool Cpu::meets_condition(unsigned code) const {
  const auto flag = [&](unsigned bit) { return (flags >> bit & 1) != 0; };
  const bool carry = flag(0);
  const bool parity = flag(2);
  const bool zero = flag(6);
  const bool sign = flag(7);
  const bool overflow = flag(11);
  const bool less = sign != overflow;
  const std::array conditions{overflow, carry, zero, carry || zero, sign, parity, less, less || zero};
  return conditions[code / 2] != (code % 2 == 1);
}

// A displacement from the instruction pointer reaches only 2 GiB. So there is one area beside the program's own code,
// and one among the shared libraries.
Copier::Area& Copier::area_near(uintptr_t original) {
  constexpr size_t size = size_t{64} << 20U;
  const auto executable = [](void* start) {
    if (mprotect(start, size, PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
      throw std::runtime_error("no executable memory");
    return Area{reinterpret_cast<uintptr_t>(start), reinterpret_cast<uintptr_t>(start) + size};
  };
  alignas(4096) static std::array<uint8_t, size> in_program;
  static Area beside_program = executable(in_program.data());
  static Area among_libraries = executable(mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  return original < beside_program.end ? beside_program : among_libraries;
}

Copier::Copier(uintptr_t original) : area_(area_near(original)), start_(area_.next) {}

void Copier::append(const void* bytes, size_t size) {
  if (area_.end - area_.next < size) throw std::runtime_error("no room for more copies of code");
  std::memcpy(reinterpret_cast<void*>(std::exchange(area_.next, area_.next + size)), bytes, size);
}

void Copier::add(uintptr_t instruction, size_t length, size_t relative_offset) {
  const uintptr_t copy = area_.next;
  append(reinterpret_cast<const void*>(instruction), length);
  if (relative_offset == 0) return;
  void* const field = reinterpret_cast<void*>(copy + relative_offset);
  int32_t displacement = 0;
  std::memcpy(&displacement, field, sizeof displacement);
  if (__builtin_add_overflow(displacement, static_cast<int64_t>(instruction - copy), &displacement))
    throw std::runtime_error("a copy of code is too far from its data");
  std::memcpy(field, &displacement, sizeof displacement);
}

uintptr_t Copier::finish() {
  constexpr std::array<uint8_t, 6> jump_to_the_address_that_follows{0xff, 0x25, 0, 0, 0, 0};
  const auto destination = reinterpret_cast<uintptr_t>(ellig_leave_traced);
  append(jump_to_the_address_that_follows.data(), jump_to_the_address_that_follows.size());
  append(&destination, sizeof destination);
  return start_;
}

}  // namespace ellig::tracer
