// Writes the tables that this curve needs: its combs, and the matrices of GF(2^127).
#include "backend/table_writer.hpp"
#include "core/curves/gls254/curve.hpp"

namespace ellig {
namespace {

using Element = Gf127<portable::BinaryLanes>;

template <class Function>
std::vector<uint64_t> write_matrix(TableWriter& out, const std::string& name, const Function& linear_map) {
  std::vector<uint64_t> rows;
  for (size_t i = 0; i < 128; ++i) {
    Element power{};
    (i < 64 ? power.low : power.high) = uint64_t{1} << i % 64;
    for (const uint64_t word : canonical(linear_map(power))) rows.push_back(word);
  }
  out.array("alignas(64) const ellig::BitMatrix ellig::" + name, rows);
  return rows;
}

void write_half_trace(TableWriter& out) {
  const auto rows = write_matrix(out, "half_trace_rows", [](Element a) {
    Element sum{};
    for (size_t term = 0; term < 64; ++term, a = square(a, 2)) sum = sum + a;
    return sum;
  });
  const auto entry = [&](size_t from, size_t to) { return rows[2 * from + to / 64] >> to % 64 & 1; };

  std::vector<uint8_t> nibbles(std::tuple_size_v<decltype(half_trace_nibbles)>);
  std::vector<uint64_t> blocks(std::tuple_size_v<decltype(half_trace_blocks)>);
  for (size_t to = 0; to < 128; ++to) {
    for (size_t from = 0; from < 128; ++from) {
      blocks[to / 8 * 16 + from / 8] |= entry(from, to) << (8 * (7 - to % 8) + from % 8);
      for (size_t value = 0; value < 16; ++value) {
        const uint64_t bit = entry(from, to) & value >> from % 4;
        nibbles[(to / 8 * 32 + from / 4) * 16 + value] ^= static_cast<uint8_t>(bit << to % 8);
      }
    }
  }
  out.array("alignas(64) decltype(ellig::half_trace_nibbles) ellig::half_trace_nibbles", nibbles);
  out.array("alignas(64) decltype(ellig::half_trace_blocks) ellig::half_trace_blocks", blocks);
}

}  // namespace

void write_tables(TableWriter& out) {
  out.combs<gls254::Curve<portable::BinaryLanes>>("gls254", "combs");
  write_matrix(out, "squaring_31_times", [](Element a) { return square(a, 31); });
  write_matrix(out, "squaring_63_times", [](Element a) { return square(a, 63); });
  write_half_trace(out);
}

}  // namespace ellig
