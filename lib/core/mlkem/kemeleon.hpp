// Kemeleon (Günther, Stebila and Veitch, "Obfuscated Key Exchange"). A polynomial's coefficients are the digits of an
// integer r in base q. Its hidden form is r + m·q²⁵⁶, where the excess m is uniform among the values for which that
// fits in 384 bytes whatever r is.
#pragma once

#include "core/context.hpp"
#include "core/mlkem/radix.hpp"
#include "core/mlkem/sampling.hpp"

namespace ellig::mlkem {

// Buffers the context's random bytes, since they are taken in many small pieces. `expected` estimates the total, so
// that a small job does not fill the whole buffer.
class RandomPool {
 public:
  static constexpr size_t largest_piece = 256;

  RandomPool(Context& context, size_t expected) : context_(context), expected_(expected) {}

  ByteView take(size_t size) {
    if (used_ + size > filled_) [[unlikely]]
      refill();
    return {&bytes_[std::exchange(used_, used_ + size)], size};
  }

 private:
  [[gnu::noinline]] void refill() {
    filled_ = std::min(expected_ + largest_piece, bytes_.size());
    expected_ -= std::min(expected_, filled_);
    used_ = 0;
    context_.random({bytes_.data(), filled_});
  }

  Context& context_;
  size_t expected_;
  size_t used_ = 0;
  size_t filled_ = 0;
  std::array<uint8_t, 4096> bytes_;
};

// ⌊2³⁰⁷² / q²⁵⁶⌋, which has 77 bits.
inline constexpr Uint256 excess_bound = hex("17dbf2ed10a13b10710c");

// The random bytes that draw_excess takes on average.
inline constexpr size_t excess_cost = 14;

// Draws m uniformly below excess_bound. A draw that is too large is discarded entirely, so the number of draws says
// nothing about the one that is kept.
inline Uint256 draw_excess(RandomPool& random) {
  constexpr uint64_t top_mask = std::bit_ceil(excess_bound[1] + 1) - 1;
  for (;;) {
    const ByteView bytes = random.take(10);
    const Uint256 m{load_integer(bytes.data()), (bytes[8] | uint64_t{bytes[9]} << 8) & top_mask};
    const uint64_t is_kept = ct::unpoisoned(subtract(slice<2>(m), slice<2>(excess_bound)).overflow);
    if (is_kept != 0) return m;
  }
}

// Hides polynomials, as many at once as there are lanes.
template <RingLanes L>
class Hider {
 public:
  explicit Hider(RandomPool& random) : random_(random) {}

  // Queues the polynomial that make() returns, whose coefficients must be in [0, q). Its hidden form is written to
  // `hidden` when the lanes are full, or at the latest by finish().
  template <class Make>
  void add(uint8_t* hidden, const Make& make) {  // NOLINT(readability-non-const-parameter): finish() writes there
    rebuild(polynomials_[count_], make);
    rows_[count_] = hidden;
    if (++count_ == lane_count<L>) finish();
  }

  [[gnu::noinline]] void finish() {
    if (count_ == 0) return;
    std::array<Uint256, lane_count<L>> drawn{};
    for (size_t lane = 0; lane < count_; ++lane) drawn[lane] = draw_excess(random_);
    const Words<L> m = in_lanes<L>([&](size_t lane) { return drawn[lane]; });

    std::array<uint8_t, polynomial_size> spare;
    for (size_t lane = std::exchange(count_, 0); lane < lane_count<L>; ++lane) {
      polynomials_[lane] = {};
      rows_[lane] = spare.data();
    }
    Radix<L>::to_bytes(polynomials_, m, rows_);
  }

 private:
  typename Radix<L>::Polynomials polynomials_;
  Rows<L, uint8_t> rows_;
  size_t count_ = 0;
  RandomPool& random_;
};

// Decodes the first `in_each` polynomials of every hidden string, and returns them one at a time.
template <RingLanes L>
class Revealer {
 public:
  Revealer(const ColumnIn& hidden, size_t in_each) : hidden_(hidden), in_each_(in_each) {}

  // In [0, q).
  const Elements<L>& next() {
    if (lane_ == lane_count<L>) refill();
    return polynomials_[lane_++];
  }

 private:
  // Decodes the next polynomial for each lane. Once the strings run out, the spare lanes use the first one again.
  [[gnu::noinline]] void refill() {
    Rows<L, const uint8_t> rows;
    for (const uint8_t*& row : rows) {
      row = &hidden_[record_ < hidden_.count ? record_ : 0][place_ * polynomial_size];
      if (++place_ < in_each_) continue;
      place_ = 0;
      ++record_;
    }
    Radix<L>::to_digits(rows, polynomials_);
    lane_ = 0;
  }

