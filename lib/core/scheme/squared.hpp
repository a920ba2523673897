// Tibouchi, "Elligator Squared": a key P is hidden as a uniform pair (t₁, t₂) with f(t₁) + f(t₂) = P + T.
#pragma once

#include "core/context.hpp"
#include "core/scheme/sampling.hpp"

namespace ellig {

// Steps supplies two functions, each for one batch:
//   choose_targets(context, keys, targets, statuses)   computes P + T, for a uniform T of those that decoding removes
//   attempt(context, targets, hidden, verdicts)        draws t₁ and a slot, and looks for t₂ in that slot
// A target has the size of a hidden key, so it is kept in the output column until this replaces it.
template <class Steps, size_t Size>
void hide_targets(Context& context, const ColumnOut& hidden, const ColumnOut& statuses) {
  using C = typename Steps::Codec::C;
  sample_in_place<typename C::F::L, C::batch, Size>(hidden, statuses,
                                                    [&](ColumnIn targets, ColumnOut results, ColumnOut verdicts) {
                                                      Steps::attempt(context, targets, results, verdicts);
                                                    });
}

template <class Steps, size_t Size>
void encode_squared(Context& context, PointsIn keys, ColumnOut hidden, ColumnOut statuses) {
  in_batches<Steps::Codec::C::batch>(Steps::choose_targets, context, keys, hidden, statuses);
  hide_targets<Steps, Size>(context, hidden, statuses);
}

}  // namespace ellig
