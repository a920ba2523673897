// Zydis lists every operand of an instruction, with the implicit ones. That is enough for the rule `mix`. The other
// rules exist because it is too coarse for moves, which carry secrets and pointers side by side.
#include "step.hpp"

#include <Zydis/Zydis.h>

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string_view>

#include "core/ct/poison.hpp"
#include "cpu.hpp"

namespace ellig::tracer {
namespace {

using Operand = ZydisDecodedOperand;
constexpr auto mode = ZYDIS_MACHINE_MODE_LONG_64;

ZydisDisassembledInstruction disassembled(uintptr_t address) {
  ZydisDisassembledInstruction result;
  const auto* bytes = reinterpret_cast<const void*>(address);
  if (!ZYAN_SUCCESS(ZydisDisassembleATT(mode, address, bytes, ZYDIS_MAX_INSTRUCTION_LENGTH, &result)))
    throw std::runtime_error("Zydis cannot decode an instruction");
  return result;
}

template <class Value, class... Others>
bool is_one_of(Value value, Others... others) {
  return ((value == others) || ...);
}

bool is_integer(const Place& place) { return !place.is_memory && place.number < first_mask_register; }
bool is_vector(const Place& place) { return !place.is_memory && place.number >= first_vector_register; }

// The whole of a register, as it is named: 4 bytes for eax, and 16 for xmm0.
Place place_of(ZydisRegister name) {
  const auto size = static_cast<uint8_t>(ZydisRegisterGetWidth(mode, name) / 8);
  const auto number_from = [](uint8_t first, ZydisRegister its_name) {
    return static_cast<uint8_t>(first + ZydisRegisterGetId(its_name));
  };
  switch (ZydisRegisterGetClass(name)) {
    case ZYDIS_REGCLASS_GPR8:
    case ZYDIS_REGCLASS_GPR16:
    case ZYDIS_REGCLASS_GPR32:
    case ZYDIS_REGCLASS_GPR64:
      return {.size = size,
              .number = number_from(0, ZydisRegisterGetLargestEnclosing(mode, name)),
              .offset = is_one_of(name, ZYDIS_REGISTER_AH, ZYDIS_REGISTER_BH, ZYDIS_REGISTER_CH, ZYDIS_REGISTER_DH),
              .clears_rest = size == 4};
    case ZYDIS_REGCLASS_MASK: return {.size = 8, .number = number_from(first_mask_register, name)};
    case ZYDIS_REGCLASS_XMM:
    case ZYDIS_REGCLASS_YMM:
    case ZYDIS_REGCLASS_ZMM: return {.size = size, .number = number_from(first_vector_register, name)};
    default: return {.size = 1, .number = other_register};
  }
}

class Decoder {
 public:
  explicit Decoder(uintptr_t address) : whole_(disassembled(address)) {
    step_.address = address;
    step_.length = info_.length;
  }

  Step decode() {
    if ((info_.attributes & ZYDIS_ATTRIB_IS_RELATIVE) != 0) step_.relative_offset = info_.raw.disp.offset;
    switch (info_.meta.category) {
      case ZYDIS_CATEGORY_NOP:
      case ZYDIS_CATEGORY_WIDENOP: decode_mark(); break;
      case ZYDIS_CATEGORY_STRINGOP: decode_string(); break;
      case ZYDIS_CATEGORY_UNCOND_BR: decode_jump(Jump::always); break;
      case ZYDIS_CATEGORY_COND_BR: decode_jump(Jump::conditional); break;
      case ZYDIS_CATEGORY_CALL: decode_jump(Jump::call); break;
      case ZYDIS_CATEGORY_RET: decode_jump(Jump::back); break;
      case ZYDIS_CATEGORY_SYSCALL: step_.changes = ~0U; break;
      default: decode_computation();
    }
    return step_;
  }

 private:
  void require(bool is_understood) const {
    if (!is_understood) throw std::runtime_error(std::string("the tracer cannot follow ") + whole_.text);
  }

