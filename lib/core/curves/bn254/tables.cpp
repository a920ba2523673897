// Writes the tables that this curve needs.
#include "backend/table_writer.hpp"
#include "core/curves/bn254/curve.hpp"

void ellig::write_tables(TableWriter& out) {
  out.combs<bn254::G1<portable::PrimeLanes>>("bn254", "g1_combs");
  out.combs<bn254::G2<portable::PrimeLanes>>("bn254", "g2_combs");
}
