#include <bifovea/bench/catalogue.hpp>
#include <bifovea/internal/saliency_recipe.hpp>
#include <bifovea/reference/saliency.hpp>

#include <bifovea/bench/cut_scene.hpp>
#include <bifovea/bench/motion_clip.hpp>
#include "image_job.hpp"

namespace bifovea::bench {
namespace {

constexpr const char* saliency_photo = "saliency/1001.jpg";

HostImage<Rgb> load_photo(const DataFolder& data) {
  if (!data) return render_cut_scene({800, 600}, 0).photo;
  return data->read_colour(data->folder / saliency_photo);
}

Workload workload(const char* name, Size size, SaliencyModel model) {
  const auto load = [=](const DataFolder& data) {
    HostImage<Rgb> pixels(size);
    scale_into(load_photo(data), pixels);
    return image_job<std::uint8_t>(
        size, [=](const Device& device) { return Saliency(device, size, {model}); },
        [=](const HostImage<Rgb>& photo) {
          return reference::saliency_maps(photo, photo, {}, {model});
        },
        std::move(pixels));
  };
  // Nearly all the work is at the model's working size, which `tuned` holds down.
  const std::size_t work = saliency::recipe_for(model, size).working.area() + size.area() / 32;
  return {name, size, {saliency_photo}, load, static_cast<double>(work)};
}

Algorithm algorithm(const std::string& name, const std::vector<Size>& sizes, SaliencyModel model) {
  return {name,
          4,
          sizes,
          [=](Size size) { return workload("", size, model); },
          {workload((name + "-1024").c_str(), {1024, 768}, model),
           workload((name + "-2048").c_str(), {2048, 1536}, model)}};
}

}  // namespace

std::vector<Algorithm> saliency_algorithms() {
  return {algorithm("saliency", photo_sizes, SaliencyModel::tuned),
          algorithm("saliency-itti98", two_sizes, SaliencyModel::itti98)};
}

}  // namespace bifovea::bench
