// The Engine itself, and the operations that are one kernel call.
#include <algorithm>

#include "engine/dispatch.hpp"
#include "engine/workshop.hpp"

namespace ellig {
namespace {

Input hidden_keys(ByteView hidden, size_t size, size_t count) {
  require(size == 32 || size == 64, "a hidden key has 32 or 64 bytes");
  return column(hidden, count, size);
}

template <class From, class To>
void respell(const Workshop& shop, std::span<const From> points, std::span<To> out, std::span<Status> statuses) {
  require_count(points.size(), out.size(), statuses.size());
  shop.run(points.size(), &GroupKernel::respell, shop.points(points), shop.points(out), fresh(statuses));
  publish(statuses);
}

}  // namespace

Engine::Engine(Curve curve, std::string_view kernel, Random random)
    : Engine(curve, find_kernel(kernel), std::move(random)) {}
Engine::Engine(Curve curve, const Kernel& kernel, Random random)
    : shop_(std::make_unique<Workshop>(curve, kernel, std::move(random))) {}
Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

Curve Engine::curve() const { return shop_->curve; }

std::string_view Engine::kernel() const {
  return curve() == Curve::gls254 ? shop_->kernel.binary->name : shop_->kernel.prime->name;
}

void Engine::check_keys(std::span<const Bytes32> keys, std::span<Status> statuses) {
  require_count(keys.size(), statuses.size());
  shop_->run(keys.size(), &GroupKernel::check_keys, shop_->points(keys), fresh(statuses));
  publish(statuses);
}

void Engine::decode(ByteView hidden, size_t size, std::span<Bytes32> keys) {
  shop_->run(keys.size(), &GroupKernel::decode, hidden_keys(hidden, size, keys.size()), shop_->points(keys));
}

void Engine::decode_bare(ByteView hidden, size_t size, std::span<Bytes32> points) {
  shop_->run(points.size(), &GroupKernel::decode_bare, hidden_keys(hidden, size, points.size()), shop_->points(points));
}

void Engine::decode_bare(ByteView hidden, size_t size, std::span<Coordinates> points) {
  shop_->run(points.size(), &GroupKernel::decode_bare, hidden_keys(hidden, size, points.size()), shop_->points(points));
}

void Engine::inspect(ByteView hidden, size_t size, std::span<Traits> traits) {
  std::fill(traits.begin(), traits.end(), Traits{});
  const PointsOut keys{column(traits).field(offsetof(Traits, key), 32),
                       curve() == Curve::curve25519 ? Spelling::u : Spelling::compressed};
  shop_->run(traits.size(), &GroupKernel::inspect, hidden_keys(hidden, size, traits.size()), keys, column(traits));
}

void Engine::to_coordinates(std::span<const Bytes32> points, std::span<Coordinates> out, std::span<Status> statuses) {
  respell(*shop_, points, out, statuses);
}

void Engine::from_coordinates(std::span<const Coordinates> points, std::span<Bytes32> out, std::span<Status> statuses) {
  respell(*shop_, points, out, statuses);
}

}  // namespace ellig
