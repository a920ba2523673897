// One curve's operations over one back end's lanes. The build names both, and the table.
#include ELLIG_BACKEND_HEADER
#include ELLIG_CURVE_HEADER

namespace {
constexpr auto tables = ellig::ELLIG_CURVE::operations<ellig::ELLIG_LANES>();
}

extern "C" constinit const ellig::Operations* const ELLIG_TABLE = tables.data();
