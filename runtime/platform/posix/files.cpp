#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <algorithm>
#include <bifovea/error.hpp>
#include <random>
#include <system_error>
#include <utility>

#include <bifovea/internal/stopwatch.hpp>
#include <bifovea/platform/files.hpp>

#include "platform/posix/handle.hpp"
#include "platform/posix/paths.hpp"

namespace bifovea::system {
namespace {

namespace fs = std::filesystem;
using detail::concat;

[[noreturn]] void fail(const char* action, const fs::path& path, const std::string& reason) {
  throw FileError(concat("cannot ", action, ' ', path.string(), ": ", reason));
}

[[noreturn]] void fail(const char* action, const fs::path& path, int error) {
  fail(action, path, std::generic_category().message(error));
}

/// Opening /dev/stdout anew would lose the shell's >>, and fails for a socket.
int open_stream(const fs::path& path) {
  if (const auto inherited = descriptor_named(path)) return ::fcntl(*inherited, F_DUPFD_CLOEXEC, 0);
  return ::open(path.c_str(), O_WRONLY | O_NOCTTY | O_CLOEXEC);
}

std::unique_ptr<Handle> opened(int descriptor, const char* action, const fs::path& path) {
  if (descriptor < 0) fail(action, path, errno);
  return std::make_unique<Handle>(descriptor);
}

/// False if the time has run out.
bool wait_until_readable(int descriptor, const StopFlag& stop, std::optional<double> seconds) {
  constexpr int milliseconds_between_looks = 50;
  pollfd watched{descriptor, POLLIN, 0};
  for (const detail::Stopwatch waited; !seconds || waited.milliseconds() <= 1000 * *seconds;) {
    if (stop) throw Stopped();
    if (::poll(&watched, 1, milliseconds_between_looks) > 0) return true;
  }
  return false;
}

}  // namespace

// With a flag to watch, opening a named pipe must not block either.
InputFile::InputFile(fs::path path, const StopFlag* stop)
    : path_(std::move(path)),
      handle_(
          opened(::open(path_.c_str(), O_RDONLY | O_CLOEXEC | (stop != nullptr ? O_NONBLOCK : 0)),
                 "read", path_)),
      stop_(stop) {}

InputFile::InputFile(std::unique_ptr<Handle> open, fs::path name, const StopFlag* stop)
    : path_(std::move(name)), handle_(std::move(open)), stop_(stop) {}

InputFile::~InputFile() = default;

std::unique_ptr<InputFile> InputFile::standard_input(const StopFlag* stop) {
  const fs::path name = "standard input";
  return std::make_unique<InputFile>(
      opened(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), "read", name), name, stop);
}

void InputFile::read_at_least(std::string& bytes, std::size_t size) {
  constexpr std::size_t step = std::size_t{1} << 16;
  while (bytes.size() < size) {
    if (stop_ != nullptr && !wait_until_readable(handle_->descriptor(), *stop_, timeout_))
      fail("read", path_, timeout_text(timeout_.value()));
    const std::size_t had = bytes.size();
    bytes.resize(had + step);
    const ssize_t count = ::read(handle_->descriptor(), bytes.data() + had, step);
    if (count < 0 && errno != EINTR && errno != EAGAIN) fail("read", path_, errno);
    bytes.resize(had + std::max<ssize_t>(count, 0));
    if (count == 0) return;
  }
}

std::string timeout_text(double seconds) {
  return concat("it timed out: nothing came within the timeout of ", seconds, " s");
}

void require_writable(const fs::path& target) {
  if (const auto inherited = descriptor_named(target)) {
    if ((::fcntl(*inherited, F_GETFL) & O_ACCMODE) != O_RDONLY) return;
    fail("write", target, "it is open only for reading");
  }
  if (is_stream(target)) {
    if (::access(target.c_str(), W_OK) != 0) fail("write", target, errno);
    return;
  }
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
    : name_(target),
      target_(follow_links(target)),
      durability_(durability),
      is_stream_(is_stream(target)) {
  require_writable(target);
  if (is_stream_) {
    handle_ = opened(open_stream(target), "write", name_);
  } else {
    temporary_ =
        target_.parent_path() / concat(".bifovea-", ::getpid(), '-', std::random_device{}(),
                                       ".part", name_.extension().string());
    handle_ = opened(::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666),
                     "write", name_);
  }
  if (struct stat old{}; !is_stream_ && ::stat(target_.c_str(), &old) == 0)
    ::fchmod(handle_->descriptor(), old.st_mode & 0777);
  append(bytes);
}

PendingFile::~PendingFile() {
  discard();
}

void PendingFile::discard() noexcept {
  handle_->close();
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
  temporary_.clear();
}

void PendingFile::append(std::string_view bytes) {
  const int error = handle_->write_all(bytes);
  if (error == 0) return;
  discard();
  fail("write", name_, error);
}

void PendingFile::close() {
  if (!handle_->is_open()) return;
  const bool synced = is_stream_ || durability_ != Durability::survives_a_power_cut ||
                      ::fdatasync(handle_->descriptor()) == 0 || errno == EINVAL;
  if (synced && handle_->close()) return;
  const int error = errno;
  discard();
  fail("write", name_, error);
}

void PendingFile::commit() {
  close();
  if (is_stream_) return;
  if (temporary_.empty()) fail("write", name_, "an earlier write to it failed");
  if (::rename(temporary_.c_str(), target_.c_str()) != 0) fail("write", name_, errno);
  temporary_.clear();
}

}  // namespace bifovea::system
