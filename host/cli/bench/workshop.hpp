#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace bifovea::cli {

/// A private temporary folder for what the benchmark exchanges with the programs that it starts.
/// It goes, with all in it, when this does.
class Workshop {
 public:
  Workshop();
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  ~Workshop();

  [[nodiscard]] std::string path_of(const std::string& name) const;
  void write(const std::string& name, std::string_view bytes) const;
  [[nodiscard]] std::string read(const std::string& name) const;

  /// Returns the program's standard output. If it fails, throws an Error with its last words.
  [[nodiscard]] std::string run(const std::vector<std::string>& words) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace bifovea::cli
