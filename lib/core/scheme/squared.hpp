// Tibouchi, "Elligator Squared": a key P is hidden as a uniform pair (t₁, t₂) with f(t₁) + f(t₂) = P + T.
#pragma once

#include "core/context.hpp"
#include "core/scheme/sampling.hpp"

namespace ellig {

// Steps supplies two functions, each for one batch:
//   choose_targets(context, keys, targets, statuses)   computes P + T, for a uniform T of those that decoding removes
//   attempt(context, targets, hidden, verdicts)        draws t₁ and a slot, and looks for t₂ in that slot
// A target has the size of a hidden key, so it is kept in the output column until its hidden key replaces it.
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
