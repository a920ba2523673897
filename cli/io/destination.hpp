// Where results go. Standard output, a device or a pipe is written directly; a file appears whole or not at all.
#pragma once

#include "io/draft.hpp"
#include "io/source.hpp"

namespace ellig::cli {

// Which file may be replaced, if there is one already. A file that cannot be read counts as a secret key.
enum class Replace : uint8_t {
  nothing,
  empty_file,
  unless_secret,
  keeping_secret,  // any file, but a secret key is kept as NAME.old
  if_unchanged,    // the file that was there when the Destination was made, unless it has changed since
  anything,
};

struct Guards {
  Access access = Access::ordinary;
  Replace replace = Replace::unless_secret;
  std::string_view remedy = "write to another file, or use --force to replace it";  // shown if `replace` forbids
  const FileSet* inputs = nullptr;                                                  // these are never replaced
  bool is_key_file = false;  // it must be a regular file, and is replaced even if it is write-protected
  // The last two apply to --output-dir.
  bool keeps_attributes = false;  // each output gets its input's modification time and owner's execute bit
  bool survives_refusal = false;  // an input that ends in Exit::no does not stop the others
};

// Nothing is buffered, so write in large pieces. Failures are thrown, with the destination's name.
class Destination {
 public:
  // "-" is standard output. What the guards forbid is refused now, and again on committing if the old file has changed.
  explicit Destination(const std::string& path = "-", Guards guards = {});
  Destination(Place place, Guards guards);

  [[nodiscard]] const std::string& name() const { return place_.path; }
  [[nodiscard]] bool is_terminal() const { return is_terminal_; }

  [[nodiscard]] int descriptor() const { return draft_ ? draft_->descriptor() : stream_.number(); }
  [[nodiscard]] bool is_file() const { return draft_.has_value(); }  // if so, nothing is visible before `commit`
  [[nodiscard]] const FileStatus& old() const { return old_; }       // the file to be replaced, or the stream itself

  // Throws if this is a terminal, which binary data would upset.
  void refuse_terminal() const;

  void write(std::string_view text) const;
  void write(ByteView bytes) const { write(text_of(bytes)); }

  // Everything that has been written to this file. Write no more after this.
  [[nodiscard]] Source read_back() const { return Source::at(0, name(), descriptor()); }

  // Call this last, on success; otherwise the file never appears. It returns once the file and its name are on disk.
  void commit();

  // Commits all the files or none, and then runs `last_step`. If that throws too, the old files are put back. At every
  // moment, a file exists only if those before it in the list exist and come from the same run.
  static void commit_together(std::span<Destination* const> files, const std::function<void()>& last_step);

  // The same, but the caller syncs the contents before and the names afterwards.
  static void install(std::span<Destination* const> files, const std::function<void()>& last_step);

 private:
  [[nodiscard]] bool overwrites_old() const;
  void check_old();
  void make_private() const;
  void make_way(Rollback& rollback, bool is_one_of_several);
  void dispose_of_old() const;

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
