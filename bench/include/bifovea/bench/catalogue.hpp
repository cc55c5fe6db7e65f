#pragma once

#include <bifovea/bench/workload.hpp>

namespace bifovea::bench {

std::vector<Algorithm> stereo_algorithms();
std::vector<Algorithm> depth_algorithms();
std::vector<Algorithm> motion_algorithms();
std::vector<Algorithm> label_algorithms();
std::vector<Algorithm> cut_algorithms();
std::vector<Algorithm> faces_algorithms();
std::vector<Algorithm> saliency_algorithms();
std::vector<Algorithm> imaging_algorithms();

/// All of the above.
const std::vector<Algorithm>& all_algorithms();

/// It is called, say, "label@640x480".
Workload sized_workload(const Algorithm& algorithm, Size size);

/// The named workloads, and then, if asked, every algorithm at each of its sizes.
std::vector<Workload> all_workloads(bool with_sizes);

/// Those whose names contain one of `parts`, or all if there are no parts. Throws a ParameterError
/// for a part that names none.
std::vector<Workload> select_workloads(std::vector<Workload> workloads,
                                       const std::vector<std::string>& parts);

}  // namespace bifovea::bench
