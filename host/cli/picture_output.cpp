#include "host/cli/picture_output.hpp"

#include <bifovea/io.hpp>

#include "host/cli/outputs.hpp"
#include "runtime/text.hpp"

namespace bifovea::cli {
namespace {

namespace fs = std::filesystem;
using detail::concat;

fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path whole = fs::weakly_canonical(fs::absolute(path, error), error);
  return ((error ? path : whole) / "").parent_path();
}

/// Says why an input that was given a still picture's name counts as a video.
void require_video_name(const MediaInput& input, const std::string& option,
                        const std::string& target) {
  if (detail::lower_case(target).ends_with(".png")) {
    if (std::error_code error; input.path != "-" && !fs::exists(input.path, error)) {
      throw FileError(concat("cannot read ", input.path.string(), ": there is no such file"));
    }
    throw ParameterError(
        concat(input.name, " is not a PNG, JPEG, PNM or NPY image and is taken for a video, so ",
               option, " must be one video file or a folder, unlike ", target));
  }
  require_one_video(option.c_str(), target);
}

}  // namespace

void require_usable_folder(const fs::path& folder) {
  std::error_code ignored;
  fs::path existing = resolved(folder);
  while (!fs::exists(existing, ignored) && existing.has_relative_path())
    existing = existing.parent_path();
  if (!fs::is_directory(existing, ignored)) {
    throw FileError(
        concat("cannot make the folder ", folder.string(), ": ", existing.string(), " is a file"));
  }
  system::require_writable(existing / ".bifovea");
}

OutputNames::OutputNames(const MediaInputs& inputs) : inputs_(inputs) {
  for (const MediaInput& input : inputs.all) add_input(input.path);
}

void OutputNames::add_input(const fs::path& path) {
  files_.push_back(path);
  owners_[resolved(path)] = "the input " + path.string();
}

void OutputNames::add_file(const std::string& option, const fs::path& path) {
  check_outputs({path}, files_);
  claim("the output of " + option, path);
}

void OutputNames::claim(const std::string& owner, const fs::path& path) {
  const auto [earlier, is_new] = owners_.emplace(resolved(path), owner);
  if (!is_new)
    throw ParameterError(concat(owner, " would replace ", earlier->second,
                                "; choose another place than ", path.string()));
}

PictureOutput::PictureOutput(OutputNames& names, const std::string& option,
                             const std::optional<std::string>& target) {
  if (!target) return;
  if (target->empty() || target == "-")
    throw ParameterError(concat(option, " must name a file or a folder, not \"", *target, '"'));
  const MediaInputs& inputs = names.inputs();
  const bool is_one_video = inputs.is_alone() && inputs.all[0].is_video;
  if (video::names_folder(*target)) {
    for (const std::string& folder : inputs.folders) {
      if (same_file(*target + "/.", folder + "/."))
        throw ParameterError(concat("the folder ", *target, " is also an input; choose another"));
    }
    require_usable_folder(*target);
    if (!is_one_video) {
      name_within(names, option, *target);
      return;
    }
    names.claim("the output of " + option, *target);
  } else {
    if (!inputs.is_alone())
      throw ParameterError(concat("for a folder or several inputs, ", option,
                                  " must be a folder, unlike ", *target,
                                  "; end a new folder's name with / if it has a dot"));
    if (is_one_video) {
      require_video_name(inputs.all[0], option, *target);
    } else {
      ending_among(option.c_str(), *target, {".png"});
    }
    names.add_file(option, *target);
  }
  paths_[inputs.all.data()] = *target;
}

void PictureOutput::name_within(OutputNames& names, const std::string& option,
                                const fs::path& folder) {
  std::map<fs::path, int> uses;
  std::map<fs::path, int> names_used;
  for (const MediaInput& input : names.inputs().all) ++uses[input.path.stem()];
  for (const MediaInput& input : names.inputs().all) {
    if (++names_used[input.path.filename()] > 1) {
      throw ParameterError(concat("two inputs are named ", input.path.filename().string(), ", so ",
                                  option, " needs a run for each folder"));
    }
    const fs::path stem = uses[input.path.stem()] == 1 ? input.path.stem() : input.path.filename();
    paths_[&input] = folder / (stem.string() + (input.is_video ? "/" : ".png"));
    names.claim(concat("the output of ", option, " for ", input.path.string()), paths_[&input]);
  }
}

std::optional<fs::path> PictureOutput::png_for(const MediaFrame& frame) {
  fs::path path = paths_.at(&frame.input);
  if (frame.number) {
    if (!video::names_folder(path)) return std::nullopt;
    path /= video::PngFolder::name_of(*frame.number);
  }
  if (path.has_parent_path()) video::make_folder(path.parent_path());
  return path;
}

void PictureOutput::write(const MediaFrame& frame, const HostImage<Rgb>& picture) {
  if (const auto path = png_for(frame)) return write_png(*path, picture);
  // Out of video_ until the frame is written, so that a video that fails is never put in place.
  auto video = video_ ? std::move(video_)
                      : video::create_frames(paths_.at(&frame.input), picture.size(), frame.rate);
  video->write(frame.number.value_or(0), picture);
  video_ = std::move(video);
}

void PictureOutput::write(const MediaFrame& frame, const HostImage<std::uint8_t>& picture) {
  if (const auto path = png_for(frame)) return write_png(*path, picture);
  HostImage<Rgb> grey(picture.size());
  std::ranges::transform(picture.pixels(), grey.data(), [](std::uint8_t value) {
    return Rgb{value, value, value};
  });
  write(frame, grey);
}

void PictureOutput::end_video() {
  if (const auto video = std::move(video_)) video->finish();
}

}  // namespace bifovea::cli
