// What one instruction does with secrets: where they flow, and which of its inputs must not be secret.
#pragma once

#include <optional>
#include <vector>

#include "tracer.hpp"

namespace ellig::tracer {

// The tracer numbers the registers in one sequence, with the 16 integer registers first. All those that no kernel
// computes in, such as x87's, count as one.
enum : uint8_t { first_mask_register = 16, first_vector_register = 24, other_register = 56, register_count };

// Some bytes of a register, or of memory.
struct Place {
  uint8_t size = 0;
  uint8_t number = 0;        // of the register
  uint8_t offset = 0;        // in bytes, as 1 for ah
  bool clears_rest = false;  // a write sets the rest of the register to zero
  bool is_memory = false;
};

struct Address {
  std::optional<uint8_t> base, index;
  uint8_t scale = 0;
  uint64_t displacement = 0;
};

enum class Rule : uint8_t {
  mix,           // if any input is secret, every output is; this is safe for any instruction that has no other rule
  bytewise,      // byte i of the output depends only on byte i of each input
  masked_move,   // a load or a store of the elements that a mask register selects
  zeroing_move,  // such a load that clears the other elements
  gather,        // the output counts as secret, wherever it came from
  scatter,       // the tracer checks its indices and its mask, and can go no further if they are public
  copy_string,
  fill_string,
  mark_secret,  // ct::poison and ct::unpoison: the address's base is the memory, and its index is the size
  mark_public,
};

enum class Jump : uint8_t { none, always, conditional, call, back };

struct Guard {
  Place place;  // which must be public
  Leak leak;    // if it is not
};

struct Step {
  Rule rule = Rule::mix;
  std::vector<Place> inputs, outputs;
  std::vector<Guard> guards;
  uint32_t flags_read = 0, flags_computed = 0, flags_fixed = 0;

  // The operand in memory. Only a push or a pop has a second one, at the top of the stack.
  Address read_from, written_to;
  uint8_t element_size = 0;  // of a masked move or a string
  uint8_t mask_register = 0;
  bool repeats = false;

  Jump jump = Jump::none;
  uint8_t condition = 0;
  std::optional<uintptr_t> target;  // of a direct jump; an indirect one goes to the value of its only input

  // Sets of integer and mask registers: those whose values the tracer needs, and those that the instruction changes.
  uint32_t needs = 0, changes = 0;

  uintptr_t address = 0;
  uint8_t length = 0;
  uint8_t relative_offset = 0;  // as Copier::add takes it
  bool uses_vectors = false;
};

// Throws std::runtime_error for an instruction that none of the rules describes.
Step decode(uintptr_t address);

}  // namespace ellig::tracer
