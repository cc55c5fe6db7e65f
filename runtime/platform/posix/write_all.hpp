#pragma once

#include <unistd.h>

#include <cerrno>
#include <string_view>

namespace bifovea::system {

/// Returns 0 or an errno value.
inline int write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) bytes.remove_prefix(written);
  }
  return 0;
}

}  // namespace bifovea::system
