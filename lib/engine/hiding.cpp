#include "engine/hiding.hpp"

namespace ellig {
namespace {

template <class Point>
void encode_bare_points(Workshop& shop, std::span<const Point> points, std::span<Bytes32> hidden,
                        std::span<Status> statuses) {
  require_count(points.size(), hidden.size(), statuses.size());
  const auto choices = shop.draw(points.size());
  shop.run(points.size(), &GroupKernel::encode_bare, shop.points(points), column(choices), column(hidden),
           fresh(statuses));
  publish(statuses);
  pad(shop, column(hidden));
}

}  // namespace

void pad(Workshop& shop, const Output& representatives) {
  const Bytes32 padding = padding_bits(shop.curve);
  const auto random = shop.draw(representatives.count);
  for (size_t i = 0; i < representatives.count; ++i) {
    uint8_t& top = representatives[i][31];
    uint8_t& middle = representatives[i][15];  // GLS254 has one bit in each
    top = static_cast<uint8_t>(top | (random[i] & padding[31]));
    middle = static_cast<uint8_t>(middle | (random[i] << 1 & padding[15]));
  }
}

// Each key keeps its target, and so its T, through all its attempts: drawing another would favour the targets that
// are easy to reach. The keys that fail a round move to the front, so the lanes stay full.
void encode_squared(Workshop& shop, const PointsIn& keys, const Output& hidden, std::span<Status> statuses) {
  const size_t count = statuses.size();
  SecretVector<Bytes64> targets(count);
  const auto choices = shop.draw(count);
  shop.run(count, &GroupKernel::choose_targets, keys, column(choices), column(targets), fresh(statuses));
  publish(statuses);

  std::vector<size_t> waiting;  // the record of each target
  waiting.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    if (statuses[i] != Status::ok) continue;
    targets[waiting.size()] = targets[i];
    waiting.push_back(i);
  }

  struct Draw {
    Bytes32 first;
    uint8_t choice;
  };
  SecretVector<Draw> draws(waiting.size());
  SecretVector<Bytes32> seconds(waiting.size());
  std::vector<Status> outcomes;
  while (!waiting.empty()) {
    const size_t size = waiting.size();
    outcomes.resize(size);
    shop.random.fill(flatten_writable(std::span(draws).first(size)));
    shop.run(size, &GroupKernel::try_halves, column(targets), column(draws).field(offsetof(Draw, first), 32),
             column(draws).field(offsetof(Draw, choice), 1), column(seconds), fresh(outcomes));
    publish(outcomes);

    size_t failed = 0;
    for (size_t i = 0; i < size; ++i) {
      std::memcpy(half(hidden, 0)[waiting[i]].data(), draws[i].first.data(), 32);
      std::memcpy(half(hidden, 1)[waiting[i]].data(), seconds[i].data(), 32);
      // A failure's halves will be overwritten, as will a success's place in the queue. That is quicker than a
      // branch that goes each way half the time.
      targets[failed] = targets[i];
      waiting[failed] = waiting[i];
      failed += outcomes[i] == Status::ok ? 0U : 1U;
    }
    waiting.resize(failed);
  }
  pad(shop, half(hidden, 1));
}

void Engine::encode(std::span<const Bytes32> keys, std::span<Bytes64> hidden, std::span<Status> statuses) {
  require_count(keys.size(), hidden.size(), statuses.size());
  encode_squared(*shop_, shop_->points(keys), column(hidden), statuses);
}

void Engine::encode_bare(std::span<const Bytes32> points, std::span<Bytes32> hidden, std::span<Status> statuses) {
  encode_bare_points(*shop_, points, hidden, statuses);
}

void Engine::encode_bare(std::span<const Coordinates> points, std::span<Bytes32> hidden, std::span<Status> statuses) {
  encode_bare_points(*shop_, points, hidden, statuses);
}

}  // namespace ellig
