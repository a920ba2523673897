// How one window of a comb is laid out in memory, and how the entry for a secret digit is read in constant time. Entry
// j − 1 is for the digit ±j. The digit 0 matches no entry, and its lookup returns zeros.
#pragma once

#include "core/group/windows.hpp"

namespace ellig {

// For scalar kernels. The entries follow one another, and a lookup reads all of them, so the windows are small.
struct RowComb {
  static constexpr size_t window = 5;
  static constexpr size_t entries = 1 << (window - 1);
  static constexpr size_t together = 1;  // how many groups one lookup serves
  static constexpr size_t spacing = 1;   // the table holds one window in this many

  static void put(uint64_t* table, size_t entry_words, size_t entry, size_t index, uint64_t word) {
    table[entry * entry_words + index] = word;
  }

  template <size_t EntryWords, Lanes L>
  static Natural<EntryWords> find(const uint64_t* rows, const Digit<L>& digit) {
    return scan<Natural<EntryWords>, entries>(rows, lane_of(digit.magnitude, 0) - 1);
  }

  template <size_t EntryWords, Lanes L>
  static const uint64_t* find_vartime(const uint64_t* rows, const Digit<L>& digit) {
    static constexpr Natural<EntryWords> zeros{};
    const uint64_t magnitude = lane_of(digit.magnitude, 0);
    return magnitude == 0 ? zeros.data() : rows + (magnitude - 1) * EntryWords;
  }

  template <class Entry, Lanes L>
  static std::array<Entry, 1> lookup(const uint64_t* rows, const std::array<Digit<L>, 1>& digits) {
    constexpr size_t entry_words = word_count<L, Entry>;
    const auto found = find<entry_words>(rows, digits[0]);
    Entry entry;
    UNROLLED_FOR (size_t k = 0; k < entry_words; ++k) entry[k / 4][k % 4] = broadcast<L>(found[k]);
    return {entry};
  }
};

// For a microcontroller: stores only every eighth window, at the cost of 35 doublings.
struct SparseComb : RowComb {
  static constexpr size_t spacing = 8;
};

// For vector kernels. The table is transposed, so that byte k of all the entries is contiguous. One byte shuffle then
// searches 16 entries for 16 or more records at once, which makes lookups cheap enough for windows of 8 bits.
struct SlicedComb {
  static constexpr size_t window = 8;
  static constexpr size_t entries = 1 << (window - 1);
  static constexpr size_t together = 8;
  static constexpr size_t spacing = 1;

  static void put(uint64_t* table, size_t /*entry_words*/, size_t entry, size_t index, uint64_t word) {
    auto* const slices = reinterpret_cast<uint8_t*>(table + index * entries);
    for (size_t byte = 0; byte < 8; ++byte) slices[byte * entries + entry] = static_cast<uint8_t>(word >> 8 * byte);
  }

  template <class Entry, Lanes L>
  [[gnu::noinline]] static std::array<Entry, 8> lookup(const uint64_t* table, const std::array<Digit<L>, 8>& digits) {
    constexpr size_t entry_words = word_count<L, Entry>;
    using Word = typename L::Word;

    // In each lane, byte i is the index of the entry that digits[i] needs: 0 to 127, or 255 for the digit 0.
    Word wanted{};
    UNROLLED_FOR (size_t i = 0; i < 8; ++i) wanted |= ((digits[i].magnitude - 1) & 0xff) << 8 * i;

    std::array<Word, entries / 16> places;
    UNROLLED_FOR (size_t run = 0; run < places.size(); ++run) places[run] = places_in_run(wanted, run);

    std::array<Entry, 8> found;
    const auto* slice = reinterpret_cast<const uint8_t*>(table);
    for (size_t k = 0; k < entry_words; ++k) {
      std::array<Word, 8> bytes{};
      UNROLLED_FOR (size_t byte = 0; byte < 8; ++byte, slice += entries) {
        if constexpr (requires { L::permute_bytes(slice, wanted); }) {  // all 128 entries at once
          bytes[byte] = L::permute_bytes(slice, wanted);
        } else {
          UNROLLED_FOR (size_t run = 0; run < places.size(); ++run) {
            bytes[byte] = L::opaque(bytes[byte] | L::shuffle_bytes(slice + 16 * run, places[run]));
          }
        }
      }
      transpose_bytes(bytes);
      UNROLLED_FOR (size_t i = 0; i < 8; ++i) found[i][k / 4][k % 4] = bytes[i];
    }
    return found;
  }
};

}  // namespace ellig
