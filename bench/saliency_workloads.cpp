#include "bench/saliency_workloads.hpp"

#include <bifovea/io.hpp>
#include <bifovea/saliency.hpp>

#include "bench/cut_scene.hpp"
#include "bench/motion_clip.hpp"
#include "host/io/picture_frames.hpp"

namespace bifovea::bench {
namespace {

constexpr const char* photo_file = "saliency/1001.jpg";

HostImage<Rgb> load_photo(const DataFolder& data) {
  if (!data) return render_cut_scene({800, 600}, 0).photo;
  const Picture picture = read_picture(*data / photo_file);
  return io::to_rgb(picture, picture.bits);
}

Outcome time_saliency(Queue& queue, int runs, const HostImage<Rgb>& pixels, SaliencyModel model) {
  const Image<Rgb> photo(queue.device(), pixels.size());
  const Image<std::uint8_t> map(queue.device(), pixels.size());
  queue.upload(pixels, photo);
  Saliency saliency(queue.device(), pixels.size(), {model});
  return {time_on(queue, runs, [&] { saliency.run(queue, photo, map); }),
          image_checksum(queue.download(map))};
}

Workload workload(const char* name, Size size, SaliencyModel model) {
  return {name, {photo_file}, [=](const DataFolder& data) -> Job {
            HostImage<Rgb> pixels(size);
            scale_into(load_photo(data), pixels);
            return
                [=](Queue& queue, int runs) { return time_saliency(queue, runs, pixels, model); };
          }};
}

}  // namespace

std::vector<Workload> saliency_workloads() {
  return {workload("saliency-1024", {1024, 768}, SaliencyModel::tuned),
          workload("saliency-2048", {2048, 1536}, SaliencyModel::tuned),
          workload("saliency-itti98-1024", {1024, 768}, SaliencyModel::itti98),
          workload("saliency-itti98-2048", {2048, 1536}, SaliencyModel::itti98)};
}

}  // namespace bifovea::bench
