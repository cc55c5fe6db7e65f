// The clean-up of masks.
#include <bifovea/morphology.hpp>

#include "core/operation_kit.hpp"

namespace bifovea::morphology_operations {
namespace {

using enum ElementType;
using Job = Operation::Job;

Operation::Launcher launcher_of_filter(Filter filter) {
  return launcher_of<std::uint8_t, std::uint8_t>(std::move(filter));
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
  return {clean_mask(), fill_holes()};
}

}  // namespace bifovea::morphology_operations
