#include <bifovea/platform/environment.hpp>

#include "platform/windows/api.hpp"
// After windows.h.
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include <atomic>
#include <clocale>
#include <cstdio>
#include <system_error>

#include <bifovea/error.hpp>

namespace bifovea::system {
namespace {

std::atomic<bool> process_is_exiting{false};

bool is_console(DWORD stream) {
  DWORD mode = 0;
  return ::GetConsoleMode(::GetStdHandle(stream), &mode) != 0;
}

/// The console outlives this process, so it gets its own code page back.
void speak_utf8_to_the_console() {
  static const UINT earlier = ::GetConsoleOutputCP();
  if (::SetConsoleOutputCP(CP_UTF8) == 0) return;
  std::atexit([] {
    std::fflush(nullptr);
    ::SetConsoleOutputCP(earlier);
  });
  if (DWORD mode = 0; ::GetConsoleMode(::GetStdHandle(STD_ERROR_HANDLE), &mode) != 0)
    ::SetConsoleMode(::GetStdHandle(STD_ERROR_HANDLE), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

}  // namespace

std::vector<std::string> start_program(int /*count*/, char** /*words*/) {
  speak_utf8_to_the_console();
#ifdef _MSC_VER
  std::setlocale(LC_CTYPE, ".UTF8");  // Its library converts paths by the locale's code page.
#endif
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    if (::_isatty(::_fileno(stream)) == 0) ::_setmode(::_fileno(stream), _O_BINARY);
  }
  int count = 0;
  wchar_t** words = ::CommandLineToArgvW(::GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(narrow(words[i]));
  ::LocalFree(words);
  return arguments;
}

// Not getenv: each C runtime in the process has a copy of its own, which Python's changes miss.
std::optional<std::string> environment(const char* name) {
  const std::wstring key = wide(name);
  std::wstring value(::GetEnvironmentVariableW(key.c_str(), nullptr, 0), L'\0');
  value.resize(
      ::GetEnvironmentVariableW(key.c_str(), value.data(), static_cast<DWORD>(value.size())));
  return value.empty() ? std::nullopt : std::optional(narrow(value));
}

// A library only ever gets a copy of a value here.
KeptVariable::KeptVariable(const char* name) : name_(name), place_(nullptr) {}
KeptVariable::~KeptVariable() = default;

std::optional<std::filesystem::path> user_cache_folder() {
  if (const auto local = environment("LOCALAPPDATA")) return wide(*local);
  return std::nullopt;
}

std::filesystem::path program_folder() {
  constexpr DWORD longest_path = 32768;
  std::wstring program(longest_path, L'\0');
  program.resize(::GetModuleFileNameW(nullptr, program.data(), longest_path));
  return std::filesystem::path(program).parent_path();
}

bool standard_error_is_terminal() {
  return is_console(STD_ERROR_HANDLE);
}

// The current folder is not searched, since it may hold anyone's files.
Library::Library(const std::string& name) : name_(name) {
  std::filesystem::path file(wide(name));
  DWORD search = LOAD_LIBRARY_SEARCH_DEFAULT_DIRS;
  if (file.has_parent_path()) {
    file = std::filesystem::absolute(file).make_preferred();
    search |= LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR;
  }
  handle_ = ::LoadLibraryExW(file.c_str(), nullptr, search);
  if (handle_ != nullptr) return;
  const auto error = static_cast<int>(::GetLastError());
  throw DeviceError(name + ": " + std::system_category().message(error));
}

void* Library::find(const char* symbol) const {
  return reinterpret_cast<void*>(::GetProcAddress(static_cast<HMODULE>(handle_), symbol));
}

void watch_for_exit() {
  std::atexit([] { process_is_exiting = true; });
}

bool exiting() {
  return process_is_exiting;
}

}  // namespace bifovea::system
