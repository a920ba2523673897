// Fills a table of operations from the parts that a curve's folder names.
#pragma once

#include "core/concepts.hpp"
#include "core/operations.hpp"
#include "core/scheme/keys.hpp"
#include "core/scheme/weighted_sum.hpp"

namespace ellig {

// An upper bound on the stack that any operation on secrets uses, and so on how much must be wiped. A test checks it.
template <class F>
inline constexpr size_t stack_bound = 12288 + sizeof(F) * (256 + 28 * F::L::batch);

template <class Secrets, KeyHiding Hiding, class Hasher, class Signatures, class Exchanger>
constexpr Operations assemble() {
  using Codec = typename Hiding::Codec;
  using C = typename Codec::C;
  constexpr size_t n = C::batch;

  Operations all{
      .stack_bytes = stack_bound<typename C::F>,
      .lanes = lane_count<typename C::F::L>,
      .batch = n,
      .keygen = generate_keys<Secrets, Hiding>,
      .check_secrets = Secrets::check,
      .pubkey = Batched<n, public_keys<Secrets, Codec>>::run,
      .check_keys = ignoring_context<Batched<n, check_keys<Codec>>::run>,
      .convert = Batched<n, convert_points<Codec>>::run,
      .encode = Hiding::encode,
      .decode = ignoring_context<Batched<n, Hiding::decode>::run>,
      .inspect = ignoring_context<Batched<n, Hiding::inspect>::run>,
      .check_plain = Batched<n, Codec::check_plain>::run,
      .refuse_points = Batched<n, Codec::refuse_points>::run,
      .signature = Operations::Signatures{.sign = Batched<n, Signatures::sign>::run,
                                          .verify = Batched<n, Signatures::verify>::run,
                                          .hide = Signatures::hide,
                                          .reveal = Batched<n, Signatures::reveal>::run},
      .hashing =
          Operations::HashToCurve{.framing = Hasher::framing, .hash_to_curve = Batched<n, Hasher::hash_to_curve>::run},
      .exchange = Operations::Exchange{.derive = Batched<n, Exchanger::derive>::run, .derive_bare = nullptr}};
  if constexpr (requires { &Hiding::encode_bare; }) {
    all.bare_map =
        std::optional(Operations::BareMap{Batched<n, Hiding::encode_bare>::run, Batched<n, Hiding::decode_bare>::run});
  }
  if constexpr (n > 1 && requires { typename Signatures::Sum; }) {
    using Sum = typename Signatures::Sum;
    all.signature->together =
        std::optional(Operations::Signatures::Together{Sum::least_count, verify_together<Sum, n>});
  }
  if constexpr (requires { &Exchanger::derive_bare; }) {
    all.exchange->derive_bare = Batched<n, Exchanger::derive_bare>::run;
  }
  return all;
}

}  // namespace ellig
