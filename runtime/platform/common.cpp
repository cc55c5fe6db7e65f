// The parts of environment.hpp and machine.hpp that are the same on every platform.
#include <algorithm>
#include <chrono>
#include <fstream>
#include <iomanip>
#include <sstream>

#include <bifovea/error.hpp>
#include <bifovea/platform/environment.hpp>
#include <bifovea/platform/machine.hpp>

namespace bifovea::system {

void* Library::require(const char* symbol) const {
  void* address = find(symbol);
  if (address == nullptr)
    throw DeviceError(detail::concat(name_, " is too old: it has no ", symbol));
  return address;
}

std::optional<std::string> first_line(const std::filesystem::path& path) {
  std::ifstream file(path);
  std::string line;
  if (!std::getline(file, line)) return std::nullopt;
  return line;
}

std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> entries;
  std::error_code error;
  for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end;
       at.increment(error)) {
    entries.push_back(at->path());
  }
  std::sort(entries.begin(), entries.end());
  return entries;
}

std::string time_now() {
  using namespace std::chrono;
  const auto now = floor<seconds>(system_clock::now());
  const year_month_day date(floor<days>(now));
  const hh_mm_ss time(now - floor<days>(now));
  std::ostringstream text;
  text << static_cast<int>(date.year()) << std::setfill('0');
  const auto add = [&](char mark, long long number) { text << mark << std::setw(2) << number; };
  add('-', static_cast<unsigned>(date.month()));
  add('-', static_cast<unsigned>(date.day()));
  add('T', time.hours().count());
  add(':', time.minutes().count());
  add(':', time.seconds().count());
  return text.str() + 'Z';
}

}  // namespace bifovea::system
