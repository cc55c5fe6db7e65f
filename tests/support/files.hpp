#pragma once

#include <boost/test/unit_test.hpp>
#include <filesystem>
#include <string>

namespace bifovea::test {

/// BIFOVEA_TEST_DATA, else ../shared/data beside the sources.
std::filesystem::path data_folder();

/// By its path from the root of the checkout. Tests built elsewhere must run in that root.
std::filesystem::path source_file(const std::string& name);

/// A precondition. Without the data a test is skipped, or fails if BIFOVEA_TEST_ALL is set.
boost::test_tools::assertion_result has_data(boost::unit_test::test_unit_id test);

/// A program that was built beside the tests.
std::filesystem::path built_program(const std::string& name);

std::string read_bytes(const std::filesystem::path& path);
void write_bytes(const std::filesystem::path& path, const std::string& bytes);

/// A fresh folder that goes, with all in it, when this does.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::string operator/(const std::string& name) const {
    return (path_ / name).string();
  }
  /// Writes the file, and returns its path.
  [[nodiscard]] std::string file(const std::string& name, const std::string& bytes) const;
  [[nodiscard]] std::vector<std::filesystem::path> entries() const;

 private:
  std::filesystem::path path_;
};

}  // namespace bifovea::test
