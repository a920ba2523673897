// Tibouchi, "Elligator Squared": a key P is hidden as a uniform pair (t₁, t₂) with f(t₁) + f(t₂) = P + T.
#pragma once

#include "core/context.hpp"
#include "core/scheme/sampling.hpp"

namespace ellig {

// Steps supplies, for one batch:
//   choose_targets(context, keys, targets, statuses)   P + T, with T uniform among the points that decoding takes off
//   attempt(context, targets, hidden, verdicts)        draws t₁ and a slot, and looks there for t₂
// A target is as large as a hidden key, so it waits in its place.
template <class Steps, size_t Size>
void encode_squared(Context& context, PointsIn keys, ColumnOut hidden, ColumnOut statuses) {
  using C = typename Steps::Codec::C;
  in_batches<C::batch>(Steps::choose_targets, context, keys, hidden, statuses);
  sample_in_place<typename C::F::L, C::batch, Size>(hidden, statuses,
                                                    [&](ColumnIn targets, ColumnOut results, ColumnOut verdicts) {
                                                      Steps::attempt(context, targets, results, verdicts);
                                                    });
}

}  // namespace ellig