  // The mnemonic, without the v of its VEX and EVEX forms.
  [[nodiscard]] std::string_view name() const {
    const std::string_view mnemonic = ZydisMnemonicGetString(info_.mnemonic);
    return mnemonic.substr(mnemonic.starts_with('v') ? 1 : 0);
  }

  template <class... Prefixes>
  [[nodiscard]] bool name_starts_with(Prefixes... prefixes) const {
    return (name().starts_with(prefixes) || ...);
  }

  void need(uint8_t number) { step_.needs |= 1U << number; }
  void guard(const Place& place, Leak leak) { step_.guards.push_back({place, leak}); }

  uint8_t address_register(ZydisRegister its_name) {
    const Place place = place_of(its_name);
    require(place.size == 8);
    guard(place, Leak::address);
    need(place.number);
    return place.number;
  }

  Address address_of(const Operand& operand) {
    const ZydisDecodedOperandMem& memory = operand.mem;
    Address address{.base = {}, .index = {}, .scale = memory.scale, .displacement = uint64_t(memory.disp.value)};
    if (memory.base == ZYDIS_REGISTER_RIP) {
      address.displacement += step_.address + step_.length;
    } else if (memory.base != ZYDIS_REGISTER_NONE) {
      address.base = address_register(memory.base);
    }
    if (memory.type == ZYDIS_MEMOP_TYPE_VSIB) {
      guard(place_of(memory.index), Leak::index);
    } else if (memory.index != ZYDIS_REGISTER_NONE) {
      address.index = address_register(memory.index);
    }
    if (memory.segment == ZYDIS_REGISTER_FS)
      address.displacement += reinterpret_cast<uintptr_t>(__builtin_thread_pointer());
    return address;
  }

