#include "ellig/recipients.hpp"
#include "sodium_start.hpp"

namespace ellig {

SealContext::SealContext(std::string_view kernel, const std::function<Random()>& make_random)
    : engines_(kernel, make_random), random_(make_random()) {
  start_sodium();
}

SecretKey SealContext::fresh_pair(const Suite& suite, std::span<uint8_t> hidden) {
  constexpr size_t largest_batch = 64;
  Stock& stock = stocks_[&suite];
  if (stock.used == stock.pairs.secrets.count()) {
    stock = {engine(suite).keygen(std::clamp<size_t>(2 * stock.used, 1, largest_batch))};
  }
  const size_t index = stock.used++;
  std::ranges::copy(stock.pairs.hidden[index], hidden.begin());
  SecretKey secret(stock.pairs.secrets[index]);
  wipe(stock.pairs.secrets[index].data(), secret.size());  // or it could still open its file
  return secret;
}

}  // namespace ellig
