// Files and pipes: which one a name stands for, reading one, and replacing one whole.
#pragma once

#include <atomic>
#include <compare>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace bifovea::system {

/// An open file or pipe. Each platform defines it.
class Handle;

/// Set to make a blocked read give up.
using StopFlag = std::atomic<bool>;

/// What a read throws when its StopFlag is set.
struct Stopped : std::exception {};

/// The same for every name of a file, and for every stream that is open on it.
struct FileId {
  std::uint64_t volume;
  std::uint64_t number;
  friend auto operator<=>(FileId, FileId) = default;
};

/// Nothing if there is no such file.
std::optional<FileId> id_of(const std::filesystem::path& path);
std::optional<FileId> id_of_standard_input();
std::optional<FileId> id_of_standard_output();

/// Renaming onto a link would replace the link, where the user means the file behind it.
std::filesystem::path follow_links(std::filesystem::path path);

/// Whether it is a pipe, a device, or a name for an open stream such as /dev/stdout. Those are
/// written straight to, and never replaced.
bool is_stream(const std::filesystem::path& path);

/// A file or pipe, read from start to end. Every failure is a FileError that names it.
class InputFile {
 public:
  explicit InputFile(std::filesystem::path path, const StopFlag* stop = nullptr);
  InputFile(std::unique_ptr<Handle> open, std::filesystem::path name, const StopFlag* stop);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  static std::unique_ptr<InputFile> standard_input(const StopFlag* stop);

  [[nodiscard]] const std::filesystem::path& name() const { return path_; }

  /// For one with a StopFlag: a read fails if nothing comes for so many seconds.
  void set_timeout(std::optional<double> seconds) { timeout_ = seconds; }

  /// Appends to `bytes` until it is at least `size` long, or the file ends.
  void read_at_least(std::string& bytes, std::size_t size);

 private:
  std::filesystem::path path_;
  std::unique_ptr<Handle> handle_;
  const StopFlag* stop_;
  std::optional<double> timeout_;
};

/// How every source's timeout is put.
std::string timeout_text(double seconds);

enum class Durability { survives_a_crash_of_the_process, survives_a_power_cut };

/// Bytes written beside their target. commit() renames them into place; without it they are
/// removed, and the target stays as it was. Every failure is a FileError that names the target.
/// A target that is_stream() gets each append() at once.
class PendingFile {
 public:
  explicit PendingFile(const std::filesystem::path& target, std::string_view bytes = {},
                       Durability durability = Durability::survives_a_power_cut);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  void append(std::string_view bytes);
  [[nodiscard]] const std::filesystem::path& name() const { return name_; }
  /// For another program to write. It has the target's ending. Empty for a stream.
  [[nodiscard]] const std::filesystem::path& temporary() const { return temporary_; }
  /// Ends the writing; after it, only the rename can still fail.
  void close();
  void commit();

 private:
  void discard() noexcept;

  std::filesystem::path name_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  Durability durability_;
  bool is_stream_;
  std::unique_ptr<Handle> handle_;
};

/// Throws the FileError that a PendingFile for `target` would meet, as far as that can be known.
void require_writable(const std::filesystem::path& target);

}  // namespace bifovea::system
