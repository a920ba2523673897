// Polynomials from seeds: section 4.2.2 of FIPS 203. Each is a lane's work for Keccak, whichever record it is for, so
// even one record fills the lanes.
#pragma once

#include "core/ct/poison.hpp"
#include "core/mlkem/bytes.hpp"
#include "core/mlkem/sponges.hpp"

namespace ellig::mlkem {

// The first 256 of the candidates that are below a bound. next() gives more of them.
template <RingLanes L, class Next>
[[gnu::always_inline]] inline void sample_below(Elements<L>& f, uint16_t bound, const Next& next) {
  alignas(typename L::Coefficients) std::array<int16_t, n + L::width> kept;
  for (size_t count = 0; count < n;) {
    const typename L::Coefficients candidates = next();
    uint32_t wanted = L::below(candidates, bound);
    ct::unpoison(&wanted, sizeof wanted);  // the places of the rejected say nothing of the values that are kept
    count += L::compact(&kept[count], candidates, wanted);
  }
  UNROLLED_FOR (size_t i = 0; i < f.size(); ++i) f[i] = L::load(&kept[i * L::width]);
}

// The messages seed ‖ nonce, for each nonce with the first seed, then each with the second, and so on.
template <RingLanes L>
class Messages {
 public:
  Messages(const ColumnIn& seeds, std::span<const uint16_t> nonces, size_t nonce_size)
      : seeds_(seeds), nonces_(nonces), nonce_size_(nonce_size) {}

  // Gives the next of them to each lane. Spare lanes get the first seed.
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
      const auto counts = bits - (bits >> 1 & 5);  // of the ones in each two bits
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
  [[gnu::noinline]] void next(Transformed<L>& f) {
    if (lane_ == lane_count<L>) refill();
    const size_t lane = lane_++;
    const uint8_t* at = streams_.bytes[lane].data();
    const uint8_t* end = at + usual_size;
    size_t extra_blocks = 0;
    sample_below<L>(f, q, [&] {
      if (at >= end) [[unlikely]] {
        at = extra_block(lane, extra_blocks++);
        end = at + shake128.rate;
      }
      return unpack<L, 12>(std::exchange(at, at + packed_size<L, 12>));
    });
  }

 private:
  static constexpr size_t usual_size = 3 * shake128.rate;  // too little for one polynomial in 120

  // A read may pass the end of a stream. There it finds values that are rejected.
  static void mark_end(uint8_t* end) { std::memset(end, 0xff, packed_size<L, 12>); }

  void refill() {
    sponges_ = Sponges<L>(shake128);
    messages_.feed(sponges_);
    const auto rows = streams_.rows();
    for (size_t at = 0; at < usual_size; at += shake128.rate) sponges_.squeeze(rows, at, shake128.rate);
    for (uint8_t* row : rows) mark_end(row + usual_size);
    lane_ = 0;
  }

  // It works on a copy, since another lane may need the same block later.
  [[gnu::noinline]] const uint8_t* extra_block(size_t lane, size_t number) {
    Sponges<L> sponges = sponges_;
    Squeezed<L, shake128.rate> blocks;
    for (size_t i = 0; i <= number; ++i) sponges.squeeze(blocks.rows(), 0, shake128.rate);
    uint8_t* row = streams_.bytes[lane].data();
    std::memcpy(row, blocks.bytes[lane].data(), shake128.rate);
    mark_end(row + shake128.rate);
    return row;
  }

  Sponges<L> sponges_{shake128};
  Squeezed<L, usual_size> streams_;
  Messages<L> messages_;
  size_t lane_ = lane_count<L>;
};

enum class Transposed : bool { no, yes };

// The matrix Â of each ρ in turn, or its transpose. If the column repeats one ρ, the matrix is drawn once.
template <RingLanes L, size_t K>
class Matrices {
 public:
  using Matrix = std::array<std::array<Transformed<L>, K>, K>;

  Matrices(const ColumnIn& seeds, Transposed transposed)
      : entries_(seeds, transposed == Transposed::yes ? nonces<0, 8> : nonces<8, 0>), is_repeated_(seeds.stride == 0) {}

  const Matrix& next() {
    if (std::exchange(is_kept_, is_repeated_)) return matrix_;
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
  Matrix matrix_;
  bool is_repeated_;
  bool is_kept_ = false;
};

}  // namespace ellig::mlkem
