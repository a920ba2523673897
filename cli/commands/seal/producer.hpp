// The command of `seal --from-command`, whose standard output is the data to seal.
#pragma once

#include "io/source.hpp"
#include "session.hpp"

namespace ellig::cli {

class Producer : Pinned {
 public:
  // Stops the command if it still runs. Destroy its Source first, so that it is not blocked in a write.
  ~Producer();

  // Runs the session's command, and returns its output.
  Source start(const Session& session);

  // Waits for the command, if one was started, and throws SystemError unless it exits 0.
  void require_success();

 private:
  std::string name_;
  pid_t process_ = 0;
};

}  // namespace ellig::cli
