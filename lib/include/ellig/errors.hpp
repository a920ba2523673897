// What the library throws. Misuse of an interface is a std::invalid_argument.
#pragma once

#include <stdexcept>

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

}  // namespace ellig
