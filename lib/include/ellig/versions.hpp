// The versions of the libraries that this one is running with.
#pragma once

#include <string_view>

namespace ellig {

std::string_view sodium_version();
std::string_view openssl_version();

}  // namespace ellig
