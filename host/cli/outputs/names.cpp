#include "cli/outputs/names.hpp"

#include <bifovea/error.hpp>
#include <bifovea/internal/text.hpp>
#include <bifovea/platform/files.hpp>

#include "io/file_kinds.hpp"

namespace bifovea::cli {

namespace fs = std::filesystem;

std::size_t ending_among(const char* option, const fs::path& path,
                         const std::vector<std::string>& endings) {
  for (std::size_t i = 0; i < endings.size(); ++i) {
    if (detail::lower_case(path.string()).ends_with(endings[i])) return i;
  }
  if (system::is_stream(path)) return 0;
  throw ParameterError(detail::concat("the name given to ", option, " must end in ",
                                      detail::one_of(endings), ", unlike \"", path.string(), '"'));
}

void require_one_video(const char* option, const std::string& name) {
  if (!io::names_one_video(name))
    throw ParameterError(
        detail::concat(option, " must be one video file or a folder, unlike ", name));
}

bool names_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored) || (!path.has_extension() && !system::is_stream(path));
}

}  // namespace bifovea::cli