  void add_memory(const Operand& operand) {
    if (operand.mem.type == ZYDIS_MEMOP_TYPE_AGEN) return add_terms_of_lea(operand);
    require(operand.size <= 512);
    const Place place{.size = static_cast<uint8_t>(operand.size / 8), .is_memory = true};
    const Address address = address_of(operand);
    if (operand.actions != ZYDIS_OPERAND_ACTION_WRITE || is_masked() || has_vector_mask()) {
      step_.read_from = address;
      step_.inputs.push_back(place);
    }
    if ((operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0) {
      step_.written_to = address;
      if (info_.meta.category == ZYDIS_CATEGORY_PUSH) step_.written_to.displacement -= place.size;
      step_.outputs.push_back(place);
    }
  }

  // The bytes of a term that lie above those of the sum do not affect it.
  void add_terms_of_lea(const Operand& operand) {
    for (const ZydisRegister term : {operand.mem.base, operand.mem.index}) {
      if (is_one_of(term, ZYDIS_REGISTER_NONE, ZYDIS_REGISTER_RIP)) continue;
      step_.inputs.push_back({.size = static_cast<uint8_t>(info_.operand_width / 8), .number = place_of(term).number});
    }
  }

  void add_register(const Operand& operand) {
    const ZydisRegister its_name = operand.reg.value;
    if (is_one_of(ZydisRegisterGetClass(its_name), ZYDIS_REGCLASS_FLAGS, ZYDIS_REGCLASS_IP)) return;
    if (operand.encoding == ZYDIS_OPERAND_ENCODING_MASK && !is_masked()) return;

    Place place = place_of(its_name);
    const bool is_written = (operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0;
    if (is_written && !is_vector(place)) step_.changes |= 1U << place.number;
    step_.uses_vectors |= !is_integer(place);
    if (its_name == ZYDIS_REGISTER_RSP && operand.visibility == ZYDIS_OPERAND_VISIBILITY_HIDDEN) return;

    // What a write may leave as it was counts as an input.
    const bool is_partial = is_vector(place) && (operand.size < 8 * place.size || place.number == other_register);
    const bool moves_low_element = is_one_of(name(), "movd", "movq");
    place.clears_rest |= is_vector(place) && info_.encoding != ZYDIS_INSTRUCTION_ENCODING_LEGACY;
    if (is_written) step_.outputs.push_back(place);
    if (moves_low_element && is_written) return;
    if (moves_low_element) place.size = name() == "movd" ? 4 : 8;
    if (operand.actions != ZYDIS_OPERAND_ACTION_WRITE || is_partial) step_.inputs.push_back(place);
  }

  void add_operand(const Operand& operand) {
    if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY) add_memory(operand);
    if (operand.type == ZYDIS_OPERAND_TYPE_REGISTER) add_register(operand);
  }

  void decode_computation() {
    std::ranges::for_each(operands_, [&](const Operand& operand) { add_operand(operand); });
    const ZydisAccessedFlags& flags = *info_.cpu_flags;
    step_.flags_read = flags.tested;
    step_.flags_computed = flags.modified | flags.undefined;
    step_.flags_fixed = flags.set_0 | flags.set_1;
    step_.uses_vectors |= name_starts_with("zero");

    // With a register for the bit's number, these reach beyond the memory that their operand names.
    require(!is_one_of(name(), "bt", "btc", "btr", "bts") || !has_memory() ||
            operands_[1].type != ZYDIS_OPERAND_TYPE_REGISTER);
    require(!is_one_of(name(), "std", "xlat", "enter", "maskmovq", "maskmovdqu"));

    if (info_.mnemonic ==
        ZYDIS_MNEMONIC_MOVHLPS) {  // compilers use it to extract a word into a register with junk in it
      step_.inputs = {{.size = 8, .number = step_.inputs.back().number, .offset = 8}};
      step_.outputs.front().size = 8;
    }
    if (name() == "leave") std::erase_if(step_.inputs, is_integer);
    if (name_starts_with("div", "idiv", "sqrt")) {
      for (const Place& input : step_.inputs) guard(input, Leak::division);
    }
    if (is_constant()) step_.inputs.clear();
    if (is_bytewise()) step_.rule = Rule::bytewise;
    if (has_memory()) decode_masked_access();
  }

  [[nodiscard]] bool is_masked() const { return info_.avx.mask.mode > ZYDIS_MASK_MODE_DISABLED; }

  [[nodiscard]] bool has_vector_mask() const { return name_starts_with("maskmov", "pmaskmov"); }

  [[nodiscard]] bool has_memory() const {
    return std::ranges::count(operands_, ZYDIS_OPERAND_TYPE_MEMORY, &Operand::type) > 0;
  }

  [[nodiscard]] bool is_vector_move() const {
    return name_starts_with("movdqa", "movdqu", "movap", "movup", "movntdq", "movntp", "lddqu");
  }

  [[nodiscard]] bool is_bytewise() const {
    if (is_masked()) return false;
    return is_vector_move() || name_starts_with("cmov", "kmovq") ||
           is_one_of(name(), "mov", "movzx", "movd", "movq", "push", "pop", "and", "or", "xor", "not");
  }

  // The idioms that give all zeros or all ones, or for sbb the carry flag, whatever their register held.
  [[nodiscard]] bool is_constant() const {
    if (is_masked() || has_memory()) return false;
    if (name_starts_with("pternlog")) return operands_[info_.operand_count_visible - 1].imm.value.u % 256 == 0xff;
    const std::vector<Place>& inputs = step_.inputs;
    const bool is_one_register_twice =
        inputs.size() == 2 && inputs[0].number == inputs[1].number && inputs[0].offset == inputs[1].offset;
    return is_one_register_twice &&
           (is_one_of(name(), "sub", "sbb") || name_starts_with("xor", "pxor", "kxor", "kxnor", "pcmpeq"));
  }

  void decode_masked_access() {
    const bool is_gather = name().find("gather") != std::string_view::npos;
    const bool is_scatter = name().find("scatter") != std::string_view::npos;
    if (is_gather) step_.rule = Rule::gather;
    if (is_scatter) step_.rule = Rule::scatter;

    // AVX2 has its masks in vector registers.
    if (is_gather && !is_masked()) guard(place_of(operands_[2].reg.value), Leak::mask);
    if (has_vector_mask()) guard(place_of(operands_[1].reg.value), Leak::mask);

    // A permutation reads all of its table, and masks only its result. Intel calls that "no fault suppression".
    const bool reads_all = info_.meta.exception_class == ZYDIS_EXCEPTION_CLASS_E4NF && !step_.outputs[0].is_memory;
    if (!is_masked() || reads_all) return;
    const Place mask = place_of(info_.avx.mask.reg);
    guard(mask, Leak::mask);
    if (!is_vector_move()) return;

    step_.rule = Rule::masked_move;
    step_.mask_register = mask.number;
    step_.element_size = static_cast<uint8_t>(operands_[0].element_size / 8);
    need(mask.number);
    if (info_.avx.mask.mode == ZYDIS_MASK_MODE_ZEROING) step_.rule = Rule::zeroing_move;
  }

  void decode_mark() {
    if (operands_.empty() || operands_[0].type != ZYDIS_OPERAND_TYPE_MEMORY) return;
    const ZydisDecodedOperandMem& memory = operands_[0].mem;
    const auto is_mark = [&](ct::Mark mark) { return memory.disp.value == static_cast<int64_t>(mark); };
    if (is_mark(ct::Mark::public_register)) {
      step_.outputs.push_back(place_of(memory.base));  // and with no inputs, it becomes public
    } else if (is_mark(ct::Mark::secret_memory) || is_mark(ct::Mark::public_memory)) {
      step_.rule = is_mark(ct::Mark::secret_memory) ? Rule::mark_secret : Rule::mark_public;
      step_.written_to = address_of(operands_[0]);
    }
  }

  void decode_string() {
    require(name_starts_with("movs", "stos"));
    step_.rule = name_starts_with("movs") ? Rule::copy_string : Rule::fill_string;
    step_.element_size = static_cast<uint8_t>(info_.operand_width / 8);
    step_.repeats = (info_.attributes & ZYDIS_ATTRIB_HAS_REP) != 0;
    step_.changes = 1U << rcx | 1U << rsi | 1U << rdi;
    address_register(ZYDIS_REGISTER_RDI);
    if (step_.rule == Rule::copy_string) address_register(ZYDIS_REGISTER_RSI);
    if (step_.rule == Rule::fill_string) step_.inputs.push_back({.size = step_.element_size, .number = rax});
    if (!step_.repeats) return;
    need(rcx);
    guard(place_of(ZYDIS_REGISTER_RCX), Leak::branch);
  }

  void decode_jump(Jump jump) {
    step_.jump = jump;
    if (jump == Jump::back) return require(info_.operand_count_visible == 0);
    if (jump == Jump::conditional) {
      step_.flags_read = info_.cpu_flags->tested;
      step_.condition = info_.opcode % 16;
      require(name_starts_with("j") && step_.flags_read != 0);
    }
    if (operands_[0].type == ZYDIS_OPERAND_TYPE_IMMEDIATE) {
      step_.target = step_.address + step_.length + operands_[0].imm.value.u;
    } else {
      add_operand(operands_[0]);
      guard(step_.inputs.at(0), Leak::branch);
    }
  }

  ZydisDisassembledInstruction whole_;
  const ZydisDecodedInstruction& info_ = whole_.info;
  std::span<const Operand> operands_{whole_.operands, info_.operand_count};
  Step step_;
};

}  // namespace

Step decode(uintptr_t address) { return Decoder(address).decode(); }

std::string disassemble(uintptr_t address) { return disassembled(address).text; }

}  // namespace ellig::tracer
