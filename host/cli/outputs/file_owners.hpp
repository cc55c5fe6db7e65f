#pragma once

#include <map>
#include <variant>

#include <bifovea/platform/files.hpp>

namespace bifovea::cli {

/// A file that is there, under whichever name or link; else the whole path that it would get.
using Place = std::variant<system::FileId, std::filesystem::path>;

Place place_of(const std::filesystem::path& path);

/// Which of a run's inputs and outputs has each place.
class FileOwners {
 public:
  /// `owner` is as "the input a.png". Inputs may share a place.
  void add_input(const Place& place, const std::string& owner);
  /// These two throw a ParameterError if another has the place. `option` is as "--masks".
  void add_output(const std::filesystem::path& path, const std::string& option);
  void require_free(const std::filesystem::path& path, const std::string& option) const;

  /// Null if none has it.
  [[nodiscard]] const std::string* owner_of(const std::filesystem::path& path) const;

 private:
  std::map<Place, std::string> owners_;
};

}  // namespace bifovea::cli
