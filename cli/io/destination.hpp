// Where results go: standard output, a device or a pipe as they come, or a file that appears whole or not at all.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "diagnostics.hpp"
#include "io/draft.hpp"

namespace ellig::cli {

// Which file may be replaced, if there is one already. A file that cannot be read counts as a secret key.
enum class Replace : uint8_t { nothing, empty_file, unless_secret, keeping_secret, anything };

// The names of a run's inputs, by device and inode.
using InputFiles = std::map<std::pair<dev_t, ino_t>, std::string>;

struct Guards {
  Access access = Access::ordinary;
  Replace replace = Replace::unless_secret;
  std::string_view remedy = "write to another file, or use --force to replace it";  // shown if `replace` forbids
  std::function<const InputFiles&()> inputs = {};                                   // which are never replaced
  bool is_from_keygen = false;  // it must be a file, and replaces even one that is write-protected
};

// Nothing is buffered, so write in large pieces. Failures are thrown, with the destination's name.
class Destination {
 public:
  // "-" is standard output. What the guards forbid is refused now, and again on committing if the old file has changed.
  explicit Destination(const std::string& path = "-", Guards guards = {});
  Destination(Place place, Guards guards);

  [[nodiscard]] const std::string& name() const { return place_.path; }
  [[nodiscard]] bool is_terminal() const { return is_terminal_; }

  // Whether nothing shows until `commit`.
  [[nodiscard]] bool is_file() const { return draft_.has_value(); }

  // The file that is there: of a stream, the stream itself.
  [[nodiscard]] const FileStatus& old() const { return old_; }

  // Throws if this is a terminal, which binary data would upset.
  void refuse_terminal() const;

  // For secret keys: refuses a terminal, and closes a file that the shell has opened to all but its owner.
  void keep_private() const;

  void write(std::string_view text);
  void write(ByteView bytes);

  // Gives all that has been written to this file, in pieces.
  void read_back(const std::function<void(ByteView)>& take) const;

  // Call last, on success. A file whose Destination is destroyed without this never appears.
  void commit();

  // As in Draft, for files alone. Returns once they are on disk.
  static void commit_together(std::span<Destination* const> files, bool replaces);

 private:
  [[nodiscard]] int descriptor() const { return draft_ ? draft_->descriptor() : stream_.number(); }
  [[nodiscard]] bool overwrites_old() const;
  void check_old();

  Place place_;
  Guards guards_;
  FileStatus old_;
  bool keeps_old_ = false;
  Descriptor stream_;
  std::optional<Draft> draft_;
  bool is_terminal_ = false;
};

// For a command whose whole result is one text.
Exit print(std::string_view text);

}  // namespace ellig::cli
