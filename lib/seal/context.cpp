#include "ellig/recipients.hpp"
#include "sodium_start.hpp"

namespace ellig {

SealContext::SealContext(std::string_view kernel, std::function<Random()> make_random)
    : kernel_(kernel), make_random_(std::move(make_random)), random_(make_random_()) {
  start_sodium();
}

Engine& SealContext::engine(const Suite& suite) {
  if (!engines_.contains(&suite)) engines_.emplace(&suite, Engine(suite, kernel_, make_random_()));
  return engines_.at(&suite);
}

}  // namespace ellig
