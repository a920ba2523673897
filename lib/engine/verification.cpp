// A sum that holds settles all its signatures in about half the time. One that fails is wasted, since they must then be
// checked one by one. So a sum covers no more signatures than have just been good in a row. Each failure is then paid
// for by a run of good signatures that is at least as long, and no input takes more than about 1.3 times as long as it
// would with no sums.
#include "engine/verification.hpp"

namespace ellig {

void verify_in_stretches(Host& host, ColumnIn keys, const Signing& signing, Part messages, ColumnIn signatures,
                         ColumnOut statuses) {
  constexpr size_t largest_sum = 4096;  // beyond which it takes more memory, and gains little
  const Operations::Signatures& operations = required(host.on(Operation::verify, statuses.count).signature);
  if (!operations.together) return operations.verify(host, keys, signing, messages, signatures, statuses);
  const size_t least = operations.together->least_count;

  size_t& run = host.good_signatures_in_a_row;
  for (size_t first = 0, size = 0; first < statuses.count; first += size) {
    const size_t left = statuses.count - first;
    const bool tries_sum = std::min(left, run) >= least;
    size = std::min(left, tries_sum ? run - run % least : least);
    const auto rows = [&](const auto& column) { return column.rows(first, size); };
    if (tries_sum) {
      host.on(Operation::verify_together, statuses.count);
      if (operations.together->verify(host, rows(keys), signing, rows(messages), rows(signatures))) {
        run = std::min(run + size, largest_sum);
        continue;
      }
    }
    operations.verify(host, rows(keys), signing, rows(messages), rows(signatures), rows(statuses));
    for (size_t i = first; i < first + size; ++i) run = is_ok(statuses, i) ? std::min(run + 1, largest_sum) : 0;
    if (tries_sum) run = 0;
  }
}

}  // namespace ellig
