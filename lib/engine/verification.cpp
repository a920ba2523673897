// A sum that holds settles its signatures in about half the usual time. One that fails is wasted, since they must then
// be checked one by one. So sums are paid for with credit: each good signature earns one, a sum covers no more
// signatures than the credit, and a bad signature takes it all away. A failed sum also leaves a debt. Whatever the
// input, failed sums then cover at most half of it, and in the long run less than that.
#include "engine/verification.hpp"

namespace ellig {

void verify_in_stretches(Host& host, ColumnIn keys, const Signing& signing, Part messages, ColumnIn signatures,
                         ColumnOut statuses) {
  constexpr size_t largest_sum = 4096;  // beyond which it takes more memory, and gains little
  const Operations::Signatures& operations = required(host.on(Operation::verify, statuses.count).signature);
  if (!operations.together) return operations.verify(host, keys, signing, messages, signatures, statuses);
  const size_t least = operations.together->least_count;

  auto& [credit, debt] = host.account_for_sums;
  for (size_t first = 0, size = 0; first < statuses.count; first += size) {
    const size_t left = statuses.count - first;
    const bool tries_sum = std::min(left, credit) >= least;
    size = std::min(left, tries_sum ? credit - credit % least : least);
    const auto rows = [&](const auto& column) { return column.rows(first, size); };
    if (tries_sum) {
      host.on(Operation::verify_together, statuses.count);
      if (operations.together->verify(host, rows(keys), signing, rows(messages), rows(signatures))) {
        credit = std::min(credit + size, largest_sum);
        continue;
      }
    }
    operations.verify(host, rows(keys), signing, rows(messages), rows(signatures), rows(statuses));
    if (tries_sum) {
      credit = 0;
      debt = least;
      continue;
    }
    for (size_t i = first; i < first + size; ++i) {
      if (!is_ok(statuses, i)) {
        credit = 0;
      } else if (debt > 0) {
        --debt;
      } else {
        credit = std::min(credit + 1, largest_sum);
      }
    }
  }
}

}  // namespace ellig
