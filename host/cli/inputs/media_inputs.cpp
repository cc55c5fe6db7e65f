#include "cli/inputs/media_inputs.hpp"

#include <map>

#include "video/frame_source.hpp"

namespace bifovea::cli {

namespace fs = std::filesystem;

MediaInputs list_inputs(const std::vector<std::string>& words, Order order) {
  MediaInputs inputs;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (!names_input_folder(word)) {
      inputs.all.push_back({word, word == "-" || !video::names_image(word), i});
      continue;
    }
    inputs.folders.push_back(word);
    try {
      InputFolder folder = read_input_folder(word, order);
      inputs.lacks_pictures |= folder.lacks_pictures;
      for (fs::path& file : folder.images) inputs.all.push_back({std::move(file), false, i});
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
