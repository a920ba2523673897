#pragma once

#include <tuple>

#include "c/deep_stack.hpp"
#include "ellig.h"
#include "ellig/engine.hpp"

namespace ellig::c {

// Thrown when a kernel gets its known answers wrong.
struct FailedSelfTest : std::exception {};

// The size of an `ellig_record`, or 0 if the suite has none.
size_t size_of(const Suite& suite, int record);

}  // namespace ellig::c

struct ellig_context {  // NOLINT(readability-identifier-naming): named by the C header
  ellig_context(const ellig::Suite& suite, std::string_view kernel);

  ellig::c::DeepStack stack;
  ellig::Engine engine;

  // Public inputs are copied here, so that a call on one record need not allocate for them.
  std::tuple<ellig::Keys, ellig::Points, ellig::HiddenKeys, ellig::Signatures, ellig::HiddenSignatures,
             ellig::Ciphertexts, ellig::HiddenCiphertexts>
      inputs;
};
