// Samples polynomials from seeds: section 4.2.2 of FIPS 203. Each polynomial gets its own lane of Keccak, whichever
// record it belongs to, so even a single record fills the lanes.
#pragma once

#include "core/ct/poison.hpp"
#include "core/mlkem/bytes.hpp"
#include "core/mlkem/sponges.hpp"

namespace ellig::mlkem {

// Rejection sampling: reads `values` numbers of D bits, writes those that are below the bound to `kept`, and returns
// their count. It may read and write up to one vector past the ends. Which numbers were rejected may be made public,
// since that says nothing about those that are kept.
template <RingLanes L, unsigned D>
[[gnu::noinline]] size_t keep_below(uint16_t bound, const uint8_t* bytes, size_t values, int16_t* kept) {
  size_t count = 0;
  const auto keep = [&](uint32_t present) {
    const auto candidates = unpack<L, D>(std::exchange(bytes, bytes + packed_size<L, D>));
    const uint32_t wanted = ct::unpoisoned(L::below(candidates, bound) & present);
    count += L::compact(kept + count, candidates, wanted);
  };
  for (; values >= L::width; values -= L::width) keep(~uint32_t{0});
  if (values > 0) keep((uint32_t{1} << values) - 1);
  return count;
}

// The messages seed ‖ nonce, for each nonce with the first seed, then each with the second, and so on.
template <RingLanes L>
class Messages {
 public:
  Messages(const ColumnIn& seeds, std::span<const uint16_t> nonces, size_t nonce_size)
      : seeds_(seeds), nonces_(nonces), nonce_size_(nonce_size) {}

  // Absorbs the next message in each lane. Once the seeds run out, the spare lanes use the first one again.
  [[gnu::noinline]] void feed(Sponges<L>& sponges) {
    Rows<L, const uint8_t> seeds;
    std::array<uint64_t, lane_count<L>> nonces;
    UNROLLED_FOR (size_t lane = 0; lane < seeds.size(); ++lane) {
      seeds[lane] = seeds_[seed_ < seeds_.count ? seed_ : 0].data();
      nonces[lane] = nonces_[nonce_];
      if (++nonce_ < nonces_.size()) continue;
      nonce_ = 0;
      ++seed_;
    }
    sponges.absorb(seeds, 32);
    sponges.finish(from_lanes<typename L::Word>([&](size_t lane) { return nonces[lane]; }), nonce_size_);
  }

 private:
  ColumnIn seeds_;
  std::span<const uint16_t> nonces_;
  size_t nonce_size_;
  size_t seed_ = 0;
  size_t nonce_ = 0;
};

// SamplePolyCBD₂(PRF₂(seed, N)), for N from 0 to below `count` with each seed in turn: algorithm 8.
template <RingLanes L>
class Noise {
 public:
  Noise(const ColumnIn& seeds, size_t count) : messages_(seeds, std::span(counters).first(count), 1) {}

  // Within ±2.
  [[gnu::noinline]] Polynomial<L> next() {
    if (lane_ == lane_count<L>) {
      Sponges<L> sponges(shake256);
      messages_.feed(sponges);
      sponges.squeeze(streams_.rows(), 0, n / 2);
      lane_ = 0;
    }
    const uint8_t* bytes = streams_.bytes[lane_++].data();
    Polynomial<L> f;
    for (size_t i = 0; i < f.size(); ++i) {
      const auto bits = unpack<L, 4>(bytes + i * packed_size<L, 4>);
      const auto counts = bits - (bits >> 1 & 5);  // the number of ones in each pair of bits
      f[i] = (counts & 3) - (counts >> 2);
    }
    return f;
  }

 private:
  static constexpr std::array<uint16_t, 9> counters{0, 1, 2, 3, 4, 5, 6, 7, 8};

  Squeezed<L, n / 2> streams_;
  Messages<L> messages_;
  size_t lane_ = lane_count<L>;
};

// SampleNTT(ρ ‖ nonce), for each nonce with each ρ in turn: algorithm 7. All of it is public.
template <RingLanes L>
class Uniform {
 public:
  Uniform(const ColumnIn& seeds, std::span<const uint16_t> nonces) : messages_(seeds, nonces, 2) {}

  // In [0, q).
  void next(Transformed<L>& f) {
    if (lane_ == lane_count<L>) refill();
    const int16_t* kept = kept_[lane_++].data();
    UNROLLED_FOR (size_t i = 0; i < f.size(); ++i) f[i] = L::load(kept + i * L::width);
  }

 private:
  static constexpr size_t usual_blocks = 3;  // enough for all but about one polynomial in 120
  static constexpr size_t in_a_block = 8 * shake128.rate / 12;

  [[gnu::noinline]] void refill() {
    Sponges<L> sponges(shake128);
    messages_.feed(sponges);
    Squeezed<L, usual_blocks * shake128.rate> streams;
    std::array<size_t, lane_count<L>> counts{};
    for (size_t blocks = usual_blocks; std::ranges::min(counts) < n; blocks = 1) {
      for (size_t i = 0; i < blocks; ++i) sponges.squeeze(streams.rows(), i * shake128.rate, shake128.rate);
      for (size_t lane = 0; lane < counts.size(); ++lane) {
        size_t& count = counts[lane];
        if (count < n)
          count += keep_below<L, 12>(q, streams.bytes[lane].data(), blocks * in_a_block, &kept_[lane][count]);
      }
    }
    lane_ = 0;
  }

  struct alignas(typename L::Coefficients) Kept : std::array<int16_t, n + in_a_block + L::width> {};
  std::array<Kept, lane_count<L>> kept_;
  Messages<L> messages_;
  size_t lane_ = lane_count<L>;
};

enum class Transposed : bool { no, yes };

template <RingLanes L, size_t K>
using Matrix = std::array<std::array<Transformed<L>, K>, K>;

// The matrix Â of each ρ in turn, or its transpose.
template <RingLanes L, size_t K>
class Matrices {
 public:
  Matrices(const ColumnIn& seeds, Transposed transposed)
      : entries_(seeds, transposed == Transposed::yes ? nonces<0, 8> : nonces<8, 0>) {}

  const Matrix<L, K>& next() {
    for (auto& row : matrix_) {
      for (Transformed<L>& entry : row) entries_.next(entry);
    }
    return matrix_;
  }

 private:
  // Â[i, j] is drawn from ρ ‖ j ‖ i.
  template <unsigned RowShift, unsigned ColumnShift>
  static constexpr std::array<uint16_t, K * K> nonces = [] {
    std::array<uint16_t, K * K> all{};
    for (size_t i = 0; i < all.size(); ++i) all[i] = static_cast<uint16_t>(i / K << RowShift | i % K << ColumnShift);
    return all;
  }();

  Uniform<L> entries_;
  Matrix<L, K> matrix_;
};

}  // namespace ellig::mlkem
