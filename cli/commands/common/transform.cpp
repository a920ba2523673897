#include "commands/common/transform.hpp"

namespace ellig::cli {

Format output_format(const Session& session, Kind kind) {
  const Format format = session.format(option::to, kind).value_or(Format::hex);
  if (is_binary(format) && session.has(option::keep_going)) {
    throw InputError("--keep-going needs text output, where a - can stand for a record that fails");
  }
  if ((is_binary(format) || format == Format::pem) && session.has(option::with_filename)) {
    throw InputError(concat({"-H needs one line for each record, which ", name(format), " does not give"}));
  }
  return format;
}

Encoding output_encoding(const Session& session, Format format, Kind kind, const Curve& curve) {
  require_format(format, kind, curve);
  const Encoding asked = session.encoding(*curve.suite);
  const std::optional<KeyFormat> file = key_format(format);
  const Encoding held = file                   ? *public_encoding(*file, *curve.suite)
                        : format == Format::xy ? Encoding::coordinates
                                               : asked;
  if (asked != Encoding::standard && asked != held) {
    throw InputError(
        concat({"the ", name(format), " format has its own form of key; use hex, base64 or raw for another"}));
  }
  return held;
}

Exit transform_values(const Session& session, Expected expected, const Curve& curve, const Notation& notation,
                      const std::function<Method(const Curve& settled)>& method_for) {
  expected.offers_keep_going = !session.has(option::keep_going) && !is_binary(notation.format);
  const Guards guards{notation.kind == Kind::shared_secret ? Access::secret : Access::ordinary};
  return for_each_output(session, guards, [&](const auto& operands, Destination& output, unsigned jobs) {
    if (is_binary(notation.format)) output.refuse_terminal();
    Writer writer = make_writer(session, output);
    ValueReader reader(session, operands, expected, curve, [&](const Parser& parser, Values& batch) {
      Page page{.faults = parse_and_check(parser, batch)};
      writer.print(batch, {}, page);
      writer.write(page);
    });
    // If every record has failed, the curve is only a guess, and what it lacks is beside the point.
    if (writer.worst != Exit::ok && reader.records.peek().empty()) return writer.worst;

    const Suite& suite = reader.parser.suite();
    const Method method = method_for(reader.parser.curve);
    Notation settled = notation;
    settled.suite = method.result_suite != nullptr ? method.result_suite : &suite;
    const auto results_of = [&](Values& batch) {
      return method.compute ? method.compute(reader.parser, batch) : compute(reader.parser, batch, method.operation);
    };
    using Turn = std::pair<Values, Page>;
    run_pipeline<Turn>(
        threads_for(suite, jobs), [&](Turn& turn) { return reader.read(turn.first); },
        [&](Turn& turn) { writer.print(turn.first, results_of(turn.first), settled, turn.second); },
        [&](const Turn& turn) {
          if (method.observer) method.observer(turn.first);
          writer.write(turn.second);
        });
    return writer.worst;
  });
}

Exit transform_messages(const Session& session, const Notation& notation, const DigestMaker& make_digest,
                        const std::function<RecordList(Engine& engine, Messages messages)>& operation) {
  return for_each_output(session, {}, [&](const auto& /*operands*/, Destination& output, unsigned jobs) {
    if (is_binary(notation.format)) output.refuse_terminal();
    Writer writer = make_writer(session, output);
    RecordReader reader = message_reader(session, make_digest);
    const auto results_of = [&](MessageBatch& batch) -> Results {
      if (batch.fault) return {RecordList(0, 1), {{0, *batch.fault}}};
      return {operation(engine_for(*notation.suite), batch.messages())};
    };
    using Turn = std::pair<MessageBatch, Page>;
    run_pipeline<Turn>(
        threads_for(*notation.suite, jobs), [&](Turn& turn) { return reader.read(turn.first); },
        [&](Turn& turn) { writer.print(turn.first, results_of(turn.first), notation, turn.second); },
        [&](const Turn& turn) { writer.write(turn.second); });
    return writer.worst;
  });
}

}  // namespace ellig::cli
