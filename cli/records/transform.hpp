// The shape of most commands: a batch of records in, the engine, and a line out for each.
#pragma once

#include <functional>

#include "records/messages.hpp"
#include "records/writer.hpp"

namespace ellig::cli {

// Holds what every such worker needs, and does the writing.
class LineWorker : public Worker {
 public:
  LineWorker(const Session& session, Writer& writer) : engine_(session.engine()), writer_(writer) {}

  void write() override { writer_.write(results_, text_); }

 protected:
  // Ends the compute step.
  void prepare(std::string_view source);

  Engine engine_;
  Results results_;

 private:
  void expand_to_coordinates();

  Writer& writer_;
  TextBuffer text_;
};

// Sees each batch, in order, just before it is written.
using Observer = std::function<void(Engine& engine, const Values& values)>;

Exit transform_values(const Session& session, ValueReader& reader, Writer& writer, size_t result_size,
                      const Operation& operation, const Observer& observer = {});

using MessageOperation = std::function<void(Engine& engine, Messages messages, std::span<uint8_t> results)>;

Exit transform_messages(const Session& session, MessageReader& reader, Writer& writer, size_t result_size,
                        const MessageOperation& operation);

}  // namespace ellig::cli
