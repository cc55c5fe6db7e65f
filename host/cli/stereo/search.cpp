#include "cli/stereo/search.hpp"

#include "cli/common/console.hpp"
#include "io/disparity_file.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

int min_disparity_of(const StereoJob& job) {
  const auto least = [](const auto& parameters) {
    if constexpr (requires { parameters.min_disparity; }) return parameters.min_disparity;
    return 0;
  };
  return std::visit(least, job.method);
}

int suited_count(const StereoJob& job, int width, std::optional<int> advised) {
  const auto count = [&]<class Parameters>(const Parameters& parameters) {
    if constexpr (std::is_same_v<Parameters, TileMatchParameters>) {
      return parameters.disparities_for(width);
    } else {
      return std::min({advised.value_or(suggested_disparities(width)), Parameters::most_disparities,
                       BlockMatchParameters::disparity_limit + 1 - parameters.min_disparity});
    }
  };
  return std::visit(count, job.method);
}

}  // namespace

void check_search(const StereoJob& job) {
  const int disparities = job.disparities.value_or(1);
  std::visit(
      [&](auto parameters) {
        parameters.disparities = disparities;
        parameters.validate();
      },
      job.method);

  const int least = min_disparity_of(job);
  const int most = least + disparities - 1;
  if (job.wants_png(Product::disparity) && (least < 0 || most > io::png_max_disparity)) {
    throw ParameterError(concat(job.output(Product::disparity)->path.string(),
                                " cannot hold a disparity of ", least < 0 ? least : most,
                                ": a 16-bit PNG holds 0 to ", io::png_max_disparity,
                                "; write .pfm or .npy instead"));
  }
}

Search choose_search(const StereoJob& job, Size size, std::optional<int> advised) {
  const int least = min_disparity_of(job);
  if (job.disparities) return {least, *job.disparities};

  const int suited = suited_count(job, size.width, advised);
  const int held = io::png_max_disparity + 1 - least;
  if (!job.wants_png(Product::disparity) || suited <= held) return {least, suited};
  note(concat("searching ", held, " disparities, the most that a 16-bit PNG holds; ", suited,
              " would suit this width, and fit in .pfm or .npy"));
  return {least, held};
}

void note_if_nothing_matches(const BlockMatchParameters& parameters, Size size) {
  if (!parameters.valid_region(size).empty()) return;
  if (size.height < parameters.block) {
    note(concat("every pixel is invalid: the images are ", size.height,
                " high, less than the block of ", parameters.block, "; lower --block"));
    return;
  }
  const int radius = parameters.block / 2;
  const int margins = std::max(parameters.max_disparity(), 0) + radius +
                      std::max(radius, -parameters.min_disparity);
  note(concat("every pixel is invalid: the images are ", size.width, " wide, but disparities ",
              parameters.min_disparity, " to ", parameters.max_disparity(), " with a block of ",
              parameters.block, " need a width of at least ", margins + 1,
              "; lower --disparities or --block"));
}

}  // namespace bifovea::cli
