#include "host/cli/train_examples.hpp"

#include <bifovea/io.hpp>

#include "host/cli/console.hpp"
#include "host/video/frame_source.hpp"

namespace bifovea::cli {
namespace {

namespace fs = std::filesystem;
using detail::concat;

std::vector<HostImage<std::uint8_t>> read_folder(const fs::path& folder) {
  constexpr int least_side = 8;
  const std::vector<fs::path> files = video::list_images(folder);
  const ProgressBar bar(files.size());
  std::vector<HostImage<std::uint8_t>> images;
  bool deep = false;
  for (const fs::path& file : files) {
    if (images.size() % 64 == 0) bar.show(images.size(), "reading " + folder.string());
    const Picture picture = read_picture(file);
    if (std::min(picture.size.width, picture.size.height) < least_side) {
      throw FileError(concat(file.string(), " is only ", picture.size, "; training needs ",
                             least_side, " pixels on each side"));
    }
    deep = deep || picture.bits > 8;
    images.push_back(to_grey(picture));
  }
  if (deep) note(folder.string() + " holds images of more than 8 bits; their top 8 are used");
  return images;
}

/// The names of its folders, or one empty name if it has none.
std::vector<std::string> pose_names(const fs::path& folder) {
  std::vector<std::string> names;
  bool holds_images = false;
  std::error_code reported_on_reading;
  for (const auto& entry : fs::directory_iterator(folder, reported_on_reading)) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.')) continue;
    if (entry.is_directory(reported_on_reading)) {
      names.push_back(name);
    } else {
      holds_images = holds_images || video::names_image(name);
    }
  }
  if (names.empty()) return {""};
  if (holds_images) {
    throw FileError(concat(folder.string(), " holds both images and the folder ", names[0],
                           "; it must hold crops, or else a folder of them for each pose"));
  }
  std::ranges::sort(names, video::in_natural_order);
  return names;
}

}  // namespace

TrainingSet read_examples(const ExampleFolders& folders) {
  const std::vector<std::string> names = pose_names(folders.positives);
  if (folders.validation && fs::is_directory(*folders.validation) &&
      pose_names(*folders.validation) != names) {
    throw FileError(
        concat(*folders.validation, " must hold the same folders as ", folders.positives));
  }
  TrainingSet examples;
  for (const std::string& name : names) {
    const auto within = [&](const fs::path& folder) {
      return name.empty() ? folder : folder / name;
    };
    TrainingPose& pose = examples.poses.emplace_back();
    pose.name = name.empty() ? folders.positives : name;
    pose.crops = read_folder(within(folders.positives));
    if (folders.validation) pose.validation = read_folder(within(*folders.validation));
  }
  std::error_code reported_on_reading;
  if (std::ranges::any_of(
          fs::directory_iterator(folders.negatives, reported_on_reading),
          [&](const auto& entry) { return entry.is_directory(reported_on_reading); })) {
    note("the folders inside " + folders.negatives + " are passed over");
  }
  examples.scenes = read_folder(folders.negatives);
  return examples;
}

}  // namespace bifovea::cli
