#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <random>
#include <system_error>

#include <bifovea/error.hpp>

#include "runtime/system.hpp"

namespace bifovea::system {
namespace {

namespace fs = std::filesystem;
using detail::concat;

std::atomic<bool> process_is_exiting{false};

/// exit() destroys the main thread's thread-locals, a driver's among them, before any static.
struct MainThreadWatch {
  ~MainThreadWatch() {
    if (::gettid() == ::getpid()) process_is_exiting = true;
  }
};

[[noreturn]] void fail(const char* action, const fs::path& path, const std::string& reason) {
  throw FileError(concat("cannot ", action, ' ', path.string(), ": ", reason));
}

[[noreturn]] void fail(const char* action, const fs::path& path, int error) {
  fail(action, path, std::generic_category().message(error));
}

/// Renaming onto a link would replace the link, where the user means the file behind it.
fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code ignored;
  for (int links = 0; links < most_links && fs::is_symlink(path, ignored); ++links) {
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return path;
}

/// Returns 0 or an errno value.
int write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) bytes.remove_prefix(written);
  }
  return 0;
}

}  // namespace

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::optional<fs::path> user_cache_folder() {
  if (const auto xdg = environment("XDG_CACHE_HOME"); xdg && xdg->front() == '/') return *xdg;
  if (const auto home = environment("HOME")) return fs::path(*home) / ".cache";
  return std::nullopt;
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

void* Library::require(const char* symbol) const {
  void* address = find(symbol);
  if (address == nullptr) throw DeviceError(concat(name_, " is too old: it has no ", symbol));
  return address;
}

void watch_for_exit() {
  thread_local const MainThreadWatch watch;
  // Handlers run in reverse order, so this one runs before any that the driver has registered.
  std::atexit([] { process_is_exiting = true; });
}

bool exiting() {
  return process_is_exiting;
}

InputFile::InputFile(fs::path path)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) fail("read", path_, errno);
}

InputFile::~InputFile() {
  ::close(descriptor_);
}

void InputFile::read_up_to(std::string& bytes, std::size_t size) {
  constexpr std::size_t step = std::size_t{1} << 18;
  while (bytes.size() < size) {
    const std::size_t had = bytes.size();
    bytes.resize(had + std::min(step, size - had));
    const ssize_t count = ::read(descriptor_, bytes.data() + had, bytes.size() - had);
    if (count < 0 && errno != EINTR) fail("read", path_, errno);
    bytes.resize(had + std::max<ssize_t>(count, 0));
    if (count == 0) return;
  }
}

void require_writable(const fs::path& target) {
  const fs::path file = follow_links(target);
  struct stat existing {};
  if (::stat(file.c_str(), &existing) == 0) {
    if (S_ISDIR(existing.st_mode)) fail("write", target, "it is a folder");
    if (!S_ISREG(existing.st_mode)) fail("write", target, "it is not an ordinary file");
    if (::access(file.c_str(), W_OK) != 0) fail("write", target, errno);
  } else if (errno != ENOENT) {
    fail("write", target, errno);
  }
  const fs::path folder = file.has_parent_path() ? file.parent_path() : fs::path(".");
  if (::access(folder.c_str(), W_OK | X_OK) == 0) return;
  if (errno == ENOENT) fail("write", target, "the folder " + folder.string() + " does not exist");
  fail("write", target, errno);
}

PendingFile::PendingFile(const fs::path& target, std::string_view bytes, Durability durability)
    : name_(target), target_(follow_links(target)) {
  require_writable(target);
  const fs::path temporary =
      target_.parent_path() / concat(".bifovea-", ::getpid(), '-', std::random_device{}(), ".part");
  const int descriptor = ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0) fail("write", name_, errno);

  if (struct stat old{}; ::stat(target_.c_str(), &old) == 0) {
    ::fchmod(descriptor, old.st_mode & 0777);
  }
  int error = write_all(descriptor, bytes);
  if (error == 0 && durability == Durability::survives_a_power_cut &&
      ::fdatasync(descriptor) != 0 && errno != EINVAL) {
    error = errno;
  }
  if (::close(descriptor) != 0 && error == 0) error = errno;
  if (error != 0) {
    ::unlink(temporary.c_str());
    fail("write", name_, error);
  }
  temporary_ = temporary;
}

PendingFile::~PendingFile() {
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void PendingFile::commit() {
  if (::rename(temporary_.c_str(), target_.c_str()) != 0) fail("write", name_, errno);
  temporary_.clear();
}

}  // namespace bifovea::system
