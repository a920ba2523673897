#include "records/values.hpp"

#include <algorithm>
#include <cctype>
#include <cstring>

#include "records/operands.hpp"

namespace ellig::cli {
namespace {

Framing framing_for(const Expected& expected, const std::optional<RawLayout>& layout) {
  if (expected.format == Format::raw) {
    return {.style = Framing::Style::raw,
            .raw = layout.value_or(RawLayout{.size = expected.size, .stride = expected.size})};
  }
  if (!is_key(expected.kind)) return {};
  return {.style = expected.format == Format::pem ? Framing::Style::pem : Framing::Style::text,
          .is_key = [kind = expected.kind](std::string_view line) {
            return recognise_key(line) || is_value(line, {kind});
          }};
}

// Room for more values, each of which counts only once its index has been added.
std::span<uint8_t> free_slots(Group& group, size_t records) {
  if (group.storage.size() < records * group.size) group.storage.resize(records * group.size);
  return std::span(group.storage).subspan(group.count() * group.size);
}

// Without its padding, it might be hex.
bool from_padded_base64(std::string_view text, std::span<uint8_t> slot) {
  return text.ends_with('=') && text::from_base64(text, slot) == slot.size();
}

bool from_raw(std::string_view text, std::span<uint8_t> slot) {
  if (text.size() != slot.size()) return false;
  std::memcpy(slot.data(), text.data(), slot.size());
  return true;
}

Group& group_for(Values& values, size_t size) { return values.groups[size == 32 ? 0 : 1]; }

// Random bytes have a chance below 2⁻⁶⁰ of passing.
bool looks_like_digits(std::string_view record) {
  return record.size() >= 32 &&
         std::ranges::all_of(bytes_of(record), [](uint8_t c) { return std::isalnum(c) != 0 || c == '+' || c == '/'; });
}

}  // namespace

ValueReader::ValueReader(Session& session, const Expected& expected, std::vector<std::string> operands,
                         std::optional<RawLayout> layout)
    : ValueReader(session, expected, literals_and_files(std::move(operands), expected), layout) {}

ValueReader::ValueReader(Session& session, const Expected& expected, InputSequence inputs,
                         std::optional<RawLayout> layout)
    : session_(session),
      expected_(expected),
      records_(std::move(inputs), framing_for(expected, layout), session.batch_size()) {
  if (const auto curve = expected.format ? curve_of(*expected.format) : std::nullopt) {
    session.offer_curve(*curve, "--from");
  }
  look_ahead(session);
  if (expected.format) require_format_on(*expected.format, session.curve());
}

// A record that is wrong is passed over here, and reported in its turn.
void ValueReader::look_ahead(Session& session) {
  const std::span<const Record> records = records_.peek();
  if (expected_.format == Format::raw && !records.empty() && looks_like_digits(records[0].text)) {
    warn(concat({records_.source(), " looks like text; if it is, leave out --from raw"}));
  }
  if (session.curve_is_named()) return;
  for (const Record& record : records) {
    const auto value = try_value(record.text, expected_, session.passphrase());
    if (!value) continue;
    if (value->curve) session.offer_curve(*value->curve, records_.source());
    return;
  }
}

Intake ValueReader::read(Values& values) { return records_.take(records_.peek().size(), values); }

void ValueReader::take_first(Values& values) {
  if (records_.peek().empty()) {
    throw InputError(
        concat({records_.source(), ": expected ", describe(expected_.kind), ", but there is nothing here"}));
  }
  records_.take(1, values);
}

void ValueReader::parse(Values& values, Engine& engine, Faults& faults) const {
  values.groups[0].size = 32;
  values.groups[1].size = expected_.size > 32 ? expected_.size : 64;
  for (Group& group : values.groups) group.indexes.clear();
  values.from_key_file = false;
  for (uint32_t index = 0; index < values.records.size();) {
    const uint32_t first = std::exchange(index, parse_run(values, index));
    if (index != first) continue;
    try {
      parse_one(values, index, engine);
    } catch (const InputError& error) {
      faults.emplace(index, Fault{Exit::usage, values.locate(index, error.what())});
    }
    ++index;
  }
}

// Takes the spellings that come by the million straight into their group, as far as the records stay alike. Gives the
// index of the first that it leaves.
uint32_t ValueReader::parse_run(Values& values, uint32_t first) const {
  const std::string_view model = values.records[first].text;
  const Format format = expected_.format.value_or(model.ends_with('=') ? Format::base64 : Format::hex);
  const auto take = [&](size_t size, auto decode) {
    if (!expected_.allows(size) || expected_.kind == Kind::secret_key) return first;
    Group& group = group_for(values, size);
    uint8_t* slot = free_slots(group, values.records.size()).data();
    uint32_t index = first;
    for (; index < values.records.size() && decode(values.records[index].text, std::span(slot, size)); ++index) {
      group.indexes.push_back(index);
      slot += size;
    }
    return index;
  };
  switch (format) {
    case Format::hex: return take(model.size() / 2, [](auto text, auto slot) { return text::from_hex(text, slot); });
    case Format::base64:
      return take(model.size() * 3 / 4 / 16 * 16, from_padded_base64);  // every size is a multiple of 16
    case Format::raw: return take(model.size(), from_raw);
    default: return first;
  }
}

void ValueReader::parse_one(Values& values, uint32_t index, Engine& engine) const {
  const std::string_view text = values.records[index].text;
  Value value = parse_value(text, expected_, session_.passphrase());
  if (value.curve && value.curve != engine.curve()) session_.require_curve(*value.curve);
  values.from_key_file |= value.curve.has_value();
  if (value.is_coordinates) require_format_on(Format::xy, engine.curve());
  if (value.is_coordinates && expected_.kind == Kind::public_key) {
    Coordinates point{};
    std::memcpy(&point, value.storage.data(), sizeof point);
    Status status{};
    engine.from_coordinates({&point, 1}, as_writable_records<32>(value.storage).first(1), {&status, 1});
    if (status != Status::ok) throw InputError(complain_of(expected_.kind, engine.curve(), status));
    value.size = 32;
  }
  Group& group = group_for(values, value.size);
  std::ranges::copy(value.bytes(), free_slots(group, values.records.size()).begin());
  group.indexes.push_back(index);
}

Fault ValueReader::fault_for(const Values& values, size_t index, Status status) const {
  const bool is_hidden = expected_.kind == Kind::hidden_key;
  const std::string cause = complain_of(is_hidden ? Kind::public_key : expected_.kind, session_.curve(), status);
  if (status == Status::no_bare_encoding) return {Exit::no, values.locate(index, cause)};
  return {Exit::usage,
          values.locate(index, with_remedy(is_hidden ? "once decoded, " + cause : cause, expected_.remedy))};
}

Expected expect_hidden_keys(const Session& session) {
  Expected expected{
      .kind = Kind::hidden_key, .size = 0, .format = chosen_format(session, option::from, Kind::hidden_key)};
  if (const auto size = session.text(option::size)) {
    if (size != "32" && size != "64") throw InputError("--size must be 32 or 64");
    expected.size = size == "32" ? 32 : 64;
  } else if (expected.format == Format::raw) {
    if (session.curve() != Curve::gls254) {
      throw InputError("raw hidden keys need --size: 32 if keygen made them, or 64 if encode did");
    }
    expected.size = 64;
  }
  return expected;
}

Expected expect_peer_keys(const Session& session) {
  if (session.has(option::hidden_key)) return {.kind = Kind::hidden_key, .size = 0};
  return {.kind = Kind::public_key, .remedy = "if it is a hidden key, give --hidden-key"};
}

}  // namespace ellig::cli
