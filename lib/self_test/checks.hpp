// How each operation is checked.
#pragma once

#include "engine/operation.hpp"
#include "self_test/trial.hpp"

namespace ellig {

struct Check {
  Operation operation;
  std::string_view name;
  void (*run)(Trial&);
  bool can_refuse = false;                // so the `refused_example` must be tried too
  std::vector<Operation> relies_on = {};  // to undo its result
  std::optional<size_t> only_count = {};  // of records, if it is no use with others
};

// Of all the operations that the suite has.
std::vector<Check> checks_of(const Suite& suite);

// Those that not every suite has, or that curves and KEMs need different inputs for.
std::vector<Check> curve_checks(const Suite& suite);
std::vector<Check> kem_checks(const Suite& suite);

inline void add_if(bool has_them, std::vector<Check>& checks, std::initializer_list<Check> more) {
  if (has_them) checks.insert(checks.end(), more);
}

}  // namespace ellig
