// Asks the processor to take a time that does not depend on the data.
#pragma once

#include <cstdint>

namespace ellig {

// Sets that mode on this thread, and restores the earlier one when it goes out of scope. A thread that is started in
// between inherits the mode.
class DataIndependentTiming {
 public:
  DataIndependentTiming();
  DataIndependentTiming(const DataIndependentTiming&) = delete;
  DataIndependentTiming& operator=(const DataIndependentTiming&) = delete;
  ~DataIndependentTiming();

 private:
  uint64_t earlier_;
};

}  // namespace ellig
