// One call of the C interface: it checks the caller's buffers, runs the engine, and writes the results back.
#pragma once

#include "c/context.hpp"
#include "ellig/timing_mode.hpp"

namespace ellig::c {

// The statuses of ellig.h have the engine's numbers.
static_assert(ELLIG_NOT_CANONICAL == int(Status::not_canonical) && ELLIG_NOT_ON_CURVE == int(Status::not_on_curve) &&
              ELLIG_IDENTITY == int(Status::identity) && ELLIG_LOW_ORDER == int(Status::low_order) &&
              ELLIG_MIXED_ORDER == int(Status::mixed_order) && ELLIG_BAD_SECRET == int(Status::bad_secret) &&
              ELLIG_NO_BARE_ENCODING == int(Status::no_bare_encoding) &&
              ELLIG_BAD_SIGNATURE == int(Status::bad_signature) && ELLIG_BAD_PREFIX == int(Status::bad_prefix) &&
              ELLIG_NOT_HIDDEN == int(Status::not_hidden) && ELLIG_BAD_MODULUS == int(Status::bad_modulus) &&
              ELLIG_NOT_CIPHERTEXT == int(Status::not_ciphertext));

// Thrown for a wrong argument, always before anything is written.
struct WrongCall : std::exception {
  explicit WrongCall(ellig_status its_status) : status(its_status) {}
  ellig_status status;
};

inline void demand(bool condition, ellig_status otherwise) {
  if (!condition) throw WrongCall(otherwise);
}

// A function first sets the count of records, then declares its outputs and reads its inputs, and last calls `run`.
class Call {
 public:
  Call(ellig_context& context, int* statuses)
      : engine(context.engine), suite(engine.suite()), context_(context), statuses_(statuses) {}

  Engine& engine;
  const Suite& suite;

  [[nodiscard]] size_t count() const { return count_; }
  void set_count(size_t count) {
    demand(count > 0, ELLIG_ERROR_LENGTH);
    count_ = count;
  }

  [[nodiscard]] size_t size(ellig_record record) const {
    const size_t bytes = size_of(suite, record);
    demand(bytes > 0, ELLIG_ERROR_UNSUPPORTED);
    return bytes;
  }

  // Whether a buffer of this length holds the call's records, if each has this size. It divides, so it cannot overflow.
  [[nodiscard]] bool holds(size_t length, size_t size) const {
    return size > 0 && (count_ == 1 ? length == size : length % count_ == 0 && length / count_ == size);
  }
  [[nodiscard]] bool holds(size_t length, ellig_record record) const { return holds(length, size_of(suite, record)); }

  void output(uint8_t* data, size_t length, ellig_record record) {
    check(data, length, size(record));
    outputs_.at(output_count_++) = {data, length};
  }

  template <class List>
  const List& input(const uint8_t* data, size_t length, size_t size, Encoding encoding = Encoding::standard) {
    check(data, length, size);
    auto& list = std::get<List>(context_.inputs);
    if (list.encoding() != encoding) list = List(size, 0, encoding);
    list.assign(data, size, count_);
    return list;
  }

  void check(const uint8_t* data, size_t length, size_t size) const {
    demand(data != nullptr, ELLIG_ERROR_NULL);
    demand(holds(length, size), ELLIG_ERROR_LENGTH);
  }

  // One record runs on a kernel without vectors of records, which needs little stack.
  template <class Work>
  void run(const Work& work) {
    const DataIndependentTiming timing_mode;
    count_ == 1 ? work() : context_.stack.run(std::cref(work));
  }

  // Writes the results to the outputs, in the order in which those were declared. A failed record gets zeros in all.
  void deliver(std::span<const Status> statuses, std::initializer_list<ByteView> results) {
    for (size_t k = 0; k < output_count_; ++k) std::ranges::copy(std::data(results)[k], outputs_[k].begin());
    for (size_t i = 0; i < count_; ++i) report(i, static_cast<int>(statuses[i]));
  }
  void deliver(const RecordList& results) { deliver(results.statuses(), {results.bytes()}); }

  int fail_every_record(ellig_status status) {
    for (size_t i = 0; i < count_; ++i) report(i, status);
    return status;
  }

  [[nodiscard]] int first_failure() const { return first_failure_; }

 private:
  void report(size_t record, int status) {
    if (statuses_ != nullptr) statuses_[record] = status;
    if (status == ELLIG_OK) return;
    if (first_failure_ == ELLIG_OK) first_failure_ = status;
    for (const std::span<uint8_t> output : std::span(outputs_).first(output_count_)) {
      const size_t size = output.size() / count_;
      wipe(&output[record * size], size);
    }
  }

  ellig_context& context_;
  int* statuses_;
  size_t count_ = 0;
  std::array<std::span<uint8_t>, 3> outputs_;
  size_t output_count_ = 0;
  int first_failure_ = ELLIG_OK;
};

// Runs body(call), and turns its outcome into a status. No exception leaves it.
template <class Body>
int serve(ellig_context* context, int* statuses, const Body& body) noexcept {
  if (context == nullptr) return ELLIG_ERROR_NULL;
  Call call(*context, statuses);
  try {
    body(call);
    return call.first_failure();
  } catch (const WrongCall& wrong) {
    return wrong.status;
  } catch (
      const InputError&) {  // once the arguments are checked, the engine throws this only for the call's one secret
    return call.fail_every_record(ELLIG_BAD_SECRET);
  } catch (const FailedSelfTest&) {
    return call.fail_every_record(ELLIG_ERROR_SELF_TEST);
  } catch (const std::exception&) {
    return call.fail_every_record(ELLIG_ERROR_SYSTEM);
  }
}

}  // namespace ellig::c
