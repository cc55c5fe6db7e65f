#include "host/cli/stereo_targets.hpp"

#include "host/cli/outputs.hpp"
#include "host/cli/picture_output.hpp"
#include "host/io/disparity_file.hpp"
#include "host/video/frame_sink.hpp"
#include "runtime/text.hpp"

namespace bifovea::cli {
namespace {

namespace fs = std::filesystem;
using detail::concat;

enum class Input { photo, stream, unknown };

/// A pipe cannot be looked into without taking from it.
Input kind_of(const fs::path& path) {
  std::error_code ignored;
  if (path == "-" || fs::is_directory(path, ignored)) return Input::stream;
  if (video::names_image(path) || video::names_foreign_image(path) || path.extension() == ".pfm" ||
      path.extension() == ".npy") {
    return Input::photo;
  }
  return fs::is_regular_file(path, ignored) ? Input::stream : Input::unknown;
}

bool is_stream(const StereoJob& job) {
  const Input left = kind_of(job.left);
  const Input right = kind_of(job.right);
  if (job.left == "-" && job.right == "-") {
    throw ParameterError("only one of the two inputs can be standard input");
  }
  if (left == Input::photo || right == Input::photo) {
    const fs::path& other = left == Input::photo ? job.right : job.left;
    if (std::error_code ignored; !fs::is_directory(other, ignored)) return false;
    throw ParameterError(concat(other.string(), " is a folder, but the other input is one image"));
  }
  const auto is_one_file = [](const StereoOutput& output) {
    const std::string ending = detail::lower_case(output.path.extension().string());
    return ending == ".pfm" || ending == ".npy" || ending == ".png" || ending == ".ply";
  };
  return left == Input::stream || right == Input::stream ||
         std::ranges::none_of(job.outputs, is_one_file);
}

bool holds_numbers(Product product) {
  return product == Product::disparity || product == Product::depth;
}

std::string ending_of_file(const StereoOutput& output) {
  if (holds_numbers(output.product)) {
    constexpr std::array endings{".pfm", ".npy", ".png"};
    return endings[static_cast<int>(io::disparity_format(output.path))];
  }
  const char* ending = output.product == Product::cloud ? ".ply" : ".png";
  ending_among(output.option.c_str(), output.path, {ending});
  return ending;
}

std::string ending_in_stream(const StereoJob& job, const StereoOutput& output,
                             const FolderFormats& formats) {
  if (output.path.empty() || output.path == "-") {
    throw ParameterError(concat(output.option, " must name a file or a folder, not ", output.path));
  }
  const bool is_picture = !holds_numbers(output.product) && output.product != Product::cloud;
  if (video::names_folder(output.path)) {
    if (!holds_numbers(output.product)) return is_picture ? ".png" : ".ply";
    const bool has_own = output.product == Product::depth && formats.depth;
    return '.' + (has_own ? formats.depth : formats.disparity).value_or("pfm");
  }
  if (!is_picture) {
    throw ParameterError(concat(
        job.left.string(), " is not a PNG, JPEG, PNM or NPY image and is taken for a stream, so ",
        output.option, " must be a folder, unlike ", output.path.string(),
        "; end a new folder's name with / if it has a dot"));
  }
  require_one_video(output.option.c_str(), output.path);
  return "";
}

/// Outputs may share a folder if their files' endings differ.
void check_folder(const StereoJob& job, const StereoOutput& output) {
  const auto is_same = [&](const fs::path& other) {
    return same_file(output.path / ".", other / ".");
  };
  if (is_same(job.left) || is_same(job.right)) {
    throw ParameterError(
        concat("the folder ", output.path.string(), " is also an input; choose another"));
  }
  for (const StereoOutput& other : job.outputs) {
    if (&other == &output || other.ending != output.ending || !is_same(other.path)) continue;
    throw ParameterError(concat(output.option, " and ", other.option, " would both write ",
                                output.ending, " files in ", output.path.string()));
  }
  require_usable_folder(output.path);
}

void check_formats(const StereoJob& job, const FolderFormats& formats) {
  if (!job.is_stream && (formats.disparity || formats.depth)) {
    throw ParameterError(
        concat(formats.depth ? "--depth-format" : "--format",
               " is for folders and videos; for one pair, a file's ending decides"));
  }
  if (formats.depth && !job.wants(Product::depth)) {
    throw ParameterError("--depth-format has no effect without --depth");
  }
  if (formats.disparity && !job.wants(Product::disparity) &&
      (formats.depth || !job.wants(Product::depth))) {
    throw ParameterError("--format has no effect without -o");
  }
}

}  // namespace

void settle_targets(StereoJob& job, const FolderFormats& formats) {
  job.is_stream = is_stream(job);
  check_formats(job, formats);
  for (StereoOutput& output : job.outputs) {
    output.ending = job.is_stream ? ending_in_stream(job, output, formats) : ending_of_file(output);
  }
  std::vector<fs::path> files;
  for (const StereoOutput& output : job.outputs) {
    if (job.is_stream && !output.ending.empty()) {
      check_folder(job, output);
    } else {
      files.push_back(output.path);
    }
  }
  std::vector<fs::path> inputs = job.calibration;
  inputs.insert(inputs.end(), {job.left, job.right});
  check_outputs(files, inputs);
}

}  // namespace bifovea::cli
