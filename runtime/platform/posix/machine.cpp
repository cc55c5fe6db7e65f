// Facts about the machine, for reports and for advice.
#include <grp.h>
#include <pwd.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <bifovea/error.hpp>
#include <fstream>

#include <bifovea/platform/machine.hpp>

namespace bifovea::system {

namespace fs = std::filesystem;

NodeAccess access_to(const fs::path& node) {
  NodeAccess access{::access(node.c_str(), R_OK | W_OK) == 0};
  struct stat status {};
  if (::stat(node.c_str(), &status) != 0) return access;
  access.group_allowed = (status.st_mode & S_IRGRP) != 0 && (status.st_mode & S_IWGRP) != 0;
  access.group = std::to_string(status.st_gid);
  const group* owners = ::getgrgid(status.st_gid);
  if (owners == nullptr) return access;
  access.group = owners->gr_name;
  const passwd* user = ::getpwuid(::getuid());
  for (char** member = owners->gr_mem; user != nullptr && *member != nullptr; ++member) {
    if (std::string_view(*member) == user->pw_name) access.user_listed = true;
  }
  return access;
}

std::string system_name() {
  utsname names{};
  ::uname(&names);
  return detail::concat(names.sysname, ' ', names.release, ' ', names.machine);
}

std::string processor_name() {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return {};
}

std::size_t page_bytes() {
  return ::sysconf(_SC_PAGESIZE);
}

std::size_t resident_bytes() {
  std::size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * page_bytes();
}

std::optional<std::size_t> memory_left() {
  std::optional<std::size_t> left;
  // Each limit, and the field of statm that counts towards it.
  for (const auto& [resource, field] : {std::pair{RLIMIT_AS, 0}, {RLIMIT_DATA, 5}}) {
    rlimit limit{};
    if (::getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    std::ifstream counts("/proc/self/statm");
    std::size_t pages = 0;
    for (int i = 0; i <= field; ++i) counts >> pages;
    const std::size_t used = std::min<std::size_t>(pages * page_bytes(), limit.rlim_cur);
    left = std::min<std::size_t>(left.value_or(SIZE_MAX), limit.rlim_cur - used);
  }
  return left;
}

std::optional<std::size_t> container_memory() {
  for (const char* file :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (std::size_t bytes = 0; std::ifstream(file) >> bytes) return bytes;
  }
  return std::nullopt;
}

}  // namespace bifovea::system
