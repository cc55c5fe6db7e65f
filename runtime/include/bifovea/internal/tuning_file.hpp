// What `bifovea tune` found for a device, kept beside the program cache.
// docs/reference/file-formats.md has the format.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace bifovea::backend {
class Device;
}

namespace bifovea::detail {

/// Values by name. The runtime only keeps them; algorithms/core/variants/knobs.hpp gives them their
/// meaning.
using Choices = std::map<std::string, int, std::less<>>;

struct StoredTuning {
  enum class State { absent, current, stale, damaged };

  State state = State::absent;
  std::string reason = {};  ///< Why it is stale or damaged.
  Choices choices = {};     ///< Empty unless it is current.
};

/// One device's file. Its name follows the device alone, so tuning again replaces a stale one.
class TuningFile {
 public:
  TuningFile(const std::optional<std::filesystem::path>& folder, const backend::Device& device);

  /// Empty if there is no cache folder.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// It never throws: what cannot be used has no choices.
  [[nodiscard]] StoredTuning load() const;

  /// Makes the folder, and throws the FileError that store() would meet.
  void prepare() const;
  void store(const Choices& choices) const;
  /// False if there was nothing to forget.
  [[nodiscard]] bool forget() const;

 private:
  std::string device_;
  std::string driver_;
  std::filesystem::path path_;
};

struct Lookup {
  std::string name;
  std::vector<int> allowed;
  int otherwise;  ///< What the algorithm does without a choice.
};

/// The choices that algorithms built on a device follow. Change it only while none is being built.
struct Tuning {
  Choices choices;
  /// Told of each choice that an algorithm looks up, so that the tuner knows what to try.
  std::function<void(const Lookup&)> on_lookup = {};
};

/// False if BIFOVEA_TUNING is "off". Throws a ParameterError if it is neither that nor "on".
bool stored_tuning_is_wanted();

}  // namespace bifovea::detail
