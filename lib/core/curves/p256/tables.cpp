// Writes the tables that this curve needs.
#include "backend/table_writer.hpp"
#include "core/curves/p256/curve.hpp"

void ellig::write_tables(TableWriter& out) { out.combs<p256::Curve<portable::PrimeLanes>>("p256", "combs"); }
