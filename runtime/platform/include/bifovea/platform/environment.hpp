// What a process is started with, the libraries that it loads, and its end.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace bifovea::system {

#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif

/// Between the folders of a variable such as PATH.
inline constexpr char folder_separator = is_windows ? ';' : ':';

/// For main(): the arguments after the program's name, in UTF-8. From now on the console takes
/// UTF-8 too, and the standard streams pass bytes unchanged.
std::vector<std::string> start_program(int count, char** words);

/// The variable's value, unless it is unset or empty.
std::optional<std::string> environment(const char* name);

/// Undoes, when it goes, what a library has written over a variable's value meanwhile.
class KeptVariable {
 public:
  explicit KeptVariable(const char* name);
  KeptVariable(const KeptVariable&) = delete;
  KeptVariable& operator=(const KeptVariable&) = delete;
  ~KeptVariable();

 private:
  [[maybe_unused]] const char* name_;
  [[maybe_unused]] char* place_;
  std::string value_;
};

/// The user's folder for caches, if there is one.
std::optional<std::filesystem::path> user_cache_folder();

/// The folder of the running program.
std::filesystem::path program_folder();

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

}  // namespace bifovea::system
