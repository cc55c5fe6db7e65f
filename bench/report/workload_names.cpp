#include <bifovea/bench/workload_names.hpp>

#include <algorithm>
#include <map>

namespace bifovea::bench {
namespace {

/// By the name of a workload, or of the algorithm of a sized one.
const std::map<std::string, const char*> workload_titles{
    {"stereo-bm", "Block matching"},
    {"stereo-bm-aloe", "Block matching, 1282x1110, 256 disparities"},
    {"stereo-bm-cones", "Block matching, 450x375, 64 disparities"},
    {"stereo-bm-1080p", "Block matching, 1080p, 128 disparities"},
    {"stereo-tile", "Tile matching"},
    {"stereo-tile-aloe", "Tile matching, 1282x1110, 320 disparities"},
    {"stereo-sgm", "Semi-global matching"},
    {"stereo-sgm-aloe", "Semi-global matching, 1282x1110, 256 disparities"},
    {"stereo-sgm-cones", "Semi-global matching, 450x375, 64 disparities"},
    {"stereo-refined", "Semi-global matching, filled, with confidence"},
    {"mog2-1080p", "MOG2 mask, 1080p"},
    {"motion", "Moving objects by MOG2"},
    {"motion-1080p", "Moving objects by MOG2, 1080p"},
    {"motion-240p", "Moving objects by MOG2, 320x240"},
    {"motion-stream-1080p", "Moving objects by MOG2, 1080p frames from the host"},
    {"motion-adaptive", "Moving objects by the default model"},
    {"motion-adaptive-1080p", "Moving objects by the default model, 1080p"},
    {"motion-gmm-240p", "Moving objects by GMM, 320x240"},
    {"motion-crowd-1080p", "Twenty moving objects, 1080p"},
    {"motion-tracks-1080p", "Twenty moving objects, tracked, 1080p"},
    {"label", "Connected components"},
    {"label-2048", "Connected components of noise, 2048x2048"},
    {"label-8192", "Connected components of 4x4 cells, 8192x8192"},
    {"maxflow-colour", "Graph cut with colour costs"},
    {"maxflow-seeds", "Graph cut from seeds alone"},
    {"cutout", "Cut-out from a box"},
    {"cutout-flower", "Cut-out from a box, 600x450"},
    {"mrf-tsukuba", "Stereo by graph cuts, 384x288, 16 labels"},
    {"mrf-penguin", "Denoising by graph cuts, 122x179, 256 labels"},
    {"mrf-pano", "Seams of seven pictures, 1071x480"},
    {"volume-dense", "Cut of a 181x217x181 scan, with costs everywhere"},
    {"volume-seeds", "Cut of a 181x217x181 scan, from seeds alone"},
    {"volume-label", "Connected components, 256x256x256"},
    {"matte-gt04", "Matte from a trimap"},
    {"faces-haar", "Faces by a Haar cascade"},
    {"faces-haar-trees", "Faces by a Haar cascade of trees"},
    {"faces-sparse", "Faces by the built-in model"},
    {"saliency", "Saliency"},
    {"saliency-1024", "Saliency, 1024x768"},
    {"saliency-2048", "Saliency, 2048x1536"},
    {"saliency-itti98-1024", "Saliency by Itti's model, 1024x768"},
    {"saliency-itti98-2048", "Saliency by Itti's model, 2048x1536"},
    {"gaussian-blur", "Gaussian blur"},
    {"resize", "Resize"},
    {"op-grey", "RGB to grey, 16 x 1080p"},
    {"op-nv12", "NV12 to RGB, 16 x 1080p"},
    {"op-lab", "RGB to Lab, 16 x 1080p"},
    {"op-area", "Shrink by area, RGB, 16 x 1080p"},
    {"op-antialias", "Shrink with antialiasing, RGB, 16 x 1080p"},
    {"op-tensor", "RGB to a 640x360 tensor, 16 x 1080p"},
    {"op-warp", "Perspective warp, RGB, 16 x 1080p"},
    {"op-gaussian-7", "Gaussian blur of 7 taps, RGB, 16 x 1080p"},
    {"op-gaussian-31", "Gaussian blur of 31 taps, 16 x 1080p"},
    {"op-box-31", "31x31 box blur, 16 x 1080p"},
    {"op-median-5", "5x5 median, 16 x 1080p"},
    {"op-median-15", "15x15 median, 16 x 1080p"},
    {"op-erode-15", "15x15 erosion, 16 x 1080p"},
    {"op-bilateral-9", "Bilateral filter, RGB, 16 x 1080p"},
    {"op-clahe", "CLAHE, 16 x 1080p"},
    {"op-integral", "Integral image, 16 x 1080p"},
    {"op-canny", "Canny edges, 1080p"},
    {"op-distance", "Distance transform, 1080p"},
    {"batch-motion", "Moving objects by MOG2, 64 cameras of 640x360"},
    {"batch-stereo", "Block matching, 64 pairs of 450x375"},
    {"batch-saliency", "Saliency, 64 frames of 320x240"},
    {"batch-faces", "Faces, 64 frames of 320x240"},
    {"expression-one", "A per-pixel expression, 64 x 1080p"},
    {"expression-five", "Five expressions in a pipeline, 64 x 1080p"},
    {"video-1", "One video file to its moving objects"},
    {"video-16", "Sixteen video files to their moving objects"}};

}  // namespace

const std::vector<std::string>& core_workloads() {
  static const std::vector<std::string> names{"stereo-bm@640x480",       "stereo-sgm@640x480",
                                              "motion@640x480",          "motion-adaptive@640x480",
                                              "label@640x480",           "maxflow-colour@640x480",
                                              "faces-haar@640x480",      "saliency@640x480",
                                              "gaussian-blur@1920x1080", "resize@1920x1080"};
  return names;
}

bool is_core(const std::string& workload) {
  return std::ranges::count(core_workloads(), workload) > 0;
}

std::string title_of(const std::string& workload) {
  const std::size_t size = workload.find('@');
  const auto known = workload_titles.find(workload.substr(0, size));
  if (known == workload_titles.end()) return workload;
  return known->second + (size == std::string::npos ? "" : ", " + workload.substr(size + 1));
}

}  // namespace bifovea::bench
