#include <bifovea/bench/catalogue.hpp>
#include <bifovea/bench/cut_scene.hpp>
#include <bifovea/reference/matting.hpp>

#include "arrays_job.hpp"

namespace bifovea::bench {
namespace {

constexpr Size troll_size{800, 563};
constexpr const char* troll_file = "matting/GT04/image.png";
constexpr const char* trimap_file = "matting/GT04/trimap1.png";

Job matte_job(const HostImage<Rgb>& photo, const HostImage<std::uint8_t>& trimap) {
  const Size size = photo.size();
  return arrays_job(
      {HostArray(photo), HostArray(trimap)}, {{ElementType::f32}, size},
      [=](const Device& device) {
        return solving_with(Matter(device, size), [](Matter& matter, Queue& queue,
                                                     const std::vector<DeviceArray>& in,
                                                     const DeviceArray& alpha) {
          matter.run(queue, in[0].image<Rgb>(), in[1].image<std::uint8_t>(), alpha.image<float>());
        });
      },
      [](const HostArrays& in) {
        return HostArray(reference::matte(in[0].image<Rgb>(), in[1].image<std::uint8_t>()).alpha);
      });
}

Job rendered_matte_job(Size size) {
  const CutScene scene = render_cut_scene(size, 0);
  return matte_job(scene.photo, scene_trimap(scene, std::max(size.height / 16, 1)));
}

Job troll_job(const DataFolder& data) {
  if (!data) return rendered_matte_job(troll_size);
  return matte_job(data->picture(data->read_colour, troll_file, troll_size),
                   data->picture(data->read_grey, trimap_file, troll_size));
}

}  // namespace

std::vector<Algorithm> matte_algorithms() {
  return {{"matte",
           8,
           small_size,
           rendered(rendered_matte_job),
           {{"matte-gt04", troll_size, {troll_file, trimap_file}, troll_job}}}};
}

}  // namespace bifovea::bench
