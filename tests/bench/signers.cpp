// bench_signers ed25519|gls254: signs each line of standard input with a fresh key, and prints `KEY SIGNATURE` in hex.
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
  const Curve curve = argc > 1 && argv[1] == name(Curve::gls254) ? Curve::gls254 : Curve::ed25519;
  std::vector<std::string> lines;
  for (std::string line; std::getline(std::cin, line);) lines.push_back(line);

  Engine engine(curve);
  std::vector<Bytes32> secrets(lines.size()), keys(lines.size());
  std::vector<uint8_t> hidden(lines.size() * fresh_hidden_key_size(curve)), signature(signature_size(curve));
  engine.keygen(secrets, keys, hidden);
  for (size_t i = 0; i < lines.size(); ++i) {
    const ByteView message = bytes_of(lines[i]);
    engine.sign(secrets[i], {{&message, 1}}, Prehash::no, signature);
    std::cout << hex(keys[i]) << ' ' << hex(signature) << '\n';
  }
}
