#include "cli/train/examples.hpp"

#include <bifovea/io.hpp>
#include <bifovea/platform/machine.hpp>

#include "cli/common/console.hpp"
#include "cli/inputs/folder_inputs.hpp"
#include "io/picture_frames.hpp"
#include "video/folders.hpp"
#include "video/frame_order.hpp"

namespace bifovea::cli {
namespace {

namespace fs = std::filesystem;
using detail::concat;

enum class Role { crops, scenes };

HostImage<std::uint8_t> checked_grey(const Picture& picture, const fs::path& file, Role role,
                                     std::optional<int> bits) {
  constexpr int least_side = 8;
  constexpr int longest_shape = 4;
  const auto [shorter, longer] = std::minmax(picture.size.width, picture.size.height);
  if (shorter < least_side) {
    throw FileError(concat(file.string(), " is only ", picture.size, "; training needs ",
                           least_side, " pixels on each side"));
  }
  if (role == Role::crops && longer > longest_shape * shorter) {
    throw FileError(concat(file.string(), " is ", picture.size,
                           "; one side of a crop may be at most ", longest_shape,
                           " times the other"));
  }
  try {
    return to_grey(picture, picture.bits > 8 ? bits : std::nullopt);
  } catch (const ParameterError& error) {
    throw FileError(concat(file.string(), ": ", error.what(), "; raise --bits"));
  }
}

std::vector<HostImage<std::uint8_t>> read_folder(const fs::path& folder, Role role,
                                                 std::optional<int> bits) {
  const std::vector<fs::path> files = read_input_folder(folder, Order::is_free).images;
  const ProgressBar bar(files.size());
  std::vector<HostImage<std::uint8_t>> images;
  bool deep = false;
  for (const fs::path& file : files) {
    if (images.size() % 64 == 0) bar.show(images.size(), "reading " + folder.string());
    const Picture picture = io::as_seen(read_one_picture(file), bits);
    deep = deep || picture.bits > 8;
    images.push_back(checked_grey(picture, file, role, bits));
  }
  if (deep) note(folder.string() + " holds images of more than 8 bits; their top 8 are used");
  if (bits && !deep) note("--bits has no effect on " + folder.string() + ": its images are 8-bit");
  return images;
}

/// The names of its folders, or one empty name if it has none.
std::vector<std::string> pose_names(const fs::path& folder) {
  std::vector<std::string> names;
  bool holds_images = false;
  std::error_code reported_on_reading;
  for (const auto& entry : fs::directory_iterator(folder, reported_on_reading)) {
    const std::string name = entry.path().filename().string();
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

void note_files_beside_poses(const fs::path& folder) {
  std::vector<std::string> files;
  for (const fs::path& entry : system::entries_of(folder)) {
    if (fs::is_directory(entry) && !entry.filename().string().starts_with('.')) continue;
    list_passed_over(files.emplace_back(entry.string()), "it is not the folder of a pose");
  }
  if (!files.empty()) note("passing over " + listed(files) + " (it is not the folder of a pose)");
}

}  // namespace

std::vector<fs::path> folders_of(const ExampleFolders& folders) {
  std::vector<fs::path> all{folders.negatives};
  for (const std::string& name : pose_names(folders.positives)) {
    all.push_back(fs::path(folders.positives) / name);
    if (folders.validation) all.push_back(fs::path(*folders.validation) / name);
  }
  return all;
}

TrainingSet read_examples(const ExampleFolders& folders) {
  const std::vector<std::string> names = pose_names(folders.positives);
  if (folders.validation && fs::is_directory(*folders.validation) &&
      pose_names(*folders.validation) != names) {
    throw FileError(
        concat(*folders.validation, " must hold the same folders as ", folders.positives));
  }
  if (!names[0].empty()) {
    note_files_beside_poses(folders.positives);
    if (folders.validation) note_files_beside_poses(*folders.validation);
  }
  TrainingSet examples;
  for (const std::string& name : names) {
    const auto within = [&](const fs::path& folder) {
      return name.empty() ? folder : folder / name;
    };
    TrainingPose& pose = examples.poses.emplace_back();
    pose.name = name.empty() ? folders.positives : name;
    pose.crops = read_folder(within(folders.positives), Role::crops, folders.bits);
    if (folders.validation)
      pose.validation = read_folder(within(*folders.validation), Role::crops, folders.bits);
  }
  examples.scenes = read_folder(folders.negatives, Role::scenes, folders.bits);
  return examples;
}

}  // namespace bifovea::cli
