#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "fuzz/invariants.hpp"
#include "parse/batch.hpp"

namespace ellig::fuzz {
namespace {

using namespace cli;
using Lines = std::vector<std::pair<uint64_t, std::string>>;

const std::array<Expected, 9> expectations{{
    {Kind::secret_key},
    {Kind::public_key},
    {Kind::public_key, &formats::xy},
    {Kind::public_key, &formats::pem},
    {Kind::point},
    {Kind::hidden_key},
    {Kind::hidden_key, &formats::raw},
    {Kind::signature},
    {Kind::hidden_signature, &formats::hex},
}};

RecordReader reader_of(std::string_view data, const Syntax& syntax, size_t batch_size) {
  return {{"data"}, [data](const std::string& /*name*/) { return Source::of_argument(data); }, syntax, batch_size};
}

// Takes at most `most` records at a time. A fault is a record on line 0.
Lines read_all(std::string_view data, const Syntax& syntax, size_t batch_size, size_t most) {
  RecordReader reader = reader_of(data, syntax, batch_size);
  Lines lines;
  for (RecordBatch batch; reader.take(std::min(reader.peek().size(), most), batch) != Load::none;) {
    for (const Record& record : batch.records) lines.emplace_back(!batch.faults.empty() ? 0 : record.line, record.text);
  }
  return lines;
}

// As if the data came in pieces of random sizes, up to `longest`, and were split after each.
Lines split_in_pieces(std::string_view data, Syntax syntax, size_t longest) {
  std::minstd_rand random(static_cast<uint32_t>(std::hash<std::string_view>{}(data)));
  std::optional<Style> style;
  Cursor cursor{.skip = syntax.offset};
  std::vector<Record> records;
  for (size_t seen = 0; seen <= data.size();) {
    seen += longest == SIZE_MAX ? data.size() + 1 : 1 + random() % longest;
    const bool ended = seen > data.size();
    if (!style) style = recognise_style(syntax, data.substr(0, seen), ended);
    if (!style) continue;
    syntax.style = *style;
    cursor = find_records({&syntax, data.substr(0, seen), ended, cursor}, SIZE_MAX, records);
  }
  Lines lines;
  for (const Record& record : records) lines.emplace_back(record.line, record.text);
  return lines;
}

void check_splitting(std::string_view data, const Syntax& syntax) {
  const Lines whole = split_in_pieces(data, syntax, SIZE_MAX);
  for (const size_t longest : {4U, 100U}) {
    require(split_in_pieces(data, syntax, longest) == whole, "records do not depend on how the input is cut");
  }
  const Lines read = read_all(data, syntax, 4096, 4096);
  require(read == whole || !byte_order_mark(data).empty(), "the reader gives what the splitter finds");
  require(read_all(data, syntax, 1, 1) == read, "whatever the size of a batch");
  require(read_all(data, syntax, 4096, 2) == read, "and however many are taken");
}

void check_values(std::string_view data, const Parser& parser) {
  Values batch;
  RecordReader reader = reader_of(data, parser.expected.syntax(parser.suite()), 4);
  reader.read(batch);
  batch.parse_all(parser);
  size_t count = batch.faults.size();
  for (const Group& group : batch.groups) {
    for (size_t i = 0; i < group.indexes.size(); ++i, ++count) {
      const Value value = parser.parse(batch.records[group.indexes[i]]);
      require(std::ranges::equal(value.bytes, group.values[i]), "the fast path reads what the general one does");
      require(value.encoding == Encoding::coordinates || value.stated.suite != nullptr ||
                  parser.expected.shape_of(value.bytes.size(), parser.suite()) == Shape{value.kind, value.encoding},
              "a value has a size that is expected");
    }
  }
  require(count == batch.records.size(), "every record gives a value or a fault");
  for (const auto& [index, fault] : batch.faults) {
    require(printable(fault.message) == fault.message, "a fault passes on no control character");
  }
}

void check_lines_are_exact(std::string_view data) {
  std::string_view rest = data;
  for (const auto& [number, line] : read_all(data, {Style::lines}, 3, 3)) {
    require(rest.starts_with(line), "a message is its line, exactly");
    rest.remove_prefix(line.size());
    require(rest.empty() || rest.starts_with('\n') || rest.starts_with("\r\n"), "only LF and CRLF end a line");
    rest.remove_prefix(std::min<size_t>(rest.size(), rest.starts_with('\r') ? 2 : 1));
  }
  require(rest.empty(), "no line is lost");
}

}  // namespace

void check_records(std::string_view data) {
  // The input's size picks among the choices, since doing all would be slow.
  const size_t choice = data.size();
  const Expected& expected = expectations.at(choice % expectations.size());
  const Suite& suite = all_suites()[choice / expectations.size() % all_suites().size()];
  if (is_signature(expected.kind) && !suite.signature) return;
  check_splitting(data,
                  {.content = Content::public_keys, .whole_chains = choice % 2 == 0, .keeps_going = choice % 4 < 2});
  check_splitting(data, expected.syntax(suite));
  check_values(data, {expected, {&suite}});
  switch (choice % 4) {
    case 0: check_splitting(data, {Style::der}); break;
    case 1: check_splitting(data, {.style = Style::raw, .size = 32, .offset = 3, .stride = 37}); break;
    default: check_lines_are_exact(data);
  }

  const std::string shown = printable(data);
  require(printable(shown) == shown && !looks_binary(shown), "escaped text needs no more escaping");
  require(std::ranges::none_of(bytes_of(shown), [](uint8_t byte) { return byte < 0x20; }), "no control is left");
}

}  // namespace ellig::fuzz
