// Reads a command's operands. Each is a value itself if it parses as one, and otherwise a file.
#pragma once

#include "parse/screen.hpp"
#include "run/compute.hpp"
#include "session.hpp"

namespace ellig::cli {

class ValueReader : Pinned {
 public:
  // For a list of keys that are each on their own curve.
  ValueReader(Parser its_parser, std::vector<std::string> operands);

  // For the records of a run, which has one curve. If `curve` is only the default, the first record that parses decides
  // it, so this may wait for input. Records that fail before then go to `pass_on`, or without that stay unread.
  ValueReader(const Session& session, std::vector<std::string> operands, const Expected& expected, const Curve& curve,
              const std::function<void(const Values& failed)>& pass_on = {});

  Load take(size_t count, Values& batch);
  Load read(Values& batch) { return take(std::min(records.peek().size(), parser.suite().largest_batch), batch); }

  Parser parser;
  RecordReader records;
  Screen screen;

 private:
  void settle_curve(bool keeps_going, const std::function<void(const Values& failed)>& pass_on);

  std::optional<Value> first_;
};

// The first value in a file that `keygen -o` would have left beside `source`, if that name ends in `its_suffix`.
std::optional<Value> value_beside(std::string_view source, std::string_view its_suffix, std::string_view suffix,
                                  const Expected& expected);

// Refuses a --size that the suite lacks, or its absence where raw hidden keys have two sizes.
void check_size(Expected expected, const Suite& suite);

// As --from and --size describe them.
Expected expect_hidden_keys(const Session& session);

}  // namespace ellig::cli
