#include "commands/common/transform.hpp"

namespace ellig::cli {

const Format* output_format(const Session& session, Kind kind) {
  const Format* format = session.has(option::to) ? session.format(option::to, kind) : &formats::hex;
  if (format->is_binary && session.has(option::keep_going))
    throw InputError("--keep-going needs text output, where a - can stand for a record that fails");
  if ((format->is_binary || format == &formats::pem) && session.has(option::with_filename))
    throw InputError(concat({"-H needs one line for each record, which ", format->name, " does not give"}));
  return format;
}

Encoding output_encoding(const Session& session, const Format* format, Kind kind, const Curve& curve) {
  require_format(*format, kind, curve);
  const Encoding asked = session.encoding(*curve.suite);
  if (format->holds == Format::Holds::any_value) return asked;
  const Encoding held = format == &formats::xy ? Encoding::coordinates : *format->encoding(*curve.suite);
  if (asked == Encoding::standard || asked == held) return held;
  throw InputError(
      concat({"the ", format->name, " format has its own form of key; use hex, base64 or raw for another"}));
}

Exit transform_values(const Session& session, const Expected& expected, const Curve& curve, const Notation& notation,
                      const std::function<Method(const Curve& settled)>& method_for) {
  const Guards guards{notation.kind == Kind::shared_secret ? Access::secret : Access::ordinary};
  return for_each_output(session, guards, [&](const auto& operands, Destination& output, unsigned jobs) {
    if (notation.format->is_binary) output.refuse_terminal();
    Writer writer = make_writer(session, output);
    ValueReader reader(session, operands, expected, curve, [&](const Values& failed) {
      Buffer text;
      writer.print(failed, {}, text);
      writer.write(failed, text);
    });
    // If every record has failed, the curve is only the default, and complaining about it would mislead.
    if (writer.worst != Exit::ok && reader.records.peek().empty()) return writer.worst;

    const Suite& suite = reader.parser.suite();
    const Method method = method_for(reader.parser.curve);
    Notation settled = notation;
    settled.suite = method.result_suite != nullptr ? method.result_suite : &suite;
    const auto results_of = [&](Values& batch) {
      return method.compute ? method.compute(reader.parser, batch) : compute(reader.parser, batch, method.operation);
    };
    using Turn = std::pair<Values, Buffer>;
    run_pipeline<Turn>(
        threads_for(suite, jobs), [&](Turn& turn) { return reader.read(turn.first); },
        [&](Turn& turn) { writer.print(turn.first, results_of(turn.first), settled, turn.second); },
        [&](const Turn& turn) {
          if (method.observer) method.observer(turn.first);
          writer.write(turn.first, turn.second);
        });
    return writer.worst;
  });
}

Exit transform_messages(const Session& session, const Notation& notation, const DigestMaker& make_digest,
                        const std::function<RecordList(Engine& engine, Messages messages)>& operation) {
  return for_each_output(session, {}, [&](const auto& /*operands*/, Destination& output, unsigned jobs) {
    if (notation.format->is_binary) output.refuse_terminal();
    Writer writer = make_writer(session, output);
    RecordReader reader = message_reader(session, make_digest);
    const auto results_of = [&](MessageBatch& batch) {
      return batch.faults.empty() ? operation(engine_for(*notation.suite), batch.messages()) : RecordList(0, 1);
    };
    using Turn = std::pair<MessageBatch, Buffer>;
    run_pipeline<Turn>(
        threads_for(*notation.suite, jobs), [&](Turn& turn) { return reader.read(turn.first); },
        [&](Turn& turn) { writer.print(turn.first, results_of(turn.first), notation, turn.second); },
        [&](const Turn& turn) { writer.write(turn.first, turn.second); });
    return writer.worst;
  });
}

}  // namespace ellig::cli
