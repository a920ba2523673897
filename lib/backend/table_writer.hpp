// The build computes each curve's tables with the portable arithmetic, and writes them as C++.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "backend/portable/lanes.hpp"
#include "core/group/comb.hpp"

namespace ellig {

class TableWriter {
 public:
  TableWriter(std::ostream& out, bool is_small) : out_(out), is_small_(is_small) {}

  template <class T>
  void array(const std::string& declaration, const std::vector<T>& values) {
    out_ << declaration << "{" << std::hex;
    for (size_t i = 0; i < values.size(); ++i) out_ << (i % 6 == 0 ? "\n" : "") << "0x" << uint64_t{values[i]} << ",";
    out_ << "};\n" << std::dec;
  }

  // Defines the BaseCombs of this name in the curve's namespace.
  template <class C>
  void combs(const std::string& curve, const std::string& name) {
    const std::string rows = is_small_ ? comb<C, SparseComb>(name + "_rows") : comb<C, RowComb>(name + "_rows");
    const bool has_vectors = !is_small_ && sizeof(size_t) == 8;
    const std::string sliced = has_vectors ? comb<C, SlicedComb>(name + "_sliced") : "nullptr";
    out_ << "const ellig::BaseCombs ellig::" << curve << "::" << name << "{" << rows << ", " << sliced << "};\n";
  }

 private:
  template <class C, class Layout>
  std::string comb(const std::string& name) {
    std::vector<uint64_t> table(Comb<C, Layout>::words);
    Comb<C, Layout>::build(C::Point::base(), table.data());
    array("alignas(64) static const uint64_t " + name + "[]", table);
    return name;
  }

  std::ostream& out_;
  bool is_small_;
};

// Each curve's tables.cpp defines this.
void write_tables(TableWriter& out);

}  // namespace ellig
