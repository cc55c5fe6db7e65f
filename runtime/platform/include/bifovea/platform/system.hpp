// Every call to the operating system that the standard library does not cover.
#pragma once

#include <atomic>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bifovea::system {

/// The variable's value, unless it is unset or empty.
std::optional<std::string> environment(const char* name);

/// The user's folder for caches, if there is one.
std::optional<std::filesystem::path> user_cache_folder();

/// The folder of the running program.
std::filesystem::path program_folder();

bool standard_error_is_terminal();

/// The first line of a short file, such as those of /sys. Nothing if it cannot be read.
std::optional<std::string> first_line(const std::filesystem::path& path);

/// In the order of their names. None if the folder cannot be read.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

/// UTF-16 with a byte-order mark, as UTF-8. Nothing if it is not valid.
std::optional<std::string> utf8_from_utf16(std::string_view bytes);

/// How this process stands with a device node.
struct NodeAccess {
  bool allowed = false;        ///< To read and to write it.
  std::string group = {};      ///< Its name, or its number if it has none.
  bool group_allowed = false;  ///< Whether that group may read and write it.
  bool user_listed = false;    ///< In that group's entry, which counts from the next login.
};

NodeAccess access_to(const std::filesystem::path& node);

/// Such as "Linux 6.1.0 x86_64".
std::string system_name();
/// Empty if it is not known.
std::string processor_name();
/// The memory that this process holds now.
std::size_t resident_bytes();
/// How much more it may map before it meets a limit of `ulimit`. Nothing if it has none.
std::optional<std::size_t> memory_left();
/// What its container may hold in all. Nothing if there is no limit.
std::optional<std::size_t> container_memory();
/// As in 2025-01-31T12:00:00Z.
std::string time_now();

/// A shared library. It stays loaded until the process ends, because drivers do not survive being
/// unloaded.
class Library {
 public:
  /// Throws a DeviceError with the loader's reason.
  explicit Library(const std::string& name);

  /// Null if the library has no such symbol.
  [[nodiscard]] void* find(const char* symbol) const;

  template <class Function>
  void require(Function*& function, const char* symbol) const {
    function = reinterpret_cast<Function*>(require(symbol));
  }

 private:
  [[nodiscard]] void* require(const char* symbol) const;

  std::string name_;
  void* handle_;
};

/// Call once a driver has started: exiting() then turns true before that driver shuts down.
void watch_for_exit();

/// Whether the process is ending, when handles must be left to it instead of being released.
bool exiting();

/// Set to make a blocked read give up.
using StopFlag = std::atomic<bool>;

/// What a read throws when its StopFlag is set.
struct Stopped : std::exception {};

/// Makes Ctrl-C and a request to terminate set the flag that it returns; a later one ends the
/// process. A write to a closed pipe becomes an error.
StopFlag& stop_on_interrupt();
/// That last part alone.
void ignore_closed_pipes();

/// The same for every name of a file, and for every descriptor that is open on it.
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
  /// Takes over an open descriptor.
  InputFile(int descriptor, std::filesystem::path name, const StopFlag* stop);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  static std::unique_ptr<InputFile> standard_input(const StopFlag* stop);

  [[nodiscard]] const std::filesystem::path& name() const { return path_; }

  /// Appends to `bytes` until it is at least `size` long, or the file ends.
  void read_at_least(std::string& bytes, std::size_t size);

 private:
  std::filesystem::path path_;
  int descriptor_;
  const StopFlag* stop_;
};

/// Another program, with pipes on its three streams. It is started with no shell, and apart from
/// the terminal's Ctrl-C. Destroying this kills it, if it still runs.
class Child {
 public:
  /// Null if there is no such program on the path.
  static std::unique_ptr<Child> start(const std::vector<std::string>& words, const StopFlag* stop);

  Child(int id, int input, int output, int errors, const std::string& name, const StopFlag* stop);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// False if it has stopped reading.
  [[nodiscard]] bool write(std::string_view bytes) const;
  void close_input();
  [[nodiscard]] InputFile& output() { return output_; }
  [[nodiscard]] InputFile& errors() { return errors_; }
  void kill() const;
  /// Whether it ended with status 0.
  bool wait();

 private:
  int id_;
  int input_;
  InputFile output_;
  InputFile errors_;
};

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
  int descriptor_ = -1;
};

/// Throws the FileError that a PendingFile for `target` would meet, as far as that can be known.
void require_writable(const std::filesystem::path& target);

}  // namespace bifovea::system
