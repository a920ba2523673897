// The two rules for public keys that depend on other lines of the input: revocation, and WireGuard's secrets. They are
// applied while reading, in order, so that the result does not depend on batches or threads.
#pragma once

#include "parse/batch.hpp"

namespace ellig::cli {

class Screen {
 public:
  // Gives a fault to each refused record of the batch, which the reader has just handed over.
  void check(const Parser& parser, const RecordReader& reader, RecordBatch& batch);

  // Why the key is refused, if some line that has been seen revokes it.
  [[nodiscard]] std::optional<std::string> revocation_of(ByteView public_key) const;

  bool fails_revoked = true;  // or else the caller asks `revocation_of` when it has read everything

 private:
  void check_clamping(RecordBatch& batch, size_t index);
  void note_revocation(const Record& record, std::string_view source);

  size_t input_ = 0;  // the number of the input that the next two are about
  bool has_unclamped_ = false;
  bool is_scanned_ = false;
  std::map<std::vector<uint8_t>, std::string> revoked_;  // the place of the line that revokes each key
};

}  // namespace ellig::cli
