// Passphrases, which come from a file or from the terminal, and never from an argument.
#pragma once

#include <memory>
#include <mutex>

#include "ellig/text.hpp"

namespace ellig::cli {

// Returns the file's first line. One that is empty, or is not text, is an InputError.
SecretText read_passphrase(const std::string& path);

// Reads from the terminal with echo off. Without a terminal, it is an InputError that names the option to use instead.
SecretText ask_passphrase(std::string_view prompt, std::string_view option);

// Reads the file, which must have only one line, or else asks twice. The rules of `read_passphrase` apply.
SecretText new_passphrase(std::optional<std::string_view> path, std::string_view prompt, std::string_view option);

// For encrypted keys: reads the file, or else asks. It does so once, when it or a copy is first called, on any thread.
struct KeyPassphrase {
  struct Answer {
    std::mutex lock;
    std::optional<SecretText> text;
  };

  SecretText operator()() const;

  // Throws if there is a file and no key has needed it. Call this after reading the keys, and before writing.
  void refuse_if_unused(std::string_view remedy) const;

  std::optional<std::string_view> path = {};
  std::string prompt = {};
  std::string_view option = {};
  std::shared_ptr<Answer> answer = std::make_shared<Answer>();
};

}  // namespace ellig::cli
