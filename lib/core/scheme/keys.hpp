// Public keys, and new key pairs.
#pragma once

#include "core/group/comb.hpp"
#include "core/scheme/secrets.hpp"
#include "core/scheme/squared.hpp"

namespace ellig {

template <class Secrets, class C>
auto public_points(Context& context, const ColumnIn& secrets) {
  const Scratch<32, C::batch> scalars(secrets.count);
  Secrets::scalars(context, secrets, scalars);
  return base_multiples<C>(scalars);
}

template <class Secrets, class Codec>
void public_keys(Context& context, ColumnIn secrets, ColumnOut keys) {
  Codec::write(keys, public_points<Secrets, typename Codec::C>(context, secrets));
}

template <class Codec>
void check_keys(ColumnIn keys, ColumnOut statuses) {
  Codec::read_keys(keys, statuses);
}

template <class From, class To = From>
void convert_points(PointsIn points, PointsOut out, ColumnOut statuses) {
  To::write(out, From::read(points, statuses));
}

// Generates keys whose hidden form is a single 32-byte representative. Half of all points have none, and such an
// attempt is discarded together with its secret. The keys that are kept are therefore not quite uniform. That makes the
// 32-byte strings uniform, but the audit can detect it if the same keys are hidden again in 64 bytes.
template <class Secrets, class Hiding>
void generate_with_representatives(Context& context, const ColumnOut& secrets, const ColumnOut& keys,
                                   const ColumnOut& hidden, const ColumnOut& statuses) {
  using Codec = typename Hiding::Codec;
  using C = typename Codec::C;
  const auto attempt = [&](ColumnIn /*targets*/, ColumnOut results, ColumnOut verdicts) {
    const Scratch<32, C::batch> drawn(results.count);
    Secrets::draw(context, drawn);
    copy_records(drawn, results.field(0, 32));
    auto points = public_points<Secrets, C>(context, drawn);
    Codec::write(results.field(32, 32), points);
    Hiding::attempt_representative(context, points, results.field(64, 32), verdicts);
  };
  sample<typename C::F::L, C::batch, 0, 96>({}, statuses, attempt, [&](size_t record, const uint8_t* result) {
    std::memcpy(secrets[record].data(), result, 32);
    std::memcpy(keys[record].data(), result + 32, 32);
    std::memcpy(hidden[record].data(), result + 64, 32);
  });
}

// Goes from each new point straight to its target, since reading its key back would cost two exponentiations.
template <class Secrets, class Hiding>
void generate_targets(Context& context, ColumnIn secrets, ColumnOut keys, ColumnOut targets) {
  auto points = public_points<Secrets, typename Hiding::Codec::C>(context, secrets);
  Hiding::Codec::write(keys, points);
  Hiding::write_targets(context, points, targets);
}

template <class Secrets, class Hiding>
void generate_keys(Context& context, ColumnOut secrets, ColumnOut keys, ColumnOut hidden, ColumnOut statuses) {
  using Codec = typename Hiding::Codec;
  constexpr size_t batch = Codec::C::batch;
  if constexpr (requires { &Hiding::attempt_representative; }) {
    if (hidden.size == 32)
      return generate_with_representatives<Secrets, Hiding>(context, secrets, keys, hidden, statuses);
    in_batches<batch>(Secrets::draw, context, secrets);
    in_batches<batch>(generate_targets<Secrets, Hiding>, context, secrets, keys, hidden);
    hide_targets<Hiding, 64>(context, hidden, statuses);
  } else {
    in_batches<batch>(Secrets::draw, context, secrets);
    in_batches<batch>(public_keys<Secrets, Codec>, context, secrets, keys);
    Hiding::encode(context, keys, hidden, statuses);
  }
}

}  // namespace ellig
