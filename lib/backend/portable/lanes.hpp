// Plain C++, one record at a time, with the widest product that the CPU has.
#pragma once

#if defined(__SIZEOF_INT128__)
#include "backend/portable/lanes64.hpp"
#else
#include "backend/portable/lanes32.hpp"
#endif
