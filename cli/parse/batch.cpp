#include "parse/batch.hpp"

namespace ellig::cli {
namespace {

// Until parsing ends, a group has room for the whole batch, and its indexes tell how many values it has.
Group& group_for(Values& batch, size_t size, Shape shape) {
  const auto found = std::ranges::find_if(batch.groups, [&](const Group& group) {
    return group.values.record_size() == size && Shape{group.kind, group.values.encoding()} == shape;
  });
  Group& group = found != batch.groups.end()
                     ? *found
                     : batch.groups.emplace_back(Group{shape.kind, RecordList(size, 0, shape.encoding)});
  group.values.resize(batch.records.size());
  return group;
}

// The fast path, for the formats that come by the million. It decodes records straight into their group while they are
// like the first, and returns the index of the first that it leaves.
uint32_t parse_alike(const Parser& parser, Values& batch, uint32_t first, size_t end) {
  const auto take = [&](size_t size, auto decode) {
    const std::optional<Shape> shape = parser.expected.shape_of(size, parser.suite());
    if (!shape) return first;
    Group& group = group_for(batch, size, *shape);
    uint8_t* slot = group.values[group.indexes.size()].data();
    uint32_t index = first;
    for (; index < end && decode(batch.records[index].text, std::span(slot, size)); ++index) {
      group.indexes.push_back(index);
      slot += size;
    }
    return index;
  };
  const Format* from = parser.expected.format;
  const std::string_view model = batch.records[first].text;
  if (batch.records[first].style == Style::raw) {
    return take(parser.expected.raw_size(parser.suite()), [](std::string_view text, std::span<uint8_t> slot) {
      if (text.size() == slot.size()) std::memcpy(slot.data(), text.data(), slot.size());
      return text.size() == slot.size();
    });
  }
  if (parser.expected.kind == Kind::secret_key) {
    const std::string prefix = concat({"ellig-secret:", parser.suite().name, ":"});
    const auto from_line = [&](std::string_view text, std::span<uint8_t> slot) {
      return text::starts_with_ignoring_case(text, prefix) && text::from_hex(text.substr(prefix.size()), slot);
    };
    return from == nullptr ? take(parser.suite().secret_size, from_line) : first;
  }
  const auto from_hex = [](std::string_view text, std::span<uint8_t> slot) { return text::from_hex(text, slot); };
  const auto from_base64 = [](std::string_view text, std::span<uint8_t> slot) {
    return text.ends_with('=') && text::from_base64(text, slot) == slot.size();  // without padding, it might be hex
  };
  if (from == nullptr) from = model.ends_with('=') ? &formats::base64 : &formats::hex;
  if (from == &formats::base64) return take(model.size() / 4 * 3 - (model.ends_with("==") ? 2 : 1), from_base64);
  return from == &formats::hex ? take(model.size() / 2, from_hex) : first;
}

void parse_one(const Parser& parser, Values& batch, uint32_t index) try {
  const Value value = batch.parse(parser, index);
  if (const Suite* named = parser.curve.after(value.stated.suite, "").suite; named != parser.curve.suite)
    throw InputError(concat(
        {"this key is on ", named->name, ", but the run is on ", parser.suite().name, "; add -c ", named->name}));
  Group& group = group_for(batch, value.bytes.size(), {value.kind, value.encoding});
  std::ranges::copy(value.bytes, group.values[group.indexes.size()].begin());
  group.indexes.push_back(index);
  batch.names_curve |= value.stated.suite != nullptr;
  batch.made_for_one_form |= value.made_for_one_form;
  if (value.stated.ssh_options != SshOptions{}) batch.ssh_options.emplace(index, value.stated.ssh_options);
} catch (const InputError& error) {
  batch.fail(index, error.what());
}

}  // namespace

void Values::parse_all(const Parser& parser) {
  for (Group& group : groups) group.indexes.clear();
  ssh_options.clear();
  names_curve = made_for_one_form = false;
  for (uint32_t index = 0; index < records.size();) {
    const auto failed = faults.lower_bound(index);
    const size_t end = failed == faults.end() ? records.size() : failed->first;
    const uint32_t next = parse_alike(parser, *this, index, end);
    if (next == index && index < end) parse_one(parser, *this, index);
    index = std::max(next, index + 1);
  }
  std::erase_if(groups, [](const Group& group) { return group.indexes.empty(); });
  for (Group& group : groups) group.values.resize(group.indexes.size());
}

}  // namespace ellig::cli
