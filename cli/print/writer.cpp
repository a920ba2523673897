#include "print/writer.hpp"

#include <algorithm>

namespace ellig::cli {
namespace {

std::string decimal(ByteView little_endian) {
  Bytes32 number{};
  std::ranges::copy(little_endian, number.begin());
  return text::to_decimal_vartime(number);
}

// The usual case, in a loop of its own.
void print_hex_lines(const RecordList& values, TextBuffer& out) {
  const size_t digits = text::hex_size(values.record_size());
  char* line = out.extend(values.count() * (digits + 1)).data();
  for (size_t index = 0; index < values.count(); ++index, line += digits + 1) {
    text::to_hex(values[index], {line, digits});
    line[digits] = '\n';
  }
}

}  // namespace

void Notation::print(const RecordList& values, size_t index, TextBuffer& out) const {
  const ByteView value = values[index];
  switch (format) {
    case Format::hex: return text::to_hex(value, out.extend(text::hex_size(value.size())));
    case Format::base64:
    case Format::wg: return text::to_base64(value, out.extend(text::base64_size(value.size())));
    case Format::raw: return out.append(text_of(value));
    case Format::xy:
      return out.append(decimal(value.first(sizeof(Bytes32))) + " " + decimal(value.last(sizeof(Bytes32))));
    default: break;
  }
  if (kind == Kind::signature) return out.append(text_of(signature_to_der(value)));
  const Key key{.suite = suite, .public_key = {value.begin(), value.end()}, .encoding = values.encoding()};
  out.append(text_of(write_key(key_format(format).value(), key)));
}

void Writer::prepare(const Results& results, const Notation& notation, std::string_view source,
                     TextBuffer& text) const {
  text.clear();
  const size_t count = results.values.count();
  if (notation.format == Format::hex && !with_filename_ && results.faults.empty())
    return print_hex_lines(results.values, text);
  const auto print = [&](size_t index) { notation.print(results.values, index, text); };
  if (!is_binary(notation.format)) return prepare(count, results.faults, print, source, text);
  const size_t good = results.faults.empty() ? count : results.faults.begin()->first;
  if (notation.format == Format::raw)
    return text.append(text_of(results.values.bytes().first(good * results.values.record_size())));
  for (size_t index = 0; index < good; ++index) print(index);
}

void Writer::prepare(size_t count, const Faults& faults, const std::function<void(size_t index)>& print_line,
                     std::string_view source, TextBuffer& text) const {
  const std::string end = with_filename_ ? "\t" + printable(source == standard_input_name ? "-" : source) + "\n" : "\n";
  text.clear();
  auto fault = faults.begin();
  for (size_t index = 0; index < count; ++index) {
    if (fault == faults.end() || fault->first != index) {
      print_line(index);
    } else if (keep_going_) {
      text.append('-');
      ++fault;
    } else {
      return;
    }
    text.append(end);
  }
}

void Writer::write(const TextBuffer& text, const Faults& faults) {
  output_.write(text.view());
  for (const auto& [index, fault] : faults) {
    if (!keep_going_) throw Stop(fault);
    report(fault.message);
    worst_ = std::max(worst_, fault.exit);
  }
}

}  // namespace ellig::cli
