// Writes the tables that this curve needs.
#include "backend/table_writer.hpp"
#include "core/curves/curve1174/curve.hpp"

void ellig::write_tables(TableWriter& out) { out.combs<curve1174::Curve<portable::PrimeLanes>>("curve1174", "combs"); }
