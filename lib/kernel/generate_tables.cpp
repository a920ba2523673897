// Run by the build: computes the base points' combs and the matrices of GF(2^127) with the portable arithmetic, and
// writes them as C++ to the file named.
#include <fstream>
#include <iostream>
#include <vector>

#include "curve/base_combs.hpp"
#include "kernel/portable/lanes.hpp"

namespace ellig {
namespace {

template <class T>
void write_array(std::ostream& out, const std::string& declaration, const std::vector<T>& values) {
  out << declaration << "{" << std::hex;
  for (size_t i = 0; i < values.size(); ++i) out << (i % 6 == 0 ? "\n" : "") << "0x" << uint64_t{values[i]} << ",";
  out << "};\n" << std::dec;
}

template <class C, class Layout>
void write_comb(std::ostream& out, const std::string& name) {
  std::vector<uint64_t> table(Comb<C, Layout>::words);
  Comb<C, Layout>::build(C::Point::base(), table.data());
  write_array(out, "alignas(64) static const uint64_t " + name + "[]", table);
}

template <class C>
void write_combs(std::ostream& out, const std::string& curve) {
  write_comb<C, RowComb>(out, "rows_" + curve);
  write_comb<C, SlicedComb>(out, "sliced_" + curve);
  out << "const BaseCombs combs_" << curve << "{rows_" << curve << ", sliced_" << curve << "};\n";
}

using Element = Gf127<portable::BinaryLanes>;

template <class Function>
std::vector<uint64_t> write_matrix(std::ostream& out, const std::string& name, const Function& linear_map) {
  std::vector<uint64_t> rows;
  for (size_t i = 0; i < 128; ++i) {
    Element power{};
    (i < 64 ? power.low : power.high) = uint64_t{1} << i % 64;
    for (const uint64_t word : canonical(linear_map(power))) rows.push_back(word);
  }
  write_array(out, "alignas(64) const BitMatrix " + name, rows);
  return rows;
}

void write_half_trace(std::ostream& out) {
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
  write_array(out, "alignas(64) decltype(half_trace_nibbles) half_trace_nibbles", nibbles);
  write_array(out, "alignas(64) decltype(half_trace_blocks) half_trace_blocks", blocks);
}

}  // namespace
}  // namespace ellig

int main(int argc, char** argv) {
  using namespace ellig;
  if (argc != 2) {
    std::cerr << "usage: generate_tables OUTPUT\n";
    return 2;
  }
  std::ofstream out(argv[1]);
  out << "#include \"curve/base_combs.hpp\"\nnamespace ellig {\n";
  write_combs<Curve25519<portable::PrimeLanes>>(out, "25519");
  write_combs<Curve1174<portable::PrimeLanes>>(out, "1174");
  write_combs<Gls254<portable::BinaryLanes>>(out, "gls254");
  write_matrix(out, "squaring_31_times", [](Element a) { return square(a, 31); });
  write_matrix(out, "squaring_63_times", [](Element a) { return square(a, 63); });
  write_half_trace(out);
  out << "}\n";
  out.close();
  return out ? 0 : 1;
}
