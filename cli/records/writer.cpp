#include "records/writer.hpp"

#include <algorithm>

namespace ellig::cli {
namespace {

void spell_coordinates(ByteView value, TextBuffer& out) {
  const Coordinates& point = view_as<Coordinates>(value)[0];
  out.append(concat({text::to_decimal_vartime(point.x), " ", text::to_decimal_vartime(point.y)}));
}

void spell_key(KeyFormat format, Curve curve, ByteView value, TextBuffer& out) {
  out.append(text_of(write_key(format, {.curve = curve, .is_secret = false, .bytes = view_as<Bytes32>(value)[0]})));
}

// The usual case, in a loop of its own.
void spell_hex_lines(const Results& results, TextBuffer& out) {
  const size_t digits = text::hex_size(results.size());
  char* line = out.extend(results.count() * (digits + 1)).data();
  for (size_t index = 0; index < results.count(); ++index, line += digits + 1) {
    text::to_hex(results[index], {line, digits});
    line[digits] = '\n';
  }
}

Format checked(const Session& session, Format format) {
  if (is_binary(format) && session.has(option::keep_going)) {
    throw InputError("--keep-going needs text output, where a - can stand for a record that fails");
  }
  if ((is_binary(format) || format == Format::pem) && session.has(option::with_filename)) {
    throw InputError(concat({"-H needs one line for each record, which ", name(format), " does not give"}));
  }
  return format;
}

}  // namespace

void spell(Format format, Curve curve, ByteView value, TextBuffer& out) {
  switch (format) {
    case Format::hex: return text::to_hex(value, out.extend(text::hex_size(value.size())));
    case Format::base64:
    case Format::wg: return text::to_base64(value, out.extend(text::base64_size(value.size())));
    case Format::raw: return out.append(text_of(value));
    case Format::xy: return spell_coordinates(value, out);
    case Format::verdict: return out.append(view_as<Status>(value)[0] == Status::ok ? "ok" : "bad");
    default: return spell_key(key_format(format).value(), curve, value, out);
  }
}

Format output_format(const Session& session, Kind kind) {
  return chosen_format(session, option::to, kind).value_or(Format::hex);
}

Writer::Writer(const Session& session, Format format, Access access)
    : format_(checked(session, format)),
      with_filename_(session.has(option::with_filename)),
      keep_going_(session.has(option::keep_going)),
      silent_(format == Format::verdict && session.has(option::quiet)),
      output_(session.open_output(access)) {
  if (is_binary(format)) output_.refuse_terminal();
}

void Writer::prepare(const Results& results, Curve curve, std::string_view source, TextBuffer& text) const {
  const std::string column = with_filename_ ? "\t" + printable(source == standard_input_name ? "-" : source) : "";
  text.clear();
  if (format_ == Format::hex && !with_filename_ && results.faults.empty()) return spell_hex_lines(results, text);
  auto fault = results.faults.begin();
  for (size_t index = 0; index < results.count() && !silent_; ++index) {
    if (fault == results.faults.end() || fault->first != index) {
      spell(format_, curve, results[index], text);
    } else if (keep_going_) {
      text.append('-');
      ++fault;
    } else {
      return;
    }
    if (with_filename_) text.append(column);
    if (!is_binary(format_)) text.append('\n');
  }
}

void Writer::write(const Results& results, const TextBuffer& text) {
  output_.write(text.view());
  for (const auto& [index, fault] : results.faults) {
    report(fault.message);
    worst_ = std::max(worst_, fault.exit);
    if (!keep_going_) throw Stop(worst_);
  }
}

Exit Writer::finish() {
  output_.commit();
  return worst_;
}

}  // namespace ellig::cli
