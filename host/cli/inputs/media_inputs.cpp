#include "cli/inputs/media_inputs.hpp"

#include <map>

#include "video/folders.hpp"
#include "video/source_names.hpp"

namespace bifovea::cli {

namespace fs = std::filesystem;

fs::path MediaInput::shown_path() const {
  return video::without_password(path.string());
}

MediaInputs list_inputs(const std::vector<std::string>& words, Order order) {
  MediaInputs inputs;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (!names_input_folder(word)) {
      inputs.all.push_back({word, word == "-" || !video::names_one_picture(word), i});
      continue;
    }
    inputs.folders.push_back(word);
    try {
      InputFolder folder = read_input_folder(word, order);
      inputs.lacks_pictures |= folder.lacks_pictures;
      for (const fs::path& file : folder.images)
        inputs.all.push_back({file, video::holds_several_pictures(file), i});
    } catch (const FileError& error) {
      inputs.unlisted.emplace_back(word, error.what());
    }
  }
  std::map<fs::path, int> uses;
  for (const MediaInput& input : inputs.all) ++uses[input.shown_path().filename()];
  for (MediaInput& input : inputs.all) {
    const fs::path name = input.shown_path().filename();
    input.name = (uses[name] == 1 && !name.empty() ? name : input.shown_path()).string();
  }
  return inputs;
}

}  // namespace bifovea::cli
