// Facts about the machine, for reports and for advice.
#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bifovea/error.hpp>
#include <ctime>
#include <fstream>

#include "runtime/system.hpp"

namespace bifovea::system {

namespace fs = std::filesystem;

std::optional<std::string> first_line(const fs::path& path) {
  std::ifstream file(path);
  std::string line;
  if (!std::getline(file, line)) return std::nullopt;
  return line;
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    entries.push_back(at->path());
  }
  std::sort(entries.begin(), entries.end());
  return entries;
}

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

std::size_t resident_bytes() {
  std::size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * ::sysconf(_SC_PAGESIZE);
}

std::string time_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  ::gmtime_r(&now, &parts);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", &parts)};
}

}  // namespace bifovea::system
