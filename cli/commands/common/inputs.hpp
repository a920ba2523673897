// What operands stand for, and the curve that their first key settles.
#pragma once

#include <deque>

#include "run/compute.hpp"
#include "session.hpp"

namespace ellig::cli {

// Each operand is itself, if it parses as what is expected, and otherwise a file. A secret is never an operand.
class ValueReader {
 public:
  // Takes the records that fail before the curve is settled.
  using PassOn = std::function<void(const Parser& parser, Values& batch)>;

  // For keys that are each on their own curve. A chain of certificates is one record. If `is_option`, a file of secret
  // keys may have 1 MiB.
  ValueReader(Parser its_parser, std::vector<std::string> operands, bool is_option = false);

  // For the records of a run. Unless `curve` has an origin, the first record that parses settles it, so this may wait
  // for input. Without `pass_on`, only the first few records are looked at, and a chain of certificates is one.
  ValueReader(const Session& session, std::vector<std::string> operands, const Expected& expected, const Curve& curve,
              const PassOn& pass_on = {});

  ValueReader(const ValueReader&) = delete;
  ValueReader& operator=(const ValueReader&) = delete;

  // One of the records in sight, which is then not parsed again.
  const Parsed& parsed(size_t index);

  Load take(size_t count, Values& batch);
  Load read(Values& batch) { return take(std::min(records.peek().size(), parser.suite().largest_batch), batch); }

  Parser parser;
  RecordReader records;

 private:
  Source open(const std::string& operand, bool is_whole);
  void settle_size();
  void settle_curve(bool keeps_going, const PassOn& pass_on);

  std::deque<Parsed> parsed_ahead_;
  std::string last_source_;
};

// The first value of the file that keygen -o would have left beside `source`, if that has `its_suffix`.
std::optional<Value> value_beside(std::string_view source, std::string_view its_suffix, std::string_view suffix,
                                  const Expected& expected);

// Refuses a --size that the suite lacks, or its absence where raw hidden keys have two sizes.
void check_size(Expected expected, const Suite& suite);

// By --from and --size. The size is checked once the curve is settled.
Expected expect_hidden_keys(const Session& session);

}  // namespace ellig::cli