  typename Radix<L>::Polynomials polynomials_;
  ColumnIn hidden_;
  size_t in_each_;
  size_t record_ = 0;
  size_t place_ = 0;
  size_t lane_ = lane_count<L>;
};

// Replaces each D-bit value of a compressed polynomial by a uniform choice among the coefficients that compress to it.
template <RingLanes L, unsigned D>
class PreimageSampler {
  using Choices = Preimages<D>;

 public:
  // The random bytes that a polynomial takes on average.
  static constexpr size_t cost = (n / 8 * Choices::draw_bits << Choices::draw_bits) / Choices::draw_bound;

  explicit PreimageSampler(RandomPool& random) : random_(random) {}

  [[gnu::noinline]] Elements<L> choose(const uint8_t* compressed) {
    while (count_ < n) {
      count_ += keep_below<L, Choices::draw_bits>(Choices::draw_bound, random_.take(piece).data(), in_a_piece,
                                                  &draws_[count_]);
    }
    count_ -= n;
    Elements<L> f;
    for (size_t i = 0; i < f.size(); ++i) {
      const auto values = unpack<L, D>(compressed + i * packed_size<L, D>);
      f[i] = Choices::template choose<L>(values, L::load(&draws_[count_ + i * L::width]));
    }
    return f;
  }

 private:
  static constexpr size_t piece = RandomPool::largest_piece;
  static constexpr size_t in_a_piece = 8 * piece / Choices::draw_bits;

  RandomPool& random_;
  size_t count_ = 0;  // the number of unused draws, which are at the front of draws_
  std::array<int16_t, n + in_a_piece + L::width> draws_;
};

template <RingLanes L, class P>
class Kemeleon {
  static constexpr size_t u_size = 32 * P::du;  // of each polynomial

 public:
  // The keys must have passed the modulus check.
  static void hide_keys(Context& context, const ColumnIn& keys, const ColumnOut& hidden) {
    RandomPool random(context, hidden.count * P::k * excess_cost);
    Hider<L> hider(random);
    for (size_t record = 0; record < hidden.count; ++record) {
      for (size_t at = 0; at < P::vector_size; at += polynomial_size) {
        hider.add(&hidden[record][at], [&] { return decode<L>(&keys[record][at]); });
      }
    }
    hider.finish();
    copy_records(keys.field(P::vector_size, 32), hidden.field(P::vector_size, 32));
  }

  static void reveal_keys(ColumnIn hidden, ColumnOut keys) {
    Revealer<L> revealer(hidden, P::k);
    for (size_t record = 0; record < keys.count; ++record) {
      for (size_t at = 0; at < P::vector_size; at += polynomial_size) encode<L>(&keys[record][at], revealer.next());
    }
    copy_records(hidden.field(P::vector_size, 32), keys.field(P::vector_size, 32));
  }

  static void hide_ciphertexts(Context& context, const ColumnIn& ciphertexts, const ColumnOut& hidden) {
    using ForU = PreimageSampler<L, P::du>;
    using ForV = PreimageSampler<L, P::dv>;
    RandomPool random(context, hidden.count * (P::k * ForU::cost + ForV::cost + (P::k + 1) * excess_cost));
    ForU for_u(random);
    ForV for_v(random);
    Hider<L> hider(random);
    for (size_t record = 0; record < hidden.count; ++record) {
      const ByteView plain = ciphertexts[record];
      for (size_t i = 0; i < P::k; ++i) {
        hider.add(&hidden[record][i * polynomial_size], [&] { return for_u.choose(&plain[i * u_size]); });
      }
      hider.add(&hidden[record][P::vector_size], [&] { return for_v.choose(&plain[P::k * u_size]); });
    }
    hider.finish();
  }

  static void reveal_ciphertexts(ColumnIn hidden, ColumnOut ciphertexts) {
    Revealer<L> revealer(hidden, P::k + 1);
    for (size_t record = 0; record < ciphertexts.count; ++record) {
      const std::span<uint8_t> plain = ciphertexts[record];
      for (size_t i = 0; i < P::k; ++i) encode_compressed<L, P::du>(&plain[i * u_size], revealer.next());
      encode_compressed<L, P::dv>(&plain[P::k * u_size], revealer.next());
    }
  }
};

}  // namespace ellig::mlkem
