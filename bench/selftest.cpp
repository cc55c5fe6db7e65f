#include <bifovea/bench/selftest.hpp>

#include <map>

#include <bifovea/bench/catalogue.hpp>
#include <bifovea/internal/samples.hpp>

namespace bifovea::bench {

std::vector<Workload> selftest_workloads(const std::string& face_model) {
  constexpr Size size{173, 131};
  std::vector<Workload> workloads;
  for (const Algorithm& algorithm : all_algorithms(face_model)) {
    workloads.push_back(sized_workload(algorithm, size));
    workloads.back().name = algorithm.name;
  }
  return workloads;
}

/// The tests hold each of these to its reference, where that promises the same bits.
std::string known_checksum(const std::string& algorithm) {
  static const std::map<std::string, std::string> known{
      {"stereo-bm", "de4c5d35c376a81c"},
      {"stereo-bm-filters", "d5cfa0e8d25cf751"},
      {"stereo-tile", "cccdfe8f6c9adf41"},
      {"stereo-sgm", "7016d227a1131db6"},
      {"stereo-refined", "000daf7fe5a29f52"},
      {"mog2", "c1e80035c6cf1046"},
      {"motion", "ca1463cf257f7f85"},
      {"motion-stream", "ca1463cf257f7f85"},
      {"motion-adaptive", "8c9738dc4e14e4a5"},
      {"motion-gmm", "dfa1993dfb6c1d59"},
      {"motion-tracks", "9c328e335575d788"},
      {"label", "531b447ed2c3fdb5"},
      {"maxflow-colour", "aae72f0e3c128965"},
      {"maxflow-seeds", "cc67642421d8d243"},
      {"mrf", "c1e551cd69b75f60"},
      {"seams", "725c505a3e8a6d64"},
      {"volume-cut", "9a9834e27c0722ef"},
      {"volume-parts", "b9f12e19896e2f06"},
      {"matte", "cf6a6e28b00532e2"},
      {"cutout", "b343acfb5d72f9a6"},
      {"faces-haar", "b30e27fc33a41659"},
      {"faces-haar-trees", "c9f12b441a334572"},
      {"faces-lbp", "af48576a5a16f417"},
      {"faces-sparse", "b390885bd60f1dcd"},
      {"train", "e673b745f9a5fb0a"},
      {"saliency", "5fa853b8d4f7a6b7"},
      {"saliency-itti98", "0d3328054c6d92e0"},
      {"integral", "561f83a7eb3ed1b1"},
      {"pyramid", "a95cc974ca85979f"},
      {"video-frame", "3b77acff1745a253"},
      {"batch-motion", "c9dde99ca2cf1af5"},
      {"batch-stereo", "868c9a5973f5186c"},
      {"batch-saliency", "d9c3784cb539fa90"},
      {"batch-faces", "a39c317bf0fbce06"},
      {"expression-one", "b56ccab7550ded55"},
      {"expression-five", "f7cc1d1ce90fc9a5"},
      {"expression-exact", "b3d4a6bc058b7ecd"},
  };
  for (const Operation& operation : operations()) {
    if (samples::workload_of(operation) == algorithm) return operation.sample.checksum;
  }
  const auto found = known.find(algorithm);
  return found == known.end() ? "" : found->second;
}

Check check(const Workload& workload, const Device& device) {
  Check made{workload.algorithm, known_checksum(workload.algorithm)};
  const detail::Stopwatch watch;
  try {
    const Job job = workload.load_inputs({});
    const std::unique_ptr<Trial> trial = job.build(device);
    Queue queue(device);
    trial->upload(queue);
    trial->run_through(queue);
    made.found = trial->checksum(queue);
  } catch (const std::exception& error) {
    made.error = error.what();
  }
  made.milliseconds = watch.milliseconds();
  return made;
}

}  // namespace bifovea::bench
