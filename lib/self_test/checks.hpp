// How each operation is checked.
#pragma once

#include "engine/operation.hpp"
#include "self_test/trial.hpp"

namespace ellig {

enum class Nature : uint8_t {
  computes,  // its results have known answers, if zeros stand for any random bytes
  refuses,   // so the `refused_example` must be tried too
  samples,   // it has no one answer, since each kernel draws in its own order, so its results are undone instead
};

struct Check {
  Operation operation;
  std::string_view name;
  void (*run)(Trial&);
  Nature nature = Nature::computes;
  std::optional<size_t> only_count = {};  // of records, if it is no use with others
};

// Of all the operations that the suite has.
std::vector<Check> checks_of(const Suite& suite);

// Those that not every suite has, or that curves and KEMs need different inputs for.
std::vector<Check> curve_checks(const Suite& suite);
std::vector<Check> kem_checks(const Suite& suite);

// The keys that these strings decode to, by a decoder that is checked in the same call.
Keys decoded(Trial& t, const HiddenKeys& hidden);

inline void add_if(bool has_them, std::vector<Check>& checks, std::initializer_list<Check> more) {
  if (has_them) checks.insert(checks.end(), more);
}

}  // namespace ellig
