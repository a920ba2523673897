#include "ellig/fatal.hpp"

#include <sodium.h>

namespace ellig {

void on_random_failure(void (*last_words)()) { sodium_set_misuse_handler(last_words); }

}  // namespace ellig
