#include "host/cli/outputs.hpp"

#include <deque>

#include <bifovea/error.hpp>

#include "runtime/system.hpp"
#include "runtime/text.hpp"

namespace bifovea::cli {

namespace fs = std::filesystem;

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code error;
  if (fs::equivalent(a, b, error)) return true;
  const auto resolved = [&](const fs::path& path) {
    return fs::weakly_canonical(fs::absolute(path, error), error);
  };
  return resolved(a) == resolved(b) && !error;
}

void check_outputs(const std::vector<fs::path>& outputs, const std::vector<fs::path>& inputs) {
  std::vector<fs::path> taken = inputs;
  for (const fs::path& output : outputs) {
    for (std::size_t i = 0; i < taken.size(); ++i) {
      if (!same_file(output, taken[i])) continue;
      throw ParameterError(detail::concat("the output ", output.string(), " would replace ",
                                          i < inputs.size() ? "the input " : "the other output ",
                                          taken[i].string(), "; choose another name"));
    }
    system::require_writable(output);
    taken.push_back(output);
  }
}

std::size_t ending_among(const char* option, const fs::path& path,
                         const std::vector<std::string>& endings) {
  std::string listed;
  for (std::size_t i = 0; i < endings.size(); ++i) {
    if (detail::lower_case(path.string()).ends_with(endings[i])) return i;
    listed.append(i == 0 ? "" : " or ").append(endings[i]);
  }
  throw ParameterError(detail::concat("the name given to ", option, " must end in ", listed,
                                      ", unlike \"", path.string(), '"'));
}

void require_one_video(const char* option, const std::string& name) {
  for (const char* ending : {".png", ".jpg", ".jpeg", ".m3u8", ".mpd"}) {
    if (!detail::lower_case(name).ends_with(ending)) continue;
    throw ParameterError(
        detail::concat(option, " must be one video file or a folder, unlike ", name));
  }
}

void write_together(const std::vector<Output>& outputs) {
  std::deque<system::PendingFile> pending;
  for (const Output& output : outputs) pending.emplace_back(output.path, output.bytes).close();
  for (system::PendingFile& file : pending) file.commit();
}

}  // namespace bifovea::cli
