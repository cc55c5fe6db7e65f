#include <dlfcn.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>

#include <bifovea/error.hpp>
#include <bifovea/platform/environment.hpp>

namespace bifovea::system {
namespace {

namespace fs = std::filesystem;

std::atomic<bool> process_is_exiting{false};

/// exit() destroys the main thread's thread-locals, a driver's among them, before any static.
struct MainThreadWatch {
  ~MainThreadWatch() {
    if (::syscall(SYS_gettid) == ::getpid()) process_is_exiting = true;
  }
};

}  // namespace

std::vector<std::string> start_program(int count, char** words) {
  return {words + std::min(count, 1), words + count};
}

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

KeptVariable::KeptVariable(const char* name)
    : name_(name), place_(std::getenv(name)), value_(place_ != nullptr ? place_ : "") {}

// In place, because setenv would race with other threads' getenv.
KeptVariable::~KeptVariable() {
  if (place_ != nullptr && place_ == std::getenv(name_) && value_ != place_)
    value_.copy(place_, value_.size());
}

std::optional<fs::path> user_cache_folder() {
  if (const auto xdg = environment("XDG_CACHE_HOME"); xdg && xdg->front() == '/') return *xdg;
  if (const auto home = environment("HOME")) return fs::path(*home) / ".cache";
  return std::nullopt;
}

fs::path program_folder() {
  std::error_code unknown;
  const fs::path program = fs::read_symlink("/proc/self/exe", unknown);
  return unknown ? "/" : program.parent_path();
}

bool standard_error_is_terminal() {
  return ::isatty(STDERR_FILENO) != 0;
}

Library::Library(const std::string& name)
    : name_(name), handle_(::dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL)) {
  if (handle_ == nullptr) throw DeviceError(::dlerror());
}

void* Library::find(const char* symbol) const {
  return ::dlsym(handle_, symbol);
}

void watch_for_exit() {
  thread_local const MainThreadWatch watch;
  // Handlers run in reverse order, so this one runs before any that the driver has registered.
  std::atexit([] { process_is_exiting = true; });
}

bool exiting() {
  return process_is_exiting;
}

}  // namespace bifovea::system
