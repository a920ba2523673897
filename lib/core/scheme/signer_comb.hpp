// When many signatures are verified under one key, a comb of that key saves the doublings in each of them. Everything
// here is public.
#pragma once

#include "core/context.hpp"
#include "core/group/comb.hpp"
#include "core/lanes/records.hpp"

namespace ellig {

// Returns the comb of the key, which is built on first use and cached in the context. Returns null unless the column
// repeats one key, or if the context gives no memory for a comb. read(keys, statuses) parses keys into points.
template <class C, class Read>
const uint64_t* signer_comb(Context& context, const ColumnIn& keys, const ColumnOut& statuses, const Read& read) {
  if (keys.stride != 0 || keys.count < 2 || keys.size > context.signer_comb.key.size()) return nullptr;
  auto& [key, status, words] = context.signer_comb;
  if (words == nullptr || !std::ranges::equal(keys[0], std::span(key).first(keys.size))) {
    uint64_t* const memory = context.comb_memory(Comb<C>::words);
    if (memory == nullptr) return nullptr;
    const Verdicts<1> verdict(1);
    Comb<C>::build(read(keys.rows(0, 1), verdict)[0], memory);
    std::ranges::copy(keys[0], key.begin());
    status = Status{verdict[0][0]};
    words = memory;
  }
  refuse_vartime(statuses, status, [](size_t) { return true; });
  return words;
}

// Returns each scalar times its key. If there is no comb, it calls multiply(points), which must multiply them in place.
template <class C, class Read, class Multiply>
auto key_multiples_vartime(Context& context, const ColumnIn& keys, const ColumnIn& scalars, const ColumnOut& statuses,
                           const Read& read, const Multiply& multiply) {
  if (const uint64_t* const comb = signer_comb<C>(context, keys, statuses, read))
    return comb_multiples<C>(comb, scalars);
  auto points = read(keys, statuses);
  multiply(points);
  return points;
}

}  // namespace ellig
