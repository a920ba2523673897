// Writes the tables that this curve needs.
#include "backend/table_writer.hpp"
#include "core/curves/curve25519/curve.hpp"

void ellig::write_tables(TableWriter& out) {
  out.combs<curve25519::Curve<portable::PrimeLanes>>("curve25519", "combs");
}
