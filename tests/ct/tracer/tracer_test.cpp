// Each case plants a leak in a few instructions. It must be found if their input is secret, and only then.
#include "tracer.hpp"

#include <array>
#include <cstring>

#include "core/ct/poison.hpp"
#include "support/catch.hpp"

namespace ellig::tracer {
namespace {

// The input is 64 zero bytes at rsi. At rdi there is room to work in, which holds public zeros.
using Code = void (*)(uint8_t* room, const uint8_t* input);
#define CODE(text)                                                               \
  [](auto* room, const uint8_t* input) {                                         \
    asm volatile(text "; 1:"                                                     \
                 : "+D"(room), "+S"(input)                                       \
                 :                                                               \
                 : "rax", "rcx", "rdx", "xmm0", "xmm1", "xmm2", "cc", "memory"); \
  }

std::vector<Leak> leaks_of(Code code, bool is_secret = true) {
  std::array<uint8_t, 64> input{};
  std::array<uint8_t, 256> room{};
  const Report report = trace([&] {
    if (is_secret) ct::poison(input.data(), input.size());
    code(room.data(), input.data());
  });
  std::vector<Leak> leaks;
  for (const auto& [address, finding] : report.findings) leaks.push_back(finding.leak);
  return leaks;
}

bool finds(Leak leak, Code code) { return leaks_of(code) == std::vector{leak} && leaks_of(code, false).empty(); }
bool passes(Code code) { return leaks_of(code).empty(); }

// Ends a piece of code with a branch on rax.
#define BRANCH "; test %%rax, %%rax; jz 1f"

TEST_CASE("the tracer finds a branch, an address and a division that depend on a secret") {
  CHECK(finds(Leak::branch, CODE("cmpb $77, 63(%%rsi); je 1f")));
  CHECK(finds(Leak::branch, CODE("lea 1f(%%rip), %%rax; add (%%rsi), %%rax; jmp *%%rax")));
  CHECK(finds(Leak::branch, CODE("mov (%%rsi), %%rcx; rep stosb")));
  CHECK(finds(Leak::address, CODE("movzbl (%%rsi), %%eax; mov (%%rdi, %%rax), %%cl")));
  CHECK(finds(Leak::address, CODE("add (%%rsi), %%rdi; movb $0, (%%rdi)")));
  CHECK(finds(Leak::address, CODE("add (%%rsi), %%rdi; prefetcht0 (%%rdi)")));
  CHECK(finds(Leak::division, CODE("mov (%%rsi), %%rax; xor %%edx, %%edx; mov $3, %%ecx; div %%rcx")));
  CHECK(finds(Leak::branch, [](uint8_t* room, const uint8_t* input) {
    const volatile size_t size = 40;
    room[0] = static_cast<uint8_t>(std::memcmp(room, input, size));
  }));
}

TEST_CASE("the tracer follows a secret through flags, parts of registers, the stack and strings") {
  CHECK(finds(Leak::branch, CODE("cmpb $1, (%%rsi); sbb %%rax, %%rax" BRANCH)));
  CHECK(finds(Leak::branch, CODE("cmpb $1, (%%rsi); mov $0, %%eax; inc %%eax; jc 1f")));
  CHECK(finds(Leak::branch, CODE("xor %%eax, %%eax; cmpb $1, (%%rsi); cmove %%rdi, %%rax" BRANCH)));
  CHECK(finds(Leak::branch, CODE("mov (%%rsi), %%rax; cmp %%rdi, %%rsi; cmovne %%rdi, %%rax" BRANCH)));
  CHECK(finds(Leak::branch, CODE("mov (%%rsi), %%rax; mov $0, %%al" BRANCH)));
  CHECK(finds(Leak::branch, CODE("xor %%ecx, %%ecx; mov (%%rsi), %%ch; movzbl %%ch, %%eax" BRANCH)));
  CHECK(finds(Leak::branch, CODE("mov (%%rsi), %%rcx; lea 1(%%rdi, %%rcx), %%rax" BRANCH)));
  CHECK(finds(Leak::branch, CODE("mov (%%rsi), %%rax; mul %%rdi; mov %%rdx, %%rax" BRANCH)));
  CHECK(finds(Leak::branch, CODE("sub $128, %%rsp; pushq (%%rsi); mov (%%rsp), %%rax; add $136, %%rsp" BRANCH)));
  CHECK(finds(Leak::branch, CODE("mov $8, %%ecx; rep movsq; mov -8(%%rdi), %%rax" BRANCH)));
  CHECK(finds(Leak::branch, CODE("mov (%%rsi), %%al; mov $99, %%ecx; rep stosb; mov -8(%%rdi), %%rax" BRANCH)));
  CHECK(finds(Leak::branch, CODE("movups (%%rsi), %%xmm0; movlps (%%rdi), %%xmm0; pextrq $1, %%xmm0, %%rax" BRANCH)));
  CHECK(finds(Leak::branch, CODE("movups (%%rsi), %%xmm0; movhps (%%rdi), %%xmm0; movq %%xmm0, %%rax" BRANCH)));
  CHECK(finds(Leak::branch, CODE("movups (%%rsi), %%xmm0; movhlps %%xmm0, %%xmm1; movq %%xmm1, %%rax" BRANCH)));
}

TEST_CASE("the tracer passes what no longer depends on a secret") {
  CHECK(passes(CODE("mov (%%rsi), %%rax; xor %%eax, %%eax" BRANCH)));
  CHECK(passes(CODE("cmpb $1, (%%rsi); mov $0, %%eax; inc %%eax; jz 1f")));
  CHECK(passes(CODE("mov (%%rsi), %%al; mov %%al, 8(%%rdi); movups (%%rdi), %%xmm0; movq %%xmm0, %%rax" BRANCH)));
  CHECK(passes(
      CODE("movups (%%rsi), %%xmm0; movups (%%rdi), %%xmm1; movhlps %%xmm1, %%xmm0; movq %%xmm0, %%rax" BRANCH)));
  CHECK(passes([](uint8_t* room, const uint8_t* input) { room[ct::unpoisoned(uint32_t{input[0]})] = 1; }));
  const Code declassifies_one_byte = [](uint8_t* room, const uint8_t* input) {
    ct::unpoison(input + 1, 1);
    room[input[1]] = 1;
    room[input[0]] = 1;
    room[input[2]] = 1;
  };
  CHECK(leaks_of(declassifies_one_byte).size() == 2);
}

TEST_CASE("the tracer finds secret indices and masks in AVX2") {
  if (!__builtin_cpu_supports("avx2")) return test::note_skip("this CPU lacks AVX2");
#define ONES "vpcmpeqd %%ymm1, %%ymm1, %%ymm1; "
  CHECK(finds(Leak::index, CODE(ONES "vmovdqu (%%rsi), %%ymm2; vpgatherqq %%ymm1, (%%rdi, %%ymm2, 8), %%ymm0")));
  CHECK(finds(Leak::mask,
              CODE("vmovdqu (%%rsi), %%ymm1; vmovdqu (%%rdi), %%ymm2; vpgatherqq %%ymm1, (%%rdi, %%ymm2, 8), %%ymm0")));
  CHECK(finds(Leak::mask, CODE("vmovdqu (%%rsi), %%ymm1; vpmaskmovq (%%rdi), %%ymm1, %%ymm0")));
  CHECK(finds(Leak::mask, CODE("vmovdqu (%%rsi), %%ymm1; vpmaskmovq %%ymm0, %%ymm1, (%%rdi)")));
  CHECK(finds(Leak::branch,
              CODE("vmovdqu (%%rdi), %%ymm1; vpmaskmovq %%ymm1, %%ymm1, (%%rsi); mov (%%rsi), %%rax" BRANCH)));
  CHECK(finds(Leak::branch, CODE("vmovdqu (%%rsi), %%ymm0; movups (%%rdi), %%xmm0; vptest %%ymm0, %%ymm0; jz 1f")));
}

TEST_CASE("the tracer finds secret indices and masks in AVX-512") {
  if (!__builtin_cpu_supports("avx512vbmi")) return test::note_skip("this CPU lacks AVX-512");
#define INDICES "kxnorw %%k1, %%k1, %%k1; vmovdqu64 (%%rsi), %%zmm22; "
#define MASK "vmovdqu64 (%%rsi), %%zmm2; vptestmq %%zmm2, %%zmm2, %%k1; "
#define SECOND_WORD "mov $2, %%eax; kmovw %%eax, %%k1; "
  CHECK(finds(Leak::index, CODE(INDICES "vpgatherqq (%%rdi, %%zmm22, 8), %%zmm0%{%%k1%}")));
  const Code scatter = CODE(INDICES "vpscatterqq %%zmm0, (%%rdi, %%zmm22, 8)%{%%k1%}");
  CHECK(leaks_of(scatter) == std::vector{Leak::index});
  CHECK_THROWS_AS(leaks_of(scatter, false), std::runtime_error);  // no kernel has a scatter, so none is followed
  CHECK(finds(Leak::mask, CODE(MASK "vmovdqu64 (%%rdi), %%zmm0%{%%k1%}")));
  CHECK(finds(Leak::mask, CODE(MASK "vmovdqu8 %%zmm0, (%%rdi)%{%%k1%}")));
  CHECK(finds(Leak::mask, CODE(MASK "vblendmpd (%%rdi), %%ymm1, %%ymm0%{%%k1%}")));
  CHECK(finds(Leak::mask, CODE(MASK "vpcompressq %%zmm0, (%%rdi)%{%%k1%}")));
  CHECK(passes(CODE(MASK "vpermt2b (%%rdi), %%zmm1, %%zmm0%{%%k1%}%{z%}")));
  CHECK(finds(Leak::branch, CODE(MASK "kortestw %%k1, %%k1; jz 1f")));
  CHECK(finds(Leak::branch, CODE(MASK "vmovdqa64 %%zmm1, %%zmm0%{%%k1%}%{z%}; vmovq %%xmm0, %%rax" BRANCH)));
  CHECK(finds(
      Leak::branch,
      CODE(SECOND_WORD "vmovq (%%rsi), %%xmm0; vpaddq %%zmm1, %%zmm1, %%zmm0%{%%k1%}; vmovq %%xmm0, %%rax" BRANCH)));
  CHECK(finds(Leak::branch,
              CODE("vmovdqu64 (%%rsi), %%zmm0; vpternlogq $0x96, %%zmm1, %%zmm1, %%zmm0; vmovq %%xmm0, %%rax" BRANCH)));
  CHECK(finds(Leak::branch,
              CODE("vmovdqu64 (%%rsi), %%zmm0; vpmadd52luq %%zmm1, %%zmm1, %%zmm0; vmovq %%xmm0, %%rax" BRANCH)));

#define STORE SECOND_WORD "vmovdqu64 (%%rsi), %%zmm0; vmovdqu64 %%zmm0, (%%rdi)%{%%k1%}; "
#define LOAD SECOND_WORD "vmovdqu64 (%%rsi), %%zmm0%{%%k1%}%{z%}; vmovdqu64 %%zmm0, (%%rdi); "
  CHECK(finds(Leak::branch, CODE(STORE "movzbl 15(%%rdi), %%eax" BRANCH)));
  CHECK(passes(CODE(STORE "mov (%%rdi), %%rax; or 16(%%rdi), %%rax" BRANCH)));
  CHECK(finds(Leak::branch, CODE(LOAD "movzbl 15(%%rdi), %%eax" BRANCH)));
  CHECK(passes(CODE(LOAD "mov (%%rdi), %%rax; or 16(%%rdi), %%rax" BRANCH)));
}

TEST_CASE("the tracer stops at an instruction that it cannot follow") {
  CHECK_THROWS_AS(leaks_of(CODE("mov (%%rsi), %%rax; bt %%rax, (%%rdi)")), std::runtime_error);
}

}  // namespace
}  // namespace ellig::tracer
