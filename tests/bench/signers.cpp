// bench_signers CURVE: signs each line of standard input with a fresh key, and prints `KEY SIGNATURE` in hex.
// The program itself signs with one key a run, and verification is to be timed with every key different.
#include <sodium.h>

#include <iostream>
#include <string>
#include <vector>

#include "ellig/engine.hpp"

namespace {

std::string hex(ellig::ByteView bytes) {
  std::string text(2 * bytes.size(), '\0');
  sodium_bin2hex(text.data(), text.size() + 1, bytes.data(), bytes.size());
  return text;
}

}  // namespace

int main(int argc, char** argv) {
  using namespace ellig;
  const Suite* const suite = argc > 1 ? suite_named(argv[1]) : nullptr;
  if (suite == nullptr) return 2;
  std::vector<std::string> lines;
  for (std::string line; std::getline(std::cin, line);) lines.push_back(line);

  Engine engine(*suite);
  const KeyPairs pairs = engine.keygen(lines.size());
  const Signing signing{suite->signature->needs_prehash ? Prehash::yes : Prehash::no};
  for (size_t i = 0; i < lines.size(); ++i) {
    const ByteView message = bytes_of(lines[i]);
    const Signatures signature = engine.sign(SecretKey(pairs.secrets[i]), {{&message, 1}}, signing);
    std::cout << hex(pairs.keys[i]) << ' ' << hex(signature[0]) << '\n';
  }
}
