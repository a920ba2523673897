#include "tracer.hpp"

#include <dlfcn.h>
#include <malloc.h>

#include <unordered_map>

#include "cpu.hpp"
#include "secret_memory.hpp"
#include "step.hpp"

namespace ellig::tracer {
namespace {

// Instructions that follow one another, none of which needs a register that an earlier one changes. So the tracer can
// work out all their addresses first, and then let the CPU run them together.
struct Block {
  std::vector<Step> steps;
  uintptr_t copy = 0;
  bool uses_vectors = false;
  std::optional<Step> jump;  // that follows them
  uintptr_t end = 0;
};

Block read_block(uintptr_t address) {
  Block block;
  Copier copier(address);
  for (uint32_t changed = 0; !block.jump;) {
    Step step = decode(address);
    if (step.jump == Jump::none && (step.needs & changed) != 0) break;
    address += step.length;
    if (step.jump != Jump::none) {
      block.jump = std::move(step);
    } else {
      changed |= step.changes;
      block.uses_vectors |= step.uses_vectors;
      copier.add(step.address, step.length, step.relative_offset);
      block.steps.push_back(std::move(step));
    }
  }
  block.copy = copier.finish();
  block.end = address;
  return block;
}

// The C library's functions that run untraced. The allocator does because the tracer uses it too. The others read whole
// vectors past the end of their input, where a secret may lie, and discard what they find there.
enum class Untraced : uint8_t { allocates, reallocates, compares, searches, measures, other };

std::unordered_map<uintptr_t, Untraced> untraced_functions() {
  using enum Untraced;
  const std::map<std::string, Untraced> by_name{
      {"malloc", allocates},     {"calloc", allocates}, {"aligned_alloc", allocates}, {"realloc", reallocates},
      {"posix_memalign", other}, {"free", other},       {"memcmp", compares},         {"memchr", searches},
      {"strlen", measures},      {"fprintf", other}};
  std::unordered_map<uintptr_t, Untraced> by_address;
  for (const auto& [name, kind] : by_name)
    by_address[reinterpret_cast<uintptr_t>(dlsym(RTLD_DEFAULT, name.c_str()))] = kind;
  return by_address;
}

class Tracer {
 public:
  Report run(const std::function<void()>& work) {
    std::vector<uint64_t> stack(size_t{2} << 20U);
    const auto start = [](const std::function<void()>* function) { (*function)(); };
    cpu_.reset();
    cpu_.integers[rsp] = reinterpret_cast<uintptr_t>(stack.data() + stack.size());
    cpu_.integers[rdi] = reinterpret_cast<uintptr_t>(&work);
    cpu_.push(0);  // the return address, at which the trace ends
    for (auto address = reinterpret_cast<uintptr_t>(+start); address != 0;) {
      auto found = blocks_.find(address);
      if (found == blocks_.end() && untraced_.contains(address)) {
        address = run_untraced(address);
        continue;
      }
      if (found == blocks_.end()) found = blocks_.emplace(address, read_block(address)).first;
      address = run_block(found->second);
    }
    return std::move(report_);
  }

 private:
  // These two return the address to go on from.
  uintptr_t run_block(const Block& block) {
    for (const Step& step : block.steps) follow(step);
    if (!block.steps.empty()) cpu_.run(block.copy, block.uses_vectors);
    report_.instructions += block.steps.size();
    return block.jump ? take(*block.jump, block.end) : block.end;
  }

  uintptr_t run_untraced(uintptr_t function) {
    const Untraced kind = untraced_.at(function);
    const uintptr_t first = cpu_.integers[rdi];
    const uintptr_t second = cpu_.integers[rsi];
    const uintptr_t third = cpu_.integers[rdx];
    const bool moves_secrets =
        kind == Untraced::reallocates && memory_.has_secret(first, malloc_usable_size(reinterpret_cast<void*>(first)));
    const uintptr_t caller = cpu_.run_function(function);
    const uintptr_t result = cpu_.integers[rax];

    bool leaks = secret_in_[rdi] != 0;
    switch (kind) {
      case Untraced::allocates:
      case Untraced::reallocates:
        memory_.fill(result, malloc_usable_size(reinterpret_cast<void*>(result)), moves_secrets);
        break;
      case Untraced::compares: leaks |= memory_.has_secret(second, third); [[fallthrough]];
      case Untraced::searches:
        leaks |= (secret_in_[rsi] | secret_in_[rdx]) != 0 || memory_.has_secret(first, third);
        break;
      case Untraced::measures: leaks |= memory_.has_secret(first, result + 1); break;
      case Untraced::other: break;
    }
    if (leaks) note(function, Leak::branch);
    secret_in_[rax] = 0;
    callers_.pop_back();
    return caller;
  }

