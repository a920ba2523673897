// The test's program for QEMU's MPS2 AN386. It makes each call that the file `requests` asks for, and writes the
// result, the time and the depth of the stack to the file `replies`. board.py has the same two layouts.
#include "device.hpp"

// From board.ld
extern "C" uint32_t stack_bottom[], stack_top[];  // NOLINT(modernize-avoid-c-arrays)
extern "C" volatile uint32_t timer_control, timer_value, timer_reload;

namespace ellig::example {
namespace {

struct Field {
  uint32_t size;
  std::array<uint8_t, 2048> bytes;

  [[nodiscard]] ColumnIn column() const { return {bytes.data(), 1, size, size}; }
};

struct Request {
  std::array<char, 16> name;
  uint32_t out_size;
  Bytes32 secret;
  Field key, signature, message, random;
};

struct Reply {
  uint32_t ticks, stack;
  std::array<uint8_t, 4> status;
  std::array<uint8_t, 128> out;
};

// Arm's "Semihosting for AArch32 and AArch64".
enum class Service : uint8_t { open = 0x01, write = 0x05, read = 0x06, exit = 0x20 };

uintptr_t host(Service service, const std::array<uintptr_t, 3>& block) {
  uintptr_t result = 0;
  asm volatile("mov r0, %1; mov r1, %2; bkpt 0xab; mov %0, r0"
               : "=r"(result)
               : "r"(uint32_t{static_cast<uint8_t>(service)}), "r"(block.data())
               : "r0", "r1", "memory");
  return result;
}

uintptr_t address(const void* data) { return reinterpret_cast<uintptr_t>(data); }

uintptr_t open(std::string_view name, bool for_writing) {
  return host(Service::open, {address(name.data()), for_writing ? 5U : 1U, name.size()});
}

[[noreturn]] void stop(uintptr_t status) {
  constexpr uintptr_t application_exit = 0x20026;
  while (true) host(Service::exit, {application_exit, status});
}

[[noreturn]] void fault() { stop(1); }

Request request;

void draw(std::span<uint8_t> bytes) {
  if (bytes.size() > request.random.size) fault();
  for (uint8_t& byte : bytes) byte = request.random.bytes[--request.random.size];
}

// Two instructions for each turn, which shows the test that its counts are exact.
void spin(const Arguments& a) {
  uint32_t turns = load_integer<uint32_t>(a.secret.data());
  asm volatile("1: subs %0, #1; bne 1b" : "+r"(turns) : : "cc");
}

[[gnu::noinline]] void measure(void (*run)(const Arguments&), const Arguments& arguments, Reply& reply) {
  constexpr uint32_t paint = 0xa5c3e187;
  volatile uint32_t* here = nullptr;
  asm volatile("mov %0, sp" : "=r"(here));
  volatile uint32_t* deepest = stack_bottom;
  for (volatile uint32_t* word = deepest; word < here; ++word) *word = paint;

  timer_value = ~uint32_t{0};
  run(arguments);
  reply.ticks = ~timer_value;

  while (deepest < here && *deepest == paint) ++deepest;
  reply.stack = static_cast<uint32_t>(here - deepest) * uint32_t{sizeof paint};
}

Reply answer(Device& device) {
  auto* run = spin;
  for (const Call& call : calls) run = call.name == request.name.data() ? call.run : run;
  Reply reply{};
  measure(run,
          {.device = device,
           .secret = request.secret,
           .key = request.key.column(),
           .signature = request.signature.column(),
           .message = request.message.column()[0],
           .out = one_record(reply.out).field(0, request.out_size),
           .status = {reply.status.data(), 1, 1, 1}},
          reply);
  return reply;
}

// No variable has a first value to copy: board.ld sees to that.
[[noreturn]] void reset() {
  timer_reload = ~uint32_t{0};
  timer_control = 1;
  const uintptr_t requests = open("requests", false);
  const uintptr_t replies = open("replies", true);
  for (Device device(draw); host(Service::read, {requests, address(&request), sizeof request}) == 0;) {
    const Reply reply = answer(device);
    host(Service::write, {replies, address(&reply), sizeof reply});
  }
  stop(0);
}

struct Vectors {
  const uint32_t* stack;
  std::array<void (*)(), 3> handlers;  // reset, NMI and HardFault, which every other fault becomes
};
[[gnu::section(".vectors"), gnu::used]] constexpr Vectors vectors{stack_top, {reset, fault, fault}};

}  // namespace
}  // namespace ellig::example
