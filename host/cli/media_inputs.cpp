#include "host/cli/media_inputs.hpp"

#include <map>

#include "host/cli/console.hpp"
#include "host/video/frame_source.hpp"

namespace bifovea::cli {

namespace fs = std::filesystem;

void note_foreign_images(const fs::path& folder) {
  std::vector<fs::path> names;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (video::names_foreign_image(entry.path()) && !video::names_image(entry.path()))
      names.push_back(entry.path());
  }
  if (names.empty()) return;
  note(detail::concat("passing over ", counted(std::ssize(names), "picture"), " such as ",
                      std::ranges::min(names).string(),
                      ": only PNG, JPEG, PNM and NPY are read from a folder"));
}

MediaInputs list_inputs(const std::vector<std::string>& words) {
  MediaInputs inputs;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (std::error_code ignored; word == "-" || !fs::is_directory(word, ignored)) {
      inputs.all.push_back({word, word == "-" || !video::names_image(word), i});
      continue;
    }
    inputs.folders.push_back(word);
    note_foreign_images(word);
    try {
      for (fs::path& file : video::list_images(word))
        inputs.all.push_back({std::move(file), false, i});
    } catch (const FileError& error) {
      inputs.unlisted.emplace_back(word, error.what());
    }
  }
  std::map<fs::path, int> uses;
  for (const MediaInput& input : inputs.all) ++uses[input.path.filename()];
  for (MediaInput& input : inputs.all) {
    const fs::path name = input.path.filename();
    input.name = uses[name] == 1 && !name.empty() ? name : input.path;
  }
  return inputs;
}

}  // namespace bifovea::cli
