// The guided filter of He, Sun and Tang: box blurs, and the steps of kernels_cl/filters/guided.cl.
#include <bifovea/internal/text.hpp>

#include "core/operation_kit.hpp"
#include "filters/sliding_window.hpp"

namespace bifovea::guided_operations {
namespace {

using enum ElementType;
using filters::as_bytes;
using Job = Operation::Job;

constexpr Border reflected{Border::reflect};

class GuidedFilter {
 public:
  GuidedFilter(const Device& device, const Job& job)
      : source_(job.input(), reflected),
        guides_(job.inputs[1].pixel.channels),
        epsilon_(job.get<float>("epsilon")),
        guide_planes_(device, {{f32, 1}, job.input().size, guides_ * (guides_ + 3) / 2}),
        fit_planes_(device, {{f32, 1}, job.input().size, guides_ + 1}),
        blur_(
            filters::window_mean(device, {{f32, 1}, job.input().size}, window_of(job), reflected)),
        program_(
            Program::built_in(device, "filters/guided.cl",
                              {{"GROUP_SIZE", tuning::plain_group_size}, {"GUIDES", guides_}})) {}

  void operator()(Queue& queue, Operation::Arrays inputs, Operation::Arrays results) const {
    const DeviceArray guide = as_bytes(inputs[1]);
    const auto guide_element = static_cast<int>(inputs[1].pixel().element);
    const Grid grid = pixel_grid(guide_products_, Size{source_.width, source_.height});
    queue.launch(guide_products_, grid, guide, guide_element, source_.width, guide_planes_);
    blur(queue, guide_planes_);
    for (int channel = 0; channel < source_.channels; ++channel) {
      queue.launch(image_products_, grid, as_bytes(inputs[0]), source_, channel, guide,
                   guide_element, fit_planes_);
      blur(queue, fit_planes_);
      queue.launch(fit_windows_, grid, guide_planes_, source_.width, epsilon_, fit_planes_);
      blur(queue, fit_planes_);
      queue.launch(apply_fits_, grid, fit_planes_, guide, guide_element, source_, channel,
                   as_bytes(results[0]));
    }
  }

 private:
  static Size window_of(const Job& job) {
    const int side = 2 * job.get<int>("radius") + 1;
    return {side, side};
  }

  /// A plane at a time, so that a batch can lift the launches.
  void blur(Queue& queue, const DeviceArray& planes) const {
    for (int plane = 0; plane < planes.shape().depth; ++plane)
      blur_(queue, planes.slices(plane), planes.slices(plane));
  }

  filters::Source source_;
  int guides_;
  float epsilon_;
  DeviceArray guide_planes_, fit_planes_;
  filters::Pass blur_;
  Program program_;
  Kernel guide_products_ = program_.kernel("guide_products");
  Kernel image_products_ = program_.kernel("image_products");
  Kernel fit_windows_ = program_.kernel("fit_windows");
  Kernel apply_fits_ = program_.kernel("apply_fits");
};

std::vector<ArrayShape> like_image(const Job& job) {
  detail::require_size("the guide", job.inputs[1].size, job.input().size);
  return {job.input()};
}

std::vector<HostArray> grey_and_colour(Size size, Settings& /*settings*/) {
  return {samples::textured({{u8, 1}, size}), samples::textured({{u8, 3}, size})};
}

}  // namespace

std::vector<Operation> describe() {
  return {
      {.name = "guided_filter",
       .summary =
           "The image smoothed but for the guide's edges, as OpenCV's ximgproc.guidedFilter.",
       .details = "The guide has the image's size, and may be the image itself. Both are reflected "
                  "at their edges. Its time hardly depends on the radius. NaN or infinity spoils "
                  "the results within twice the radius.",
       .inputs = {{"image", {u8, u16, f32}, any_channels}, {"guide", {u8, u16, f32}, {1, 3}}},
       .parameters = {Parameter::required("radius", ValueKind::integer,
                                          "How far a window reaches each way")
                          .from(1, (filters::widest_window - 1) / 2.0),
                      Parameter::required("epsilon", ValueKind::number,
                                          "The variance of the guide, in its own levels squared, "
                                          "below which a window is smoothed")
                          .from(1e-12, 1e12)},
       .results = like_image,
       .build = [](const Device& device, const Job& job) { return GuidedFilter(device, job); },
       .sample = {.settings = {{"radius", 2}, {"epsilon", 100}},
                  .checksum = "3ef81c8bf984babf",
                  .inputs = grey_and_colour},
       .cases = {{{u16, 2}, {{"radius", 1}}}, {{f32, 1}, {{"epsilon", 900}}}}}};
}

}  // namespace bifovea::guided_operations
