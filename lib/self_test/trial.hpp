// One run of one kernel on the known examples.
#pragma once

#include "ellig/engine.hpp"

namespace ellig {

// The records of a trial cycle through the examples. Their number is odd, so that swapped lanes give wrong answers.
inline constexpr size_t example_count = 3;

// Where an operation can refuse its input, this is the example that it must refuse.
inline constexpr size_t refused_example = 1;

bool has_known_answers(const Suite& suite);

// tests/lib/answers/make_self_test.py makes the same inputs, and has written the answers under the names used here.
class Trial {
 public:
  Trial(const Suite& its_suite, const Kernel& kernel, ByteSource random, size_t its_count, size_t first_example);

  const Suite& suite;
  const size_t count;
  Engine engine;

  // Inputs

  template <class List = RecordList>
  [[nodiscard]] List arbitrary(size_t size) const {
    return List(arbitrary_records(size));
  }
  template <class List>
  [[nodiscard]] List recorded(std::string_view name, Encoding encoding = Encoding::standard) const {
    return List(recorded_records(name, encoding));
  }
  [[nodiscard]] SecretKeys secrets() const;
  [[nodiscard]] SecretKey first_secret() const;
  Messages messages();

  // What `make` gives for each secret.
  template <class Make>
  [[nodiscard]] RecordList from_each_secret(size_t size, const Make& make) const {
    const SecretKeys all = secrets();
    RecordList made(size);
    for (size_t i = 0; i < count; ++i) made.push_back(make(SecretKey(all[i])));
    return made;
  }

  // The records, each of which begins with `front` instead if it stands for the `refused_example`.
  template <class List>
  [[nodiscard]] List doubtful(List records, ByteView front) const {
    for (size_t i = 0; i < count; ++i) {
      if (example_of(i) == refused_example) std::ranges::copy(front, records[i].begin());
    }
    return records;
  }

  // Results

  void expect(std::string_view name, const RecordList& results);
  void expect(std::string_view name, const Statuses& statuses);
  void expect(bool is_right) { has_passed_ &= is_right; }
  void expect_same(const RecordList& results, const RecordList& others);

  // Returns what `undo` gives for each of the results. A fault that `undo` shares with the operation under test would
  // cancel out, so the same call also takes some examples, which must give the known answers called `name`.
  template <class List, class Undo>
  auto undone(const List& results, const Undo& undo, List examples, std::string_view name) {
    const size_t known = std::min(count, example_count);
    examples.resize(known);
    for (size_t i = 0; i < count; ++i) examples.push_back(results[i], results.statuses()[i]);
    auto all = undo(examples);
    decltype(all) rest(all.record_size());
    for (size_t i = 0; i < count; ++i) rest.push_back(all[known + i], all.statuses()[known + i]);
    all.resize(known);
    expect(name, all);
    return rest;
  }

  [[nodiscard]] bool has_passed() const { return has_passed_; }

 private:
  [[nodiscard]] size_t example_of(size_t record) const { return (first_example_ + record) % example_count; }
  [[nodiscard]] RecordList arbitrary_records(size_t size) const;
  [[nodiscard]] RecordList recorded_records(std::string_view name, Encoding encoding) const;

  size_t first_example_;
  RecordList messages_;
  std::vector<ByteView> message_views_;
  bool has_passed_ = true;
};

}  // namespace ellig
