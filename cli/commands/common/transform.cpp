#include "commands/common/transform.hpp"

#include "run/pipeline.hpp"

namespace ellig::cli {
namespace {

template <class Batch>
struct Work {
  Engine engine;
  Batch batch = {};
  Faults faults = {};
  TextBuffer text = {};
};

Exit transform_operands(const Session& session, const Transform& transform, const std::vector<std::string>& operands,
                        Destination& output, unsigned jobs) {
  if (is_binary(transform.format)) output.refuse_terminal();
  Writer writer = make_writer(session, output);
  Expected expected = transform.input;
  expected.offers_keep_going = !session.has(option::keep_going) && !is_binary(transform.format);
  Source source =
      open_source(session, operands, expected, transform.curve, [&](const RecordBatch& batch, const Faults& faults) {
        TextBuffer text;
        writer.prepare(batch.records.size(), faults, {}, batch.source, text);
        writer.write(text, faults);
      });
  const Parser& parser = source.parser;
  const Plan plan = transform.plan(parser.curve);
  const Notation notation{transform.format, transform.result,
                          plan.result_suite != nullptr ? plan.result_suite : &parser.suite()};

  using State = Work<Values>;
  const auto compute_batch = [&](State& work) {
    parse_batch(parser, work.batch);
    Results results = compute(parser, work.batch, work.engine, plan.operation);
    writer.prepare(results, notation, work.batch.source, work.text);
    work.faults = std::move(results.faults);
  };
  const auto write = [&](State& work) {
    if (plan.observer) plan.observer(work.engine, work.batch);
    writer.write(work.text, work.faults);
  };
  run_pipeline<State>(threads_for(parser.suite(), jobs),
                      {[&] { return State{session.engine(parser.suite())}; },
                       [&](State& work) { return source.records.read(work.batch); }, compute_batch, write});
  return writer.worst();
}

}  // namespace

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

Writer make_writer(const Session& session, Destination& output) {
  return {output, session.has(option::with_filename), session.has(option::keep_going)};
}

Exit transform_values(const Session& session, const Transform& transform) {
  const Guards guards{transform.result == Kind::shared_secret ? Access::owner_only : Access::ordinary};
  return for_each_output(session, guards, session.jobs(),
                         [&](const auto& operands, Destination& output, unsigned jobs) {
                           return transform_operands(session, transform, operands, output, jobs);
                         });
}

Exit transform_messages(const Session& session, const Notation& notation, const DigestMaker& make_digest,
                        const MessageOperation& operation) {
  return for_each_output(
      session, {}, session.jobs(), [&](const auto& /*operands*/, Destination& output, unsigned jobs) {
        if (is_binary(notation.format)) output.refuse_terminal();
        Writer writer = make_writer(session, output);
        MessageReader reader(session, make_digest);
        using State = Work<MessageBatch>;
        const auto compute_batch = [&](State& work) {
          const std::optional<Fault>& fault = work.batch.fault;
          work.faults = fault ? Faults{{0, *fault}} : Faults{};
          const Results results{fault ? RecordList(0, 1) : operation(work.engine, work.batch.messages()), work.faults};
          writer.prepare(results, notation, work.batch.source, work.text);
        };
        run_pipeline<State>(threads_for(*notation.suite, jobs),
                            {[&] { return State{session.engine(*notation.suite)}; },
                             [&](State& work) { return reader.take(reader.peek(), work.batch); }, compute_batch,
                             [&](State& work) { writer.write(work.text, work.faults); }});
        return writer.worst();
      });
}

}  // namespace ellig::cli
