// How a program that tries a whole domain tells prove.py what it found.
#pragma once

#include <cstdio>
#include <string>

inline void report(const std::string& claim, bool holds) {
  std::printf("%s %s\n", holds ? "proved" : "failed", claim.c_str());
}
