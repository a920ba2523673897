// The value in one record, in whatever format it is written.
#pragma once

#include "parse/expected.hpp"

namespace ellig::cli {

struct Value {
  Kind kind;
  SecretBytes bytes;
  Encoding encoding = Encoding::standard;
  Key stated = {};                 // all that a key's format states. Its suite is null for bare bytes.
  bool made_for_one_form = false;  // it is from a line of keygen whose hidden key is a single representative

  [[nodiscard]] RecordList as_list() const { return {bytes, bytes.size(), encoding}; }
};

// All that parsing depends on, besides the record.
struct Parser {
  Expected expected;
  Curve curve;                       // of the records that name none
  PassphraseSource passphrase = {};  // used only if secret keys are expected

  [[nodiscard]] const Suite& suite() const { return *curve.suite; }

  // A record that is not what is expected is an InputError, which says what it is but never quotes it.
  [[nodiscard]] Value parse(const Record& record) const;

  // Why the engine refused a value, with the command's hint if the value was bare bytes.
  [[nodiscard]] std::string explain(Status status, const Suite* named = nullptr) const;
};

// A line of --pairs: its secret key, without the other columns if it is from keygen, and all that follows.
std::pair<std::string_view, std::string_view> split_pair(std::string_view line);

}  // namespace ellig::cli