  uintptr_t take(const Step& jump, uintptr_t next) {
    ++report_.instructions;
    check_guards(jump);
    if ((secret_flags_ & jump.flags_read) != 0) note(jump.address, Leak::branch);
    if (jump.jump == Jump::conditional && !cpu_.meets_condition(jump.condition)) return next;
    if (jump.jump == Jump::back) {
      if (!callers_.empty()) callers_.pop_back();
      return cpu_.pop();
    }
    const uintptr_t target = jump.target ? *jump.target : value_of_input(jump);
    if (jump.jump == Jump::call) {
      cpu_.push(next);
      memory_.set(cpu_.integers[rsp], sizeof next, 0);
      callers_.push_back(next);
    }
    return target;
  }

  void follow(const Step& step) {
    check_guards(step);
    switch (step.rule) {
      case Rule::mix:
      case Rule::bytewise:
      case Rule::gather: return follow_computation(step);
      case Rule::masked_move:
      case Rule::zeroing_move: return follow_masked_move(step);
      case Rule::copy_string:
      case Rule::fill_string: return follow_string(step);
      case Rule::mark_secret:
      case Rule::mark_public:
        return memory_.fill(cpu_.integers[*step.written_to.base], cpu_.integers[*step.written_to.index],
                            step.rule == Rule::mark_secret);
      case Rule::scatter:
        if (!report_.findings.contains(step.address))
          throw std::runtime_error("the tracer cannot follow " + disassemble(step.address));
    }
  }

  void follow_computation(const Step& step) {
    const bool is_all_secret = (secret_flags_ & step.flags_read) != 0 || step.rule == Rule::gather;
    ByteSet secret = is_all_secret ? ~ByteSet{0} : 0;
    for (const Place& input : step.inputs) secret |= get(input, step.read_from);
    if (secret != 0 && step.rule == Rule::mix) secret = ~ByteSet{0};
    for (const Place& output : step.outputs) set(output, step.written_to, secret);

    secret_flags_ &= ~(step.flags_computed | step.flags_fixed);
    if (secret == 0) return;
    secret_flags_ |= step.flags_computed;
    ++report_.instructions_on_secrets;
  }

  void follow_masked_move(const Step& step) {
    const Place& output = step.outputs.front();
    const uint64_t mask = cpu_.mask_register(step.mask_register - first_mask_register);
    ByteSet moved = 0;
    for (size_t byte = 0; byte < output.size; ++byte) moved |= (mask >> byte / step.element_size & 1) << byte;
    const ByteSet kept = step.rule == Rule::zeroing_move ? 0 : get(output, step.written_to) & ~moved;
    set(output, step.written_to, kept | (get(step.inputs.back(), step.read_from) & moved));
  }

  void follow_string(const Step& step) {
    const size_t size = step.element_size * (step.repeats ? cpu_.integers[rcx] : 1);
    if (step.rule == Rule::copy_string) return memory_.copy(cpu_.integers[rdi], cpu_.integers[rsi], size);
    memory_.fill(cpu_.integers[rdi], size, get(step.inputs.front(), {}) != 0);
  }

  void check_guards(const Step& step) {
    for (const Guard& guard : step.guards) {
      if (get(guard.place, step.read_from) != 0) note(step.address, guard.leak);
    }
  }

  void note(uintptr_t address, Leak leak) {
    if (!report_.findings.contains(address)) report_.findings[address] = {leak, callers_};
  }

  [[nodiscard]] uintptr_t value_of(const Address& address) const {
    return address.displacement + (address.base ? cpu_.integers[*address.base] : 0) +
           (address.index ? cpu_.integers[*address.index] * address.scale : 0);
  }

  [[nodiscard]] uintptr_t value_of_input(const Step& step) const {
    const Place& input = step.inputs.front();
    return input.is_memory ? *reinterpret_cast<const uintptr_t*>(value_of(step.read_from))
                           : cpu_.integers[input.number];
  }

  [[nodiscard]] ByteSet get(const Place& place, const Address& address) const {
    if (place.is_memory) return memory_.get(value_of(address), place.size);
    return secret_in_[place.number] >> place.offset & first_bytes(place.size);
  }

  void set(const Place& place, const Address& address, ByteSet secret) {
    if (place.is_memory) return memory_.set(value_of(address), place.size, secret);
    const ByteSet written = first_bytes(place.size) << place.offset;
    ByteSet& all = secret_in_[place.number];
    all = (place.clears_rest ? 0 : all & ~written) | (secret << place.offset & written);
  }

  Cpu& cpu_ = ellig_traced_cpu;
  std::unordered_map<uintptr_t, Block> blocks_;
  const std::unordered_map<uintptr_t, Untraced> untraced_ = untraced_functions();

  SecretMemory memory_;
  std::array<ByteSet, register_count> secret_in_{};
  uint32_t secret_flags_ = 0;

  std::vector<uintptr_t> callers_;
  Report report_;
};

}  // namespace

Report trace(const std::function<void()>& work) {
  // The area for the libraries' code must be mapped before the bits of SecretMemory take up the space near them.
  Copier(reinterpret_cast<uintptr_t>(&trace)).finish();
  return Tracer().run(work);
}

}  // namespace ellig::tracer
