#include <algorithm>
#include <string>
#include <vector>

#include "fuzz/invariants.hpp"
#include "records/misfit.hpp"
#include "records/operands.hpp"

namespace ellig::fuzz {
namespace {

using namespace cli;
using Style = Framing::Style;
using Lines = std::vector<std::pair<uint64_t, std::string>>;

const std::array<Expected, 8> expectations{{
    {Kind::secret_key},
    {Kind::public_key},
    {Kind::public_key, 32, Format::xy},
    {Kind::public_key, 32, Format::ssh},
    {Kind::hidden_key, 0},
    {Kind::hidden_key, 64, Format::raw},
    {Kind::signature, 48, Format::base64},
    {Kind::hidden_signature, 96, Format::hex},
}};

// Takes at most `most` records at a time. An error ends the list with line 0.
Lines read_all(std::string_view data, const Framing& framing, size_t batch_size, size_t most) {
  RecordReader reader(just(Input::from_memory("data", bytes_of(data))), framing, batch_size);
  RecordBatch batch;
  Lines lines;
  try {
    while (const size_t count = std::min(reader.peek().size(), most)) {
      reader.take(count, batch);
      for (const Record& record : batch.records) lines.emplace_back(record.line, record.text);
    }
  } catch (const InputError&) {
    return {{0, ""}};
  }
  return lines;
}

void check_value(std::string_view record, const Expected& expected) {
  try {
    const Value value = parse_value(record, expected, []() -> SecretText { throw InputError("locked"); });
    require(value.is_coordinates ? value.size == sizeof(Coordinates) : expected.allows(value.size),
            "a value has the size expected");
  } catch (const InputError& error) {
    require(printable(error.what()) == error.what(), "an error passes on no control character");
  }
}

void check_framing(std::string_view data, const Framing& framing) {
  const Lines whole = read_all(data, framing, 4096, 4096);
  // Whether prose is ignored depends on how soon a PEM block comes into sight.
  if (framing.style != Style::text || data.find('-') == std::string_view::npos) {
    require(read_all(data, framing, 1, 1) == whole, "records do not depend on how the input is cut");
  }
  require(read_all(data, framing, 4096, 2) == whole || framing.style == Style::text, "or on how many are taken");
  if (framing.style != Style::text) return;
  for (size_t i = 0; i < std::min<size_t>(whole.size(), 3); ++i) {
    check_value(whole[i].second, expectations.at((data.size() / 4 + i) % expectations.size()));
  }
}

void check_lines_are_exact(std::string_view data) {
  std::string_view rest = data;
  for (const auto& [number, line] : read_all(data, {.style = Style::lines}, 3, 3)) {
    require(rest.starts_with(line), "a message is its line, exactly");
    rest.remove_prefix(line.size());
    require(rest.empty() || rest.starts_with('\n') || rest.starts_with("\r\n"), "only LF and CRLF end a line");
    rest.remove_prefix(std::min<size_t>(rest.size(), rest.starts_with('\r') ? 2 : 1));
  }
  require(rest.empty(), "no line is lost");
}

}  // namespace

void check_records(std::string_view data) {
  const auto is_key = [](std::string_view line) { return line.size() >= 32 && is_value(line, {Kind::public_key}); };
  check_framing(data, {.style = Style::text, .is_key = is_key});
  // The input's size picks among the rest, and among the expectations, since doing all would be slow.
  switch (data.size() % 4) {
    case 0: check_framing(data, {.style = Style::pem, .is_key = is_key}); break;
    case 1: check_framing(data, {.style = Style::der}); break;
    case 2: check_framing(data, {.style = Style::raw, .raw = {.size = 32, .offset = 3, .stride = 37}}); break;
    default: check_lines_are_exact(data);
  }
  resembles_value(data);

  const std::string shown = printable(data);
  require(printable(shown) == shown && !looks_binary(shown), "escaped text needs no more escaping");
  require(std::ranges::none_of(bytes_of(shown), [](uint8_t byte) { return byte < 0x20; }), "no control is left");
}

}  // namespace ellig::fuzz
