#include "host/cli/faces_inputs.hpp"

#include <map>
#include <set>

#include "host/cli/outputs.hpp"
#include "host/video/frame_sink.hpp"

namespace bifovea::cli {
namespace {

namespace fs = std::filesystem;
using detail::concat;

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path whole = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : whole;
}

FacesInputs list_inputs(const std::vector<std::string>& words) {
  FacesInputs inputs;
  for (const std::string& word : words) {
    if (word == "-" || !is_folder(word)) {
      inputs.all.push_back({word, word == "-" || !video::names_image(word), {}, {}});
      continue;
    }
    try {
      for (fs::path& file : video::list_images(word)) {
        inputs.all.push_back({std::move(file), false, {}, {}});
      }
    } catch (const FileError& error) {
      inputs.unlisted.emplace_back(word, error.what());
    }
  }
  std::map<fs::path, int> uses;
  for (const FacesInput& input : inputs.all) ++uses[input.path.filename()];
  for (FacesInput& input : inputs.all) {
    const fs::path name = input.path.filename();
    input.name = uses[name] == 1 && !name.empty() ? name : input.path;
  }
  return inputs;
}

/// STEM.png for a photo, and a folder STEM for a video. Inputs of one stem keep their endings.
void name_overlays(FacesInputs& inputs, const fs::path& folder) {
  std::map<fs::path, int> uses;
  std::map<fs::path, std::string> owners;
  for (const FacesInput& input : inputs.all) {
    ++uses[input.path.stem()];
    owners[resolved(input.path)] = "the input " + input.path.string();
  }
  for (FacesInput& input : inputs.all) {
    const fs::path stem = uses[input.path.stem()] == 1 ? input.path.stem() : input.path.filename();
    const fs::path overlay = folder / (stem.string() + (input.is_video ? "/" : ".png"));
    const auto [owner, is_new] =
        owners.emplace(resolved(overlay), "that of " + input.path.string());
    if (!is_new) {
      throw ParameterError(concat("the overlay of ", input.path.string(), " would replace ",
                                  owner->second, "; give --overlay another folder for it"));
    }
    input.overlay = overlay;
  }
  inputs.overlay_folder = folder;
}

/// Returns the overlay if it is one file.
std::optional<fs::path> plan_overlay(const FacesJob& job, const std::string& overlay,
                                     FacesInputs& inputs) {
  if (overlay.empty() || overlay == "-") {
    throw ParameterError(concat("--overlay must name a file or a folder, not \"", overlay, '"'));
  }
  const bool alone = job.inputs.size() == 1 && !is_folder(job.inputs[0]);
  if (video::names_folder(overlay)) {
    for (const std::string& input : job.inputs) {
      if (!same_file(overlay + "/.", input + "/.")) continue;
      throw ParameterError(concat("the folder ", overlay, " is also an input; choose another"));
    }
    if (alone && inputs.all[0].is_video) {
      inputs.all[0].overlay = overlay;
    } else {
      name_overlays(inputs, overlay);
    }
    return std::nullopt;
  }
  if (!alone) {
    throw ParameterError("for a folder or several inputs, --overlay must be a folder, unlike " +
                         overlay);
  }
  if (inputs.all[0].is_video) {
    require_one_video("--overlay", overlay);
  } else {
    ending_among("--overlay", overlay, {".png"});
  }
  return inputs.all[0].overlay = overlay;
}

}  // namespace

FacesInputs plan_inputs(const FacesJob& job) {
  FacesInputs inputs = list_inputs(job.inputs);
  std::vector<fs::path> read;
  std::vector<fs::path> written;
  if (job.cascade) read.emplace_back(*job.cascade);
  for (const FacesInput& input : inputs.all) read.push_back(input.path);
  if (job.boxes) written.emplace_back(*job.boxes);
  if (job.overlay) {
    if (const auto file = plan_overlay(job, *job.overlay, inputs)) written.push_back(*file);
  }
  check_outputs(written, read);
  return inputs;
}

}  // namespace bifovea::cli
