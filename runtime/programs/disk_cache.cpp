#include "programs/disk_cache.hpp"

#include <bifovea/error.hpp>
#include <bifovea/internal/checksum.hpp>
#include <bifovea/platform/environment.hpp>
#include <bifovea/platform/files.hpp>

namespace bifovea::detail {
namespace {

constexpr std::size_t max_entry_bytes = std::size_t{256} << 20;

std::string header_for(std::string_view body) {
  return "bifovea program 1\n" + checksum(body) + '\n';
}

std::string framed(const std::string& key) {
  return concat(key.size(), '\n', key);
}

}  // namespace

DiskCache DiskCache::from_environment() {
  if (const auto folder = system::environment("BIFOVEA_CACHE_DIR")) return DiskCache(*folder);
  if (const auto folder = system::user_cache_folder()) return DiskCache(*folder / "bifovea");
  return DiskCache(std::nullopt);
}

std::filesystem::path DiskCache::entry_path(const std::string& key) const {
  return *folder_ / (checksum(key) + ".program");
}

std::optional<std::string> DiskCache::load(const std::string& key) const {
  if (!folder_) return std::nullopt;
  std::string entry;
  try {
    system::InputFile(entry_path(key)).read_at_least(entry, max_entry_bytes);
  } catch (const FileError&) {
    return std::nullopt;
  }
  const std::size_t header_bytes = header_for({}).size();
  if (entry.size() < header_bytes) return std::nullopt;
  const std::string_view body = std::string_view(entry).substr(header_bytes);
  const std::string framed_key = framed(key);
  if (!entry.starts_with(header_for(body)) || !body.starts_with(framed_key)) return std::nullopt;
  return std::string(body.substr(framed_key.size()));
}

void DiskCache::store(const std::string& key, const std::string& binary) const {
  if (!folder_ || binary.empty()) return;
  std::error_code ignored;
  std::filesystem::create_directories(*folder_, ignored);
  const std::string body = framed(key) + binary;
  try {
    system::PendingFile(entry_path(key), header_for(body) + body,
                        system::Durability::survives_a_crash_of_the_process)
        .commit();
  } catch (const FileError&) {
    // The next run compiles again.
  }
}

}  // namespace bifovea::detail
