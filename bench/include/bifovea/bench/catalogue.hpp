#pragma once

#include <bifovea/bench/workload.hpp>

namespace bifovea::bench {

std::vector<Algorithm> stereo_algorithms();
std::vector<Algorithm> motion_algorithms();
std::vector<Algorithm> label_algorithms();
std::vector<Algorithm> cut_algorithms();
std::vector<Algorithm> many_label_algorithms();
std::vector<Algorithm> volume_algorithms();
std::vector<Algorithm> matte_algorithms();
std::vector<Algorithm> faces_algorithms(const std::string& face_model);
std::vector<Algorithm> saliency_algorithms();
std::vector<Algorithm> imaging_algorithms();
std::vector<Algorithm> operation_algorithms();
std::vector<Algorithm> batch_algorithms(const std::string& face_model);
std::vector<Algorithm> expression_algorithms();

/// All of the above. `face_model` holds the bytes of a sparse cascade, or is empty to leave out the
/// workloads that need one.
std::vector<Algorithm> all_algorithms(const std::string& face_model);

/// It is called, say, "label@640x480".
Workload sized_workload(const Algorithm& algorithm, Size size);

/// The named workloads, and then, if asked, every algorithm at each of its sizes.
std::vector<Workload> all_workloads(const std::string& face_model, bool with_sizes);

/// Whether NVIDIA's cards run it with kernels of their own.
bool has_native_kernels(const Workload& workload);

/// Those whose names contain one of `parts`, or all if there are no parts. Throws a ParameterError
/// for a part that names none.
std::vector<Workload> select_workloads(std::vector<Workload> workloads,
                                       const std::vector<std::string>& parts);

}  // namespace bifovea::bench
