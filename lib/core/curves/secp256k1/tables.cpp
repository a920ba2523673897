// Writes the tables that this curve needs.
#include "backend/table_writer.hpp"
#include "core/curves/secp256k1/curve.hpp"

void ellig::write_tables(TableWriter& out) { out.combs<secp256k1::Curve<portable::PrimeLanes>>("secp256k1", "combs"); }
