// The one failure that cannot be an exception.
#pragma once

namespace ellig {

// When the system's random source fails, libsodium aborts the process. It calls `last_words` first, on the thread that
// failed, so a program can clean up and exit in its own way.
void on_random_failure(void (*last_words)());

}  // namespace ellig
