#include "records/transform.hpp"

namespace ellig::cli {
namespace {

class ValueWorker : public LineWorker {
 public:
  struct Task {
    ValueReader& reader;
    size_t result_size;
    const Operation& operation;
    const Observer& observer;
  };

  ValueWorker(const Session& session, Writer& writer, const Task& task) : LineWorker(session, writer), task_(task) {}

  Intake read() override { return task_.reader.read(values_); }

  void compute() override {
    results_.compute(task_.reader, values_, engine_, task_.result_size, task_.operation);
    prepare(values_.source);
  }

  void write() override {
    if (task_.observer) task_.observer(engine_, values_);
    LineWorker::write();
  }

 private:
  Task task_;
  Values values_;
};

class MessageWorker : public LineWorker {
 public:
  struct Task {
    MessageReader& reader;
    size_t result_size;
    const MessageOperation& operation;
  };

  MessageWorker(const Session& session, Writer& writer, const Task& task) : LineWorker(session, writer), task_(task) {}

  Intake read() override { return task_.reader.take(task_.reader.peek(), batch_); }

  void compute() override {
    results_.reset(batch_.items.size(), task_.result_size);
    if (batch_.fault) {
      results_.faults.emplace(0, *batch_.fault);
    } else {
      task_.operation(engine_, batch_.messages(), results_.bytes());
    }
    prepare(batch_.source);
  }

 private:
  Task task_;
  MessageBatch batch_;
};

template <class SomeWorker>
Exit run_workers(const Session& session, Writer& writer, const typename SomeWorker::Task& task) {
  require_format_on(writer.format(), session.curve());
  run_pipeline(session.jobs(), [&] { return std::make_unique<SomeWorker>(session, writer, task); });
  return writer.finish();
}

}  // namespace

void LineWorker::prepare(std::string_view source) {
  if (writer_.format() == Format::xy && results_.size() == sizeof(Bytes32)) expand_to_coordinates();
  writer_.prepare(results_, engine_.curve(), source, text_);
}

// The points are the engine's own, so only the slots of records that have already failed can be refused.
void LineWorker::expand_to_coordinates() {
  const std::span<const Bytes32> slots = view_as<Bytes32>(results_.bytes());
  const SecretVector<Bytes32> points(slots.begin(), slots.end());
  std::vector<Status> statuses(points.size());
  Faults faults = std::move(results_.faults);
  results_.reset(points.size(), sizeof(Coordinates));
  results_.faults = std::move(faults);
  engine_.to_coordinates(points, writable_as<Coordinates>(results_.bytes()), statuses);
}

Exit transform_values(const Session& session, ValueReader& reader, Writer& writer, size_t result_size,
                      const Operation& operation, const Observer& observer) {
  return run_workers<ValueWorker>(session, writer, {reader, result_size, operation, observer});
}

Exit transform_messages(const Session& session, MessageReader& reader, Writer& writer, size_t result_size,
                        const MessageOperation& operation) {
  return run_workers<MessageWorker>(session, writer, {reader, result_size, operation});
}

}  // namespace ellig::cli
