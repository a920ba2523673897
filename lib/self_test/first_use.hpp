// The part of the self-test that every run makes.
#pragma once

#include "ellig/suite.hpp"
#include "engine/operation.hpp"

namespace ellig {

enum class Calls : bool { on_one_record, on_batches };

// Tries the operation on one record or one vector, unless this process already has. A wrong result is a SystemError.
void require_right(const Suite& suite, const Kernel& kernel, Operation operation, Calls calls);

}  // namespace ellig
