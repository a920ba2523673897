// What the library throws. Misuse of an interface is a std::invalid_argument.
#pragma once

#include <stdexcept>

#include "ellig/types.hpp"

namespace ellig {

// The caller's input cannot be used. The text is fit to show to a user, and never quotes a secret.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The system, or a library beneath this one, failed.
class SystemError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// What is wrong with one record, as a sentence without a capital or a full stop.
const char* describe(Status status);

}  // namespace ellig
