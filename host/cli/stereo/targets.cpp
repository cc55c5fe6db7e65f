#include "cli/stereo/targets.hpp"

#include <bifovea/internal/text.hpp>
#include <bifovea/platform/files.hpp>

#include "io/disparity_file.hpp"
#include "io/file_kinds.hpp"
#include "io/formats.hpp"
#include "io/picture_writing.hpp"
#include "video/folders.hpp"

namespace bifovea::cli {
namespace {

namespace fs = std::filesystem;
using detail::concat;

enum class Input { photo, stream, unknown };

/// A pipe cannot be looked into without taking from it.
Input kind_of(const fs::path& path) {
  std::error_code ignored;
  if (path == "-" || fs::is_directory(path, ignored)) return Input::stream;
  if (video::names_one_picture(path) || io::has_foreign_ending(path) ||
      path.extension() == ".pfm" || path.extension() == ".npy") {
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
  return product == Product::disparity || product == Product::depth ||
         product == Product::confidence;
}

std::string ending_of_file(const StereoOutput& output) {
  if (output.product == Product::confidence)
    return picture_ending(output.option.c_str(), output.path, {".pfm", ".npy"});
  if (holds_numbers(output.product)) {
    constexpr std::array endings{".pfm", ".npy", ".png"};
    if (system::is_stream(output.path))
      return endings[ending_among(output.option.c_str(), output.path,
                                  {endings.begin(), endings.end()})];
    return endings[static_cast<int>(io::disparity_format(output.path))];
  }
  return picture_ending(
      output.option.c_str(), output.path,
      output.product == Product::cloud ? std::vector<std::string>{".ply"} : io::picture_endings);
}

std::string ending_in_stream(const StereoJob& job, const StereoOutput& output,
                             const FolderFormats& formats) {
  if (output.path.empty() || output.path == "-") {
    throw ParameterError(concat(output.option, " must name a file or a folder, not ", output.path));
  }
  const bool is_picture = !holds_numbers(output.product) && output.product != Product::cloud;
  if (names_folder(output.path)) {
    if (!holds_numbers(output.product)) return is_picture ? ".png" : ".ply";
    if (output.product == Product::confidence) return formats.disparity == "npy" ? ".npy" : ".pfm";
    const bool has_own = output.product == Product::depth && formats.depth;
    return '.' + (has_own ? formats.depth : formats.disparity).value_or("pfm");
  }
  if (!is_picture) {
    throw ParameterError(concat(job.left.string(), " is not one ", io::readable_formats,
                                " image and is taken for a stream, so ", output.option,
                                " must be a folder, unlike ", output.path.string(),
                                "; end a new folder's name with / if it has a dot"));
  }
  require_one_video(output.option.c_str(), output.path.string());
  return "";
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
  if (formats.disparity && !job.wants(Product::disparity) && !job.wants(Product::confidence) &&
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
}

void add_files(Outputs& files, const StereoJob& job) {
  for (const fs::path& input : {job.left, job.right}) files.add_input(input);
  for (const fs::path& input : job.calibration) files.add_input(input);
  for (const StereoOutput& output : job.outputs) {
    if (job.is_stream && !output.ending.empty()) continue;
    files.add_file(output.option, output.path,
                   output.product == Product::cloud ? Content::other : Content::picture);
  }
}

}  // namespace bifovea::cli
