#pragma once

#include <unistd.h>

#include <cerrno>
#include <string_view>
#include <utility>

namespace bifovea::system {

/// Owns a file descriptor, which is negative once it is closed or if opening it failed.
class Handle {
 public:
  explicit Handle(int descriptor) : descriptor_(descriptor) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { close(); }

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }

  /// False, with errno set, if that fails.
  bool close() { return !is_open() || ::close(std::exchange(descriptor_, -1)) == 0; }

  /// Returns 0 or an errno value.
  [[nodiscard]] int write_all(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) return errno;
      if (written > 0) bytes.remove_prefix(written);
    }
    return 0;
  }

 private:
  int descriptor_;
};

}  // namespace bifovea::system
