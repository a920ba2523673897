#include "print/writer.hpp"

#include <algorithm>

namespace ellig::cli {
namespace {

std::string decimal(ByteView little_endian) {
  Bytes32 number{};
  std::ranges::copy(little_endian, number.begin());
  return text::to_decimal_vartime(number);
}

void print_digits(Format format, ByteView value, Buffer& out) {
  format == Format::hex ? text::to_hex(value, out.extend(text::hex_size(value.size())))
                        : text::to_base64(value, out.extend(text::base64_size(value.size())));
}

// The usual case, in a loop of its own.
void print_hex_lines(const RecordList& values, Buffer& out) {
  const size_t digits = text::hex_size(values.record_size());
  char* line = out.extend(values.count() * (digits + 1)).data();
  for (size_t index = 0; index < values.count(); ++index, line += digits + 1) {
    text::to_hex(values[index], {line, digits});
    line[digits] = '\n';
  }
}

}  // namespace

void Notation::print(const RecordList& values, size_t index, Buffer& out) const {
  ByteView value = values[index];
  if (follows_ciphertext) {
    print_digits(format, value.first(value.size() - suite->kem->shared_size), out);
    out.append("\t");
    value = value.last(suite->kem->shared_size);
  }
  switch (format) {
    case Format::hex:
    case Format::base64:
    case Format::wg: return print_digits(format, value, out);
    case Format::raw: return out.append(text_of(value));
    case Format::xy:
      return out.append(decimal(value.first(sizeof(Bytes32))) + " " + decimal(value.last(sizeof(Bytes32))));
    default: break;
  }
  if (kind == Kind::signature) return out.append(text_of(signature_to_der(value)));
  const Key key{.suite = suite, .public_key = {value.begin(), value.end()}, .encoding = values.encoding()};
  out.append(text_of(write_key(key_format(format).value(), key)));
}

void Writer::print(const RecordBatch& batch, Results results, const Notation& notation, Page& page) const {
  page.text.truncate(0);
  page.faults = std::move(results.faults);
  const RecordList& values = results.values;
  if (notation.format == Format::hex && !notation.follows_ciphertext && !with_filename && page.faults.empty())
    return print_hex_lines(values, page.text);
  const auto print_one = [&](size_t index) { notation.print(values, index, page.text); };
  if (!is_binary(notation.format)) return print(batch, print_one, page);
  const size_t good = page.faults.empty() ? values.count() : page.faults.begin()->first;
  if (notation.format == Format::raw)
    return page.text.append(text_of(values.bytes().first(good * values.record_size())));
  for (size_t index = 0; index < good; ++index) print_one(index);
}

void Writer::print(const RecordBatch& batch, const std::function<void(size_t index)>& print_line, Page& page) const {
  const std::string end =
      with_filename ? "\t" + printable(batch.source == standard_input_name ? "-" : batch.source) + "\n" : "\n";
  page.text.truncate(0);
  for (size_t index = 0; index < batch.records.size(); ++index) {
    const bool has_failed = page.faults.contains(index);
    if (has_failed && !keeps_going) return;
    has_failed ? page.text.append("-") : print_line(index);
    page.text.append(end);
  }
}

void Writer::write(const Page& page) {
  output.write(page.text.view());
  for (const auto& [index, fault] : page.faults) {
    if (!keeps_going) throw Stop(fault);
    report(fault.message);
    worst = std::max(worst, fault.exit);
  }
}

}  // namespace ellig::cli
