#include "parse/batch.hpp"

#include <algorithm>

namespace ellig::cli {
namespace {

// A group has room for the whole batch until the end, and a value counts once its index has been added.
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

// Takes the formats that come by the million straight into their group, as far as the records stay alike. Gives the
// index of the first that it leaves.
uint32_t parse_run(const Parser& parser, Values& batch, uint32_t first) {
  const auto take = [&](size_t size, auto decode) {
    const std::optional<Shape> shape = parser.expected.shape_of(size, parser.suite());
    if (!shape) return first;
    Group& group = group_for(batch, size, *shape);
    uint8_t* slot = group.values[group.indexes.size()].data();
    uint32_t index = first;
    for (; index < batch.records.size() && decode(batch.records[index].text, std::span(slot, size)); ++index) {
      group.indexes.push_back(index);
      slot += size;
    }
    return index;
  };
  const auto from_hex = [](std::string_view text, std::span<uint8_t> slot) { return text::from_hex(text, slot); };
  const auto from_base64 = [](std::string_view text, std::span<uint8_t> slot) {
    return text.ends_with('=') && text::from_base64(text, slot) == slot.size();  // without padding, it might be hex
  };
  const auto from_raw = [](std::string_view text, std::span<uint8_t> slot) {
    if (text.size() == slot.size()) std::memcpy(slot.data(), text.data(), slot.size());
    return text.size() == slot.size();
  };
  const std::string_view model = batch.records[first].text;
  if (first < batch.parsed_ahead.size() || (parser.expected.doubts_clamped && model.ends_with('='))) return first;
  if (parser.expected.kind == Kind::secret_key) {
    if (parser.expected.format || !is_secret_line(model)) return first;
    const std::string prefix = concat({"ellig-secret:", parser.suite().name, ":"});
    return take(parser.suite().secret_size, [&](std::string_view text, std::span<uint8_t> slot) {
      return text::starts_with_ignoring_case(text, prefix) && text::from_hex(text.substr(prefix.size()), slot);
    });
  }
  switch (parser.expected.format.value_or(model.ends_with('=') ? Format::base64 : Format::hex)) {
    case Format::hex: return take(model.size() / 2, from_hex);
    case Format::base64: return take(model.size() / 4 * 3 - (model.ends_with("==") ? 2 : 1), from_base64);
    case Format::raw: return take(parser.expected.raw_size(parser.suite()), from_raw);
    default: return first;
  }
}

void parse_one(const Parser& parser, Values& batch, uint32_t index) {
  Parsed parsed = parser.parse(batch, index);
  Value* value = std::get_if<Value>(&parsed);
  if (value == nullptr) {
    batch.mistakes.emplace(index, std::get<Mistake>(std::move(parsed)));
  } else if (value->suite != nullptr && value->suite != parser.curve.suite) {
    batch.mistakes.emplace(index, Mistake{{Cause::unsupported, parser.curve.conflict_with(*value->suite)}});
  } else if (value->encoding == Encoding::coordinates && !suits(Format::xy, value->kind, parser.suite())) {
    batch.mistakes.emplace(index,
                           Mistake{{Cause::damaged, concat({parser.suite().name, " has no xy format; use hex"})}});
  } else {
    Group& group = group_for(batch, value->bytes.size(), {value->kind, value->encoding});
    std::ranges::copy(value->bytes, group.values[group.indexes.size()].begin());
    group.indexes.push_back(index);
    batch.names_curve |= value->suite != nullptr;
    batch.made_for_one_form |= value->made_for_one_form;
    const bool says_more = value->format == KeyFormat::ssh ||
                           (value->stated && value->stated->secret && value->format != KeyFormat::secret_line);
    if (says_more) batch.claims.emplace(index, std::move(*value));
  }
}

}  // namespace

void parse_batch(const Parser& parser, Values& batch) {
  for (Group& group : batch.groups) group.indexes.clear();
  batch.mistakes.clear();
  batch.claims.clear();
  batch.names_curve = batch.made_for_one_form = false;
  for (uint32_t index = 0; index < batch.records.size() && !batch.fault;) {
    const uint32_t first = std::exchange(index, parse_run(parser, batch, index));
    if (index == first) parse_one(parser, batch, index++);
  }
  std::erase_if(batch.groups, [](const Group& group) { return group.indexes.empty(); });
  for (Group& group : batch.groups) group.values.resize(group.indexes.size());
}

}  // namespace ellig::cli
