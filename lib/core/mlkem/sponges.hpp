// SHA-3 and SHAKE of FIPS 202, with one message in each lane. This is simpler than hash_in_lanes, because ML-KEM's
// messages in a batch all have the same length, and are whole words except for a few final bytes. They can therefore be
// absorbed directly, without being copied into blocks.
#pragma once

#include <initializer_list>

#include "core/hash/keccak.hpp"
#include "core/lanes/column.hpp"
#include "core/mlkem/lanes.hpp"

namespace ellig::mlkem {

struct Sha3 {
  size_t rate;     // in bytes
  uint8_t suffix;  // the bits that end a message, and the first of the padding
};
inline constexpr Sha3 sha3_256{136, 0x06};
inline constexpr Sha3 sha3_512{72, 0x06};
inline constexpr Sha3 shake128{168, 0x1f};
inline constexpr Sha3 shake256{136, 0x1f};

// An output buffer of `Size` bytes for each lane. It has extra room, since store_square writes a whole vector to each
// row.
template <RingLanes L, size_t Size>
struct Squeezed {
  alignas(typename L::Word) std::array<std::array<uint8_t, (Size + 63) / 64 * 64 + 64>, lane_count<L>> bytes;

  Rows<L, uint8_t> rows() {
    Rows<L, uint8_t> all;
    UNROLLED_FOR (size_t lane = 0; lane < all.size(); ++lane) all[lane] = bytes[lane].data();
    return all;
  }
};

template <RingLanes L>
class Sponges {
  using Word = typename L::Word;

 public:
  explicit Sponges(Sha3 function) : function_(function) {}

  // Absorbs `size` bytes from each row. The size must be a multiple of 8.
  [[gnu::noinline]] void absorb(const Rows<L, const uint8_t>& rows, size_t size) {
    size_t at = 0;
    for (; at + sizeof(Word) <= size; at += sizeof(Word)) {
      for (const Word& word : load_square<L>(rows, at)) absorb(word);
    }
    for (; at < size; at += 8) absorb(from_lanes<Word>([&](size_t lane) { return load_integer(rows[lane] + at); }));
  }

  // Ends the messages with the low `size` bytes of a word, at most 7.
  void finish(const Word& last, size_t size) {
    state_[used_] ^= last | uint64_t{function_.suffix} << 8 * size;
    state_[function_.rate / 8 - 1] ^= uint64_t{1} << 63;
  }

  // Writes the first `size` bytes of the next output block at this offset in each row. It may write more, up to a whole
  // number of vectors.
  [[gnu::noinline]] void squeeze(const Rows<L, uint8_t>& rows, size_t offset, size_t size) {
    Keccak::permute(state_);
    for (size_t at = 0; at < size; at += sizeof(Word)) store_square<L>(rows, offset + at, &state_[at / 8]);
  }

 private:
  void absorb(const Word& word) {
    state_[used_] ^= word;
    if (++used_ * 8 < function_.rate) return;
    Keccak::permute(state_);
    used_ = 0;
  }

  std::array<Word, 25> state_{};
  Sha3 function_;
  size_t used_ = 0;  // words of the block
};

// For each record, hashes the concatenation of its parts, and fills its digest. The size of every part but the last
// must be a multiple of 8.
template <RingLanes L>
[[gnu::noinline]] void hash(Sha3 function, std::initializer_list<ColumnIn> parts, const ColumnOut& digests) {
  for (size_t group = 0; group < group_count<L>(digests.count); ++group) {
    Sponges<L> sponges(function);
    for (const ColumnIn& part : parts) sponges.absorb(rows_of<L>(part, group, part.data), part.size / 8 * 8);

    const ColumnIn& last = *(parts.end() - 1);
    typename L::Word ending{};
    for (size_t at = last.size / 8 * 8; at < last.size; ++at) {
      ending |= load_byte<L>(last.field(at, 1), group) << at % 8 * 8;
    }
    sponges.finish(ending, last.size % 8);

    const size_t first = group * lane_count<L>;
    for (size_t at = 0; at < digests.size; at += function.rate) {
      const size_t size = std::min(function.rate, digests.size - at);
      Squeezed<L, shake128.rate> blocks;
      sponges.squeeze(blocks.rows(), 0, size);
      for (size_t lane = 0; lane < lane_count<L> && first + lane < digests.count; ++lane) {
        std::memcpy(&digests[first + lane][at], blocks.bytes[lane].data(), size);
      }
    }
  }
}

}  // namespace ellig::mlkem
