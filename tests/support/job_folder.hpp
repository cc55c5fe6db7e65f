#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>

#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace bifovea::test {

/// A folder to run commands in. It holds a clip in which a square moves, as the frames in/0.png to
/// in/23.png and as in.y4m; two photos of a block, a.png and b.png; and blocks.xml, which finds it.
class JobFolder {
 public:
  using Files = std::map<std::string, std::string>;

  JobFolder();

  [[nodiscard]] Outcome run(const std::string& script) const;
  /// Of a script that must work, and whose last command gets --json.
  [[nodiscard]] nlohmann::json json_of(const std::string& script) const;
  /// Every file's bytes, hidden ones too, and an empty text for each folder.
  [[nodiscard]] Files files() const;
  /// The script must end with this status, say each part, and change no file.
  void check_harmless(int status, const std::string& script,
                      std::initializer_list<std::string> parts) const;

  TemporaryFolder folder;
};

}  // namespace bifovea::test
