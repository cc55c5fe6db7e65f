#include "bench/faces_workloads.hpp"

#include <bifovea/io.hpp>

namespace bifovea::bench {
namespace {

constexpr const char* photo_file = "faces/eval/cmu_class57.jpg";

std::string faces_checksum(const std::vector<Face>& faces) {
  static_assert(sizeof(Face) == sizeof(Rect) + 2 * sizeof(float), "padding would count");
  return detail::checksum(
      {reinterpret_cast<const char*>(faces.data()), faces.size() * sizeof(Face)});
}

Job job_for(const Cascade& cascade, const HostImage<std::uint8_t>& pixels) {
  return [=](Queue& queue, int runs) {
    const Image<std::uint8_t> photo(queue.device(), pixels.size());
    queue.upload(pixels, photo);
    FaceDetector detector(queue.device(), cascade);
    std::vector<Face> faces;
    const Times times = time_calls([&] { faces = detector.run(queue, photo); }, runs);
    return Outcome{times, faces_checksum(faces)};
  };
}

/// A cascade cannot be rendered, and the time depends on how it takes the photo.
Workload opencv_workload(const char* name, const std::string& cascade) {
  const std::string file = "faces/cascades/haarcascade_" + cascade + ".xml";
  const auto load = [=](const DataFolder& data) {
    const std::filesystem::path folder = data.value_or("");
    return job_for(read_cascade(folder / file), to_grey(read_picture(folder / photo_file)));
  };
  return {.name = name, .files = {photo_file, file}, .load_inputs = load, .needs_data = true};
}

Job load_sparse(const DataFolder& data) {
  return job_for(built_in_cascade(), to_grey(read_picture(data.value_or("") / photo_file)));
}

}  // namespace

std::vector<Workload> faces_workloads() {
  std::vector workloads{opencv_workload("faces-haar", "frontalface_default"),
                        opencv_workload("faces-haar-trees", "frontalface_alt2")};
  if (find_face_model()) workloads.push_back({"faces-sparse", {photo_file}, load_sparse, true});
  return workloads;
}

}  // namespace bifovea::bench
