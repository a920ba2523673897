// The three files of `keygen -o`.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "io/output.hpp"

namespace ellig::cli {

class KeyFiles {
 public:
  enum Part : uint8_t { secret, public_key, hidden, parts };

  // Refuses at once if a file is in the way.
  KeyFiles(const std::string& path, Replace replace);

  void write(Part part, std::string_view text) const;

  // Returns once all three files, and their names, are on disk.
  void commit();

  void copy_hidden_keys_to(Output& output) const;

 private:
  Replace replace_;
  std::array<Draft, parts> drafts_;
};

}  // namespace ellig::cli
