#include <bifovea/bench/catalogue.hpp>

#include <algorithm>

#include <bifovea/internal/text.hpp>

namespace bifovea::bench {
namespace {

Workload of_algorithm(const Algorithm& algorithm, Workload workload) {
  workload.algorithm = algorithm.name;
  if (workload.frame_bytes == 0)
    workload.frame_bytes = workload.size.area() * algorithm.pixel_bytes * workload.images;
  if (!algorithm.sizes.empty()) {
    workload.smallest = [algorithm] { return sized_workload(algorithm, algorithm.sizes.front()); };
  }
  return workload;
}

}  // namespace

std::vector<Algorithm> all_algorithms(const std::string& face_model) {
  std::vector<Algorithm> joined;
  for (const auto& group :
       {stereo_algorithms(), motion_algorithms(), label_algorithms(), cut_algorithms(),
        many_label_algorithms(), volume_algorithms(), matte_algorithms(),
        faces_algorithms(face_model), saliency_algorithms(), imaging_algorithms(),
        operation_algorithms(), batch_algorithms(face_model), expression_algorithms()}) {
    joined.insert(joined.end(), group.begin(), group.end());
  }
  return joined;
}

Workload sized_workload(const Algorithm& algorithm, Size size) {
  Workload workload = of_algorithm(algorithm, algorithm.at(size));
  workload.name = detail::concat(algorithm.name, '@', size);
  workload.files.clear();
  workload.named = false;
  workload.charted = algorithm.sizes.size() >= fewest_charted_sizes;
  workload.load_inputs = [load = workload.load_inputs](const DataFolder&) { return load({}); };
  return workload;
}

std::vector<Workload> all_workloads(const std::string& face_model, bool with_sizes) {
  const std::vector<Algorithm> algorithms = all_algorithms(face_model);
  std::vector<Workload> workloads;
  for (const Algorithm& algorithm : algorithms) {
    for (const Workload& one : algorithm.named) workloads.push_back(of_algorithm(algorithm, one));
  }
  if (!with_sizes) return workloads;
  for (const Algorithm& algorithm : algorithms) {
    for (const Size size : algorithm.sizes) workloads.push_back(sized_workload(algorithm, size));
  }
  return workloads;
}

bool has_native_kernels(const Workload& workload) {
  return detail::contains(workload.algorithm, "stereo") && workload.algorithm != "stereo-tile";
}

std::vector<Workload> select_workloads(std::vector<Workload> workloads,
                                       const std::vector<std::string>& parts) {
  if (parts.empty()) return workloads;

  std::string names;
  for (const Workload& workload : workloads) names += "\n  " + workload.name;
  for (const std::string& part : parts) {
    const auto is_named = [&](const Workload& one) { return detail::contains(one.name, part); };
    if (std::none_of(workloads.begin(), workloads.end(), is_named)) {
      throw ParameterError(
          detail::concat("no workload is named \"", part, "\"; there are:", names));
    }
  }
  std::erase_if(workloads, [&](const Workload& workload) {
    return std::none_of(parts.begin(), parts.end(), [&](const std::string& part) {
      return detail::contains(workload.name, part);
    });
  });
  return workloads;
}

}  // namespace bifovea::bench
