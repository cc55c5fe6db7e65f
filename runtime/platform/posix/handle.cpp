#include "platform/handle.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>
#include <utility>

#include "platform/posix/paths.hpp"

namespace bifovea::system {
namespace {

namespace fs = std::filesystem;

int checked(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

std::unique_ptr<Handle> owning(int descriptor) {
  return std::make_unique<Handle>(checked(descriptor));
}

}  // namespace

std::unique_ptr<Handle> Handle::for_reading(const fs::path& path, bool may_give_up) {
  return owning(::open(path.c_str(), O_RDONLY | O_CLOEXEC | (may_give_up ? O_NONBLOCK : 0)));
}

std::unique_ptr<Handle> Handle::for_standard_input() {
  return owning(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0));
}

// Opening /dev/stdout anew would lose the shell's >>, and fails for a socket.
std::unique_ptr<Handle> Handle::for_stream(const fs::path& path) {
  if (const auto inherited = descriptor_named(path))
    return owning(::fcntl(*inherited, F_DUPFD_CLOEXEC, 0));
  return owning(::open(path.c_str(), O_WRONLY | O_NOCTTY | O_CLOEXEC));
}

std::unique_ptr<Handle> Handle::for_new_file(const fs::path& path, const fs::path& replaced) {
  auto handle = owning(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (struct stat old{}; ::stat(replaced.c_str(), &old) == 0)
    ::fchmod(static_cast<int>(handle->native_), old.st_mode & 0777);
  return handle;
}

std::optional<std::size_t> Handle::read(std::span<char> bytes,
                                        const std::function<bool()>& gives_up) const {
  constexpr int milliseconds_between_looks = 50;
  pollfd watched{static_cast<int>(native_), POLLIN, 0};
  while (!gives_up || !gives_up()) {
    if (gives_up && ::poll(&watched, 1, milliseconds_between_looks) <= 0) continue;
    const ssize_t count = ::read(watched.fd, bytes.data(), bytes.size());
    if (count >= 0) return count;
    if (errno != EINTR && errno != EAGAIN) checked(-1);
  }
  return std::nullopt;
}

void Handle::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(static_cast<int>(native_), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) checked(-1);
    if (written > 0) bytes.remove_prefix(written);
  }
}

void Handle::flush_to_disk() const {
  if (::fdatasync(static_cast<int>(native_)) != 0 && errno != EINVAL) checked(-1);
}

void Handle::close() {
  checked(::close(static_cast<int>(std::exchange(native_, closed))));
}

void Handle::abandon() noexcept {
  if (is_open()) ::close(static_cast<int>(std::exchange(native_, closed)));
}

void replace_file(const fs::path& from, const fs::path& to) {
  checked(::rename(from.c_str(), to.c_str()));
}

void check_access(const fs::path& path) {
  if (!descriptor_named(path)) checked(::access(path.c_str(), W_OK));
}

bool is_input_stream(const fs::path& path) {
  const auto inherited = descriptor_named(path);
  return inherited && (::fcntl(*inherited, F_GETFL) & O_ACCMODE) == O_RDONLY;
}

}  // namespace bifovea::system
