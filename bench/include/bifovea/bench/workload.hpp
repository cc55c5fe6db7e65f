#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <bifovea/bench/checksums.hpp>
#include <bifovea/bench/data_files.hpp>
#include <bifovea/bench/shared_inputs.hpp>
#include <bifovea/bench/trial.hpp>
#include <bifovea/internal/stopwatch.hpp>

namespace bifovea::bench {

struct ReferenceRun {
  double milliseconds = 0;                   ///< For one frame.
  std::optional<std::string> checksum = {};  ///< If the reference promises the device's bits.
};

/// A workload whose inputs are in host memory.
struct Job {
  std::function<std::unique_ptr<Trial>(const Device&)> build;
  /// Runs the plain serial reference on the same inputs. Empty if there is none.
  std::function<ReferenceRun()> reference = {};
  SharedInputs shared = {};
};

/// Without one, inputs are rendered.
using DataFolder = std::optional<DataFiles>;

struct Workload {
  std::string name;
  Size size;
  /// What it reads below the data folder. "a|b" is either of two.
  std::vector<std::string> files;
  std::function<Job(const DataFolder&)> load_inputs;
  /// What a frame's time grows with, for predictions within one algorithm.
  double work = static_cast<double>(size.area());
  int frames = 1;  ///< Those of a clip, or the grids of a set. All are run, whatever the method.

  // The catalogue fills in the rest.
  std::string algorithm = {};
  std::size_t frame_bytes = 0;  ///< Unless it is given.
  bool named = true;     ///< Or else one of its algorithm's sizes, which are always rendered.
  bool charted = false;  ///< One of enough sizes for a chart.
  std::function<Workload()> smallest = {};  ///< Its algorithm at the smallest size, if it has any.

  int images = 1;  ///< Of a batch, which counts as one frame.
};

inline constexpr std::size_t fewest_charted_sizes = 3;
inline const std::vector<Size> photo_sizes{
    {160, 120}, {320, 240}, {640, 480}, {1920, 1080}, {3840, 2160}};
/// For variants and primitives, which get no chart.
inline const std::vector<Size> two_sizes{{160, 120}, {1920, 1080}};

struct Algorithm {
  std::string name;
  /// For each pixel, the bytes of the inputs and of the output image.
  int pixel_bytes;
  /// The smallest comes first. With none, only the self-test runs it.
  std::vector<Size> sizes;
  /// On a rendered scene of any size from the smallest up.
  std::function<Workload(Size)> at;
  std::vector<Workload> named = {};
};

/// A workload of `Algorithm::at`, where the pixels alone say how much work it is.
inline std::function<Workload(Size)> rendered(const std::function<Job(Size)>& job) {
  return [=](Size size) {
    return Workload{{}, size, {}, [=](const DataFolder&) { return job(size); }};
  };
}

}  // namespace bifovea::bench
