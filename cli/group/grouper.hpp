// Makes records of what the splitter finds: it drops comments and prose, and joins a secret key with its certificates,
// and a signature with the lines that it is wrapped over. Like the splitter, it goes by the bytes alone.
#pragma once

#include "split/splitter.hpp"

namespace ellig::cli {

enum class Content : uint8_t { values, public_keys, secret_keys, signatures };

struct Syntax {
  Layout layout = {};
  Content content = Content::values;
  bool expects_pem = false;   // so prose is passed over from the start
  bool whole_chains = false;  // a chain of certificates is one record
  bool keeps_going = false;   // so an overlong line is passed over, and a single word is not held back as prose
};

// What an input that should be text really is, once enough of its start is there to tell.
std::optional<Style> recognise_style(const Syntax& syntax, std::string_view start, bool ended);

// Appends the whole records of `data` from the cursor on, until there are `limit`.
void group(const Syntax& syntax, std::string_view data, bool ended, size_t limit, Cursor& cursor,
           std::vector<Record>& records);

enum class PemLabel : uint8_t { secret_key, public_key, certificate, parameters, other };
PemLabel pem_label(std::string_view block);

// Whether a value of `size` bytes goes on after a line that has this many of its digits so far.
bool is_wrapped(std::string_view line, size_t digits, size_t size);

// Whether the first bytes of a signature of this size are raw, and not text in any encoding.
bool is_raw_signature(std::string_view start, size_t size);

}  // namespace ellig::cli
