#include "cli/outputs/picture_output.hpp"

#include <utility>

#include <bifovea/internal/text.hpp>
#include <bifovea/io.hpp>

#include "cli/common/console.hpp"
#include "io/file_kinds.hpp"
#include "io/formats.hpp"
#include "io/picture_frames.hpp"
#include "video/folders.hpp"

namespace bifovea::cli {
namespace {

namespace fs = std::filesystem;
using detail::concat;

/// Says why an input that was given a still picture's name counts as a video.
void require_video_name(const MediaInput& input, const std::string& option,
                        const std::string& target) {
  if (!io::names_one_video(target) && io::has_readable_ending(target)) {
    if (std::error_code error; input.path != "-" && !fs::exists(input.path, error)) {
      throw FileError(concat("cannot read ", input.path.string(), ": there is no such file"));
    }
    const std::string kind = video::holds_several_pictures(input.path)
                                 ? "a file of several pictures"
                                 : io::foreign_format_of(input.path)
                                       .value_or("not one " + io::readable_formats + " image");
    throw ParameterError(concat(input.name, " is ", kind, " and is taken for a video, so ", option,
                                " must be one video file or a folder, unlike ", target));
  }
  require_one_video(option.c_str(), target);
}

/// Release 0.1.0 took these formats for videos, and so let FFmpeg write their outputs.
bool suits_a_video_of_one_frame(const MediaInput& photo, const std::string& target,
                                const std::vector<std::string>& endings) {
  const bool was_a_video =
      detail::contains(" .bmp .gif .tif .tiff .webp ", ' ' + io::ending_of(photo.path) + ' ');
  return was_a_video && io::names_one_video(target) && !system::is_stream(target) &&
         std::ranges::count(endings, io::ending_of(target)) == 0;
}

}  // namespace

void add_inputs(Outputs& outputs, const MediaInputs& inputs) {
  for (const std::string& folder : inputs.folders) outputs.add_input(folder);
  for (const MediaInput& input : inputs.all) outputs.add_input(input.path);
}

void add_inputs(Outputs& outputs, const MediaInputs& inputs,
                const std::optional<std::string>& cascade) {
  add_inputs(outputs, inputs);
  if (const auto model = cascade ? fs::path(*cascade) : find_face_model())
    outputs.add_input(*model);
}

PictureOutput::PictureOutput(Outputs& outputs, const MediaInputs& inputs, const std::string& option,
                             const std::optional<std::string>& target,
                             const std::vector<std::string>& endings)
    : outputs_(outputs), ending_(endings.at(0)) {
  if (!target) return;
  if (target->empty() || target == "-")
    throw ParameterError(concat(option, " must name a file or a folder, not \"", *target, '"'));
  const bool is_one_video = inputs.is_alone() && inputs.all[0].is_video;
  if (names_folder(*target)) {
    if (is_one_video) {
      places_[inputs.all.data()] = {&outputs.add_series(option, *target, ending_), ""};
    } else {
      name_within(inputs, option, *target);
    }
    return;
  }
  if (!inputs.is_alone())
    throw ParameterError(concat("for a folder or several inputs, ", option,
                                " must be a folder, unlike ", *target,
                                "; end a new folder's name with / if it has a dot"));
  if (is_one_video) {
    require_video_name(inputs.all[0], option, *target);
    is_video_ = true;
  } else if (suits_a_video_of_one_frame(inputs.all[0], *target, endings)) {
    is_video_ = true;
  } else {
    ending_ = picture_ending(option.c_str(), *target, endings);
  }
  outputs.add_file(option, *target, Content::picture);
  file_ = *target;
}

void PictureOutput::name_within(const MediaInputs& inputs, const std::string& option,
                                const fs::path& folder) {
  std::map<fs::path, int> uses;
  std::map<fs::path, int> names_used;
  for (const MediaInput& input : inputs.all) ++uses[input.shown_path().stem()];
  std::vector<std::string> photos;
  for (const MediaInput& input : inputs.all) {
    if (++names_used[input.shown_path().filename()] > 1) {
      throw ParameterError(concat("two inputs are named ", input.shown_path().filename().string(),
                                  ", so ", option, " needs a run for each folder"));
    }
    const std::string stem = uses[input.shown_path().stem().string()] == 1
                                 ? input.shown_path().stem().string()
                                 : input.shown_path().filename().string();
    places_[&input] = {
        input.is_video ? &outputs_.add_series(option, folder / stem, ending_) : nullptr, stem};
    if (!input.is_video) photos.push_back(stem);
  }
  FileSeries& series = outputs_.add_series(option, folder, ending_, photos);
  for (auto& [input, place] : places_) {
    if (!input->is_video) place.series = &series;
  }
}

void PictureOutput::write_still(const MediaFrame& frame, std::string bytes) {
  if (file_) return outputs_.write(*file_, std::move(bytes));
  const auto& [series, stem] = places_.at(&frame.input);
  frame.number ? series->write_numbered(*frame.number, bytes) : series->write_named(stem, bytes);
}

void PictureOutput::write(const MediaFrame& frame, const HostImage<Rgb>& picture) {
  if (!is_video_) return write_still(frame, io::encode_picture(ending_, io::picture_of(picture)));
  if (!video_) video_ = video::create_video(outputs_.open(*file_), picture.size(), frame.rate);
  video_->write(picture);
  if (!frame.number) end_video();
}

void PictureOutput::write(const MediaFrame& frame, const HostImage<std::uint8_t>& picture) {
  if (!is_video_) return write_still(frame, io::encode_picture(ending_, io::picture_of(picture)));
  HostImage<Rgb> grey(picture.size());
  std::ranges::transform(picture.pixels(), grey.data(), [](std::uint8_t value) {
    return Rgb{value, value, value};
  });
  write(frame, grey);
}

void PictureOutput::write(const MediaFrame& frame, const HostArray& array) {
  if (!is_video_ && io::can_hold(ending_, array.shape().pixel))
    return write_still(frame, io::encode_array(ending_, array));
  const Picture picture = io::picture_of(array);
  const ElementType element = array.shape().pixel.element;
  if (element != ElementType::u8 && !std::exchange(has_noted_loss_, true)) {
    note(concat("the result is ", name_of(element), ", so the picture shows ",
                element == ElementType::u16 ? "its top 8 bits" : "its absolute values up to 255",
                "; .npy holds it exactly"));
  }
  if (is_video_) return write(frame, io::to_rgb(picture, picture.bits));
  write_still(frame, io::encode_picture(ending_, picture));
}

void PictureOutput::end_video() {
  if (const auto video = std::move(video_)) video->finish();
}

}  // namespace bifovea::cli
