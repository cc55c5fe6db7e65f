#include "cli/bench/workshop.hpp"

#include <bifovea/error.hpp>
#include <fstream>
#include <random>

#include <bifovea/platform/files.hpp>
#include <bifovea/platform/process.hpp>

namespace bifovea::cli {

Workshop::Workshop() try {
  namespace fs = std::filesystem;
  std::random_device random;
  do {
    folder_ = fs::temp_directory_path() / detail::concat("bifovea-bench-", random());
  } while (!fs::create_directory(folder_));
  fs::permissions(folder_, fs::perms::owner_all);
} catch (const std::filesystem::filesystem_error& error) {
  throw FileError("cannot make a temporary folder: " + error.code().message());
}

Workshop::~Workshop() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string Workshop::path_of(const std::string& name) const {
  return (folder_ / name).string();
}

void Workshop::write(const std::string& name, std::string_view bytes) const {
  system::PendingFile(folder_ / name, bytes, system::Durability::survives_a_crash_of_the_process)
      .commit();
}

std::string Workshop::read(const std::string& name) const {
  std::ifstream file(folder_ / name, std::ios::binary);
  return detail::concat(file.rdbuf());
}

std::string Workshop::run(const std::vector<std::string>& words) const {
  const int status = system::run_program(words, folder_ / "output", folder_ / "errors");
  if (status == 0) return read("output");
  std::string said = read("errors");
  said.erase(said.find_last_not_of("\r\n") + 1);
  said.erase(0, said.rfind('\n') + 1);
  throw Error(said.empty() ? detail::concat(words[0], " ended with status ", status) : said);
}

}  // namespace bifovea::cli
