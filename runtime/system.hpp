// Every call to the operating system that the standard library does not cover.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace bifovea::system {

/// The variable's value, unless it is unset or empty.
std::optional<std::string> environment(const char* name);

/// The user's folder for caches, if there is one.
std::optional<std::filesystem::path> user_cache_folder();

bool standard_error_is_terminal();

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

/// A file or pipe, read from start to end. Every failure is a FileError that names it.
class InputFile {
 public:
  explicit InputFile(std::filesystem::path path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  /// Appends to `bytes` until it is `size` long, or the file ends.
  void read_up_to(std::string& bytes, std::size_t size);

 private:
  std::filesystem::path path_;
  int descriptor_;
};

enum class Durability { survives_a_crash_of_the_process, survives_a_power_cut };

/// Bytes written beside their target. commit() renames them into place; without it they are
/// removed, and the target stays as it was. Every failure is a FileError that names the target.
class PendingFile {
 public:
  PendingFile(const std::filesystem::path& target, std::string_view bytes,
              Durability durability = Durability::survives_a_power_cut);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  void commit();

 private:
  std::filesystem::path name_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
};

/// Throws the FileError that a PendingFile for `target` would meet, as far as that can be known.
void require_writable(const std::filesystem::path& target);

}  // namespace bifovea::system
