#include "cli/outputs/file_owners.hpp"

#include <bifovea/error.hpp>

namespace bifovea::cli {

namespace fs = std::filesystem;

Place place_of(const fs::path& path) {
  if (const auto id = system::id_of(path)) return *id;
  std::error_code error;
  const fs::path whole =
      fs::weakly_canonical(fs::absolute(system::follow_links(path), error), error);
  return ((error ? path : whole) / "").parent_path();
}

void FileOwners::add_input(const Place& place, const std::string& owner) {
  owners_.emplace(place, owner);
}

void FileOwners::add_output(const fs::path& path, const std::string& option) {
  require_free(path, option);
  owners_.emplace(place_of(path), "the other output, that of " + option);
}

void FileOwners::require_free(const fs::path& path, const std::string& option) const {
  const std::string* earlier = owner_of(path);
  if (earlier == nullptr) return;
  throw ParameterError(detail::concat("the output of ", option, " would replace ", *earlier,
                                      "; choose another place than ", path.string()));
}

const std::string* FileOwners::owner_of(const fs::path& path) const {
  const auto found = owners_.find(place_of(path));
  return found == owners_.end() ? nullptr : &found->second;
}

}  // namespace bifovea::cli
