// Rank filters, and the clean-up of masks.
#include <bifovea/morphology.hpp>

#include "core/operation_kit.hpp"

namespace bifovea::morphology_operations {
namespace {

using enum ElementType;
using Job = Operation::Job;

Operation::Launcher launcher_of_filter(Filter filter) {
  return launcher_of<std::uint8_t, std::uint8_t>(std::move(filter));
}

Operation morphology(const char* name, Morphology::Operation which, const char* summary,
                     const char* checksum) {
  Parameter element("element", 3, "The pixels to look at, or the side of a square of them");
  element.kind = ValueKind::element;
  return {.name = name,
          .summary = summary,
          .details =
              "The entries of an element count unless they are 0. "
              "Its anchor is its centre, and its sides go up to 255. Pixels beyond the "
              "image are ignored.",
          .inputs = {{"image", {u8, boolean}, any_channels}},
          .parameters = {element},
          .reach = Operation::Reach::one_channel,
          .build =
              [which](const Device& device, const Job& job) {
                return launcher_of_filter(
                    Morphology(device, job.input().size, which, job.get<Element>("element")));
              },
          .sample = {{{"element", ellipse_element({5, 5})}}, checksum},
          .variants = {{{"element", 7}}}};
}

Operation median() {
  return {
      .name = "median",
      .summary = "The median of the square round each pixel, as OpenCV's medianBlur.",
      .details = "Edge pixels repeat outward.",
      .inputs = {{"image", {u8, boolean}, any_channels}},
      .parameters = {Parameter("side", 3, "The side of the square")
                         .only({3, 5, 7, 9})
                         .known_as("the side of a median")},
      .reach = Operation::Reach::one_channel,
      .build =
          [](const Device& device, const Job& job) {
            return launcher_of_filter(MedianFilter(device, job.input().size, job.get<int>("side")));
          },
      .sample = {.checksum = "c0f4dd8cfe822459"},
      .variants = {{{"side", 5}}},
      .python_class = "MedianFilter"};
}

std::vector<HostArray> blobs(Size size, Settings& /*settings*/) {
  return {HostArray(samples::painted(size, [](int x, int y) -> std::uint8_t {
    return samples::texture(x, y, 0) > 130 ? 255 : 0;
  }))};
}

constexpr const char* about_masks =
    "Any input pixel but 0 is set. The result is uint8 of 0 and 255.";

Operation clean_mask() {
  return {
      .name = "clean_mask",
      .summary = "The mask after several erosions, dilations and medians, done in one launch.",
      .details = about_masks,
      .inputs = {{"mask", {u8, boolean}}},
      .parameters = {Parameter::optional("clean_up", ValueKind::clean_up,
                                         "The steps; by default, erode 3, median 3 and dilate 5")},
      .results = each_element_as(u8),
      .build =
          [](const Device& device, const Job& job) {
            const CleanUp clean_up =
                job.get<std::optional<CleanUp>>("clean_up").value_or(CleanUp::classic());
            return launcher_of_filter(MaskCleaner(device, job.input().size, clean_up));
          },
      .sample = {.settings = {{"clean_up", CleanUp{CleanUp::classic().steps, true}}},
                 .checksum = "c7367935a3f33343",
                 .inputs = blobs},
      .variants = {{{"clean_up", Value()}}},
      .python_class = "MaskCleaner"};
}

Operation fill_holes() {
  return {.name = "fill_holes",
          .summary = "The mask with its holes set.",
          .details = std::string("A hole is any clear pixel that no 4-connected path of clear "
                                 "pixels joins to the image's edge. ") +
                     about_masks,
          .inputs = {{"mask", {u8, boolean}}},
          .results = each_element_as(u8),
          .build =
              [](const Device& device, const Job& job) {
                return launcher_of_filter(HoleFiller(device, job.input().size));
              },
          .sample = {.checksum = "06cbb3e781f1ab1e", .inputs = blobs},
          .python_class = "HoleFiller"};
}

}  // namespace

std::vector<Operation> describe() {
  return {
      morphology("erode", Morphology::erode,
                 "The least value under the element, as OpenCV's erode.", "2f0601a7a5a9d72f"),
      morphology("dilate", Morphology::dilate,
                 "The greatest value under the element, as OpenCV's dilate.", "78332e65c0e45452"),
      morphology("opening", Morphology::open,
                 "An erosion and then a dilation, which removes specks.", "09e89294d6b21b5e"),
      morphology("closing", Morphology::close, "A dilation and then an erosion, which closes gaps.",
                 "ace08c35f2139d05"),
      median(),
      clean_mask(),
      fill_holes()};
}

}  // namespace bifovea::morphology_operations
