#include "cli/motion/ignore_mask.hpp"

#include <bifovea/io.hpp>

#include "cli/common/console.hpp"
#include "io/picture_frames.hpp"

namespace bifovea::cli {

HostImage<std::uint8_t> read_ignore_mask(const std::string& path, Size frame) {
  const Picture picture = read_picture(path);
  if (picture.size != frame) {
    throw FileError(detail::concat("the --ignore mask ", path, " is ", picture.size,
                                   ", but the frames are ", frame));
  }
  // Paint of any colour on a clear layer marks as white paint on black does.
  const HostImage<std::uint8_t> alpha = io::alpha_of(picture);
  std::vector<int> strengths(alpha.pixels().begin(), alpha.pixels().end());
  if (std::ranges::min(strengths) == 255) {
    const auto brightest_channels = [&](const auto& samples) {
      for (std::size_t i = 0; i < strengths.size(); ++i) {
        const auto pixel =
            std::span(samples).subspan(i * picture.channels, picture.channels < 3 ? 1 : 3);
        strengths[i] = std::ranges::max(pixel);
      }
    };
    std::visit(brightest_channels, picture.samples);
  }
  // Half of the strongest suits masks of 0 and 1 as well as those that a JPEG has blurred.
  const int strongest = std::ranges::max(strengths);
  HostImage<std::uint8_t> mask(frame);
  std::ranges::transform(strengths, mask.data(),
                         [&](int strength) { return 2 * strength > strongest ? 255 : 0; });
  const auto ignored = static_cast<std::size_t>(std::ranges::count(mask.pixels(), 255));
  if (ignored == 0 || ignored == frame.area()) {
    note(detail::concat("the --ignore mask ", path, " hides ",
                        ignored == 0 ? "nothing" : "the whole frame",
                        "; it should be white where motion is to be ignored, and black elsewhere"));
  }
  return mask;
}

}  // namespace bifovea::cli
