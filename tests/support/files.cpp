#include "tests/support/files.hpp"

#include <fstream>
#include <iostream>
#include <random>
#include <sstream>

#include <bifovea/platform/environment.hpp>

namespace bifovea::test {

namespace fs = std::filesystem;

fs::path data_folder() {
  return system::environment("BIFOVEA_TEST_DATA").value_or(source_file("../shared/data").string());
}

fs::path source_file(const std::string& name) {
  return (fs::exists(BIFOVEA_SOURCES) ? BIFOVEA_SOURCES : fs::current_path()) / name;
}

boost::test_tools::assertion_result has_data(boost::unit_test::test_unit_id /*test*/) {
  if (fs::is_directory(data_folder()) || system::environment("BIFOVEA_TEST_ALL")) return true;
  std::cout << "SKIPPED: there is no test data at " << data_folder() << '\n';
  return false;
}

fs::path built_program(const std::string& name) {
  return system::program_folder() / name;
}

std::string read_bytes(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  BOOST_TEST_REQUIRE(file.is_open(), "cannot open " << path);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

void write_bytes(const fs::path& path, const std::string& bytes) {
  std::ofstream file(path, std::ios::binary);
  file << bytes << std::flush;
  BOOST_TEST_REQUIRE(file.good(), "cannot write " << path);
}

TemporaryFolder::TemporaryFolder()
    : path_(fs::temp_directory_path() /
            ("bifovea-test-" + std::to_string(std::random_device{}()))) {
  BOOST_TEST_REQUIRE(fs::create_directory(path_));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string TemporaryFolder::file(const std::string& name, const std::string& bytes) const {
  write_bytes(path_ / name, bytes);
  return (path_ / name).string();
}

std::vector<fs::path> TemporaryFolder::entries() const {
  return {fs::directory_iterator(path_), fs::directory_iterator()};
}

}  // namespace bifovea::test
