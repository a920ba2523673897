// Compiles one curve's operations for one back end, which makes a kernel. The build defines the macros that name the
// curve, the back end and the exported table.
#include ELLIG_BACKEND_HEADER
#include ELLIG_CURVE_HEADER

namespace {
constexpr auto tables = ellig::ELLIG_CURVE::operations<ellig::ELLIG_LANES>();
}

extern "C" constinit const ellig::Operations* const ELLIG_TABLE = tables.data();
