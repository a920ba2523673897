#include "print/writer.hpp"

namespace ellig::cli {
namespace {

void print_digits(const Format* format, ByteView value, Buffer& out) {
  format == &formats::hex ? text::to_hex(value, out.extend(text::hex_size(value.size())))
                          : text::to_base64(value, out.extend(text::base64_size(value.size())));
}

// The usual case, in a fast loop of its own.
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
  if (format == &formats::raw) return out.append(text_of(value));
  if (format == &formats::xy) {
    const auto decimal = [&](size_t at) {
      return text::to_decimal_vartime(secret32(value.subspan(at, sizeof(Bytes32))));
    };
    return out.append(decimal(0) + " " + decimal(sizeof(Bytes32)));
  }
  if (format->write == nullptr || format == &formats::wireguard) return print_digits(format, value, out);
  if (kind == Kind::signature) return out.append(text_of(signature_to_der(value)));
  out.append(text_of(format->write({.suite = suite, .public_key = {value.begin(), value.end()}}, "")));
}

void Writer::print(const RecordBatch& batch, const RecordList& results, const Notation& notation, Buffer& text) const {
  text.truncate(0);
  if (notation.format == &formats::hex && !notation.follows_ciphertext && !with_filename && batch.faults.empty())
    return print_hex_lines(results, text);
  const auto print_one = [&](size_t index) { notation.print(results, index, text); };
  if (!notation.format->is_binary) return print(batch, print_one, text);
  const size_t good = batch.faults.empty() ? results.count() : batch.faults.begin()->first;
  if (notation.format == &formats::raw)
    return text.append(text_of(results.bytes().first(good * results.record_size())));
  for (size_t index = 0; index < good; ++index) print_one(index);
}

void Writer::print(const RecordBatch& batch, const std::function<void(size_t index)>& print_line, Buffer& text) const {
  const std::string end =
      with_filename ? "\t" + printable(batch.source == standard_input_name ? "-" : batch.source) + "\n" : "\n";
  text.truncate(0);
  for (size_t index = 0; index < batch.records.size(); ++index) {
    const bool has_failed = batch.faults.contains(index);
    if (has_failed && !keeps_going) return;
    has_failed ? text.append("-") : print_line(index);
    text.append(end);
  }
}

void Writer::write(const RecordBatch& batch, const Buffer& text) {
  output.write(text.view());
  for (const auto& [index, fault] : batch.faults) {
    if (!keeps_going) throw Stop(fault);
    report(fault.message);
    worst = std::max(worst, fault.exit);
  }
}

}  // namespace ellig::cli
