// Writes out the programs that the algorithms would compile on devices that are not here, for
// scripts/audit_kernels.py. FOLDER/<n>.source has the text and <n>.options the options.
// For CUDA it also runs NVRTC, and <n>.log has what that said.
#include <bifovea/batch_algorithms.hpp>
#include <bifovea/depth.hpp>
#include <bifovea/graphcut.hpp>
#include <bifovea/imaging.hpp>
#include <bifovea/internal/samples.hpp>
#include <bifovea/many_labels.hpp>
#include <bifovea/matting.hpp>
#include <bifovea/motion.hpp>
#include <bifovea/per_pixel.hpp>
#include <bifovea/saliency.hpp>
#include <bifovea/stereo.hpp>
#include <bifovea/volumes.hpp>
#include <iostream>

#include <bifovea/internal/frame_conversion.hpp>
#include <bifovea/internal/red_blue_swap.hpp>
#include <bifovea/internal/text.hpp>
#include <bifovea/internal/viola_jones.hpp>
#include <bifovea/platform/files.hpp>

#include "algorithms/core/variants/shapes.hpp"
#include "algorithms/cutout/parts.hpp"
#include "algorithms/depth/matcher_input.hpp"
#include "algorithms/training/feature_search.hpp"
#include "motion/foreground_stage.hpp"
#include "runtime/cuda/compiler.hpp"
#include "runtime/device_state.hpp"
#include "runtime/opencl/dialect.hpp"
#include "runtime/opencl/igpu_stand_in.hpp"
#include "tests/support/mock_device.hpp"

namespace bifovea::test {
namespace {

namespace fs = std::filesystem;

constexpr Size size{1920, 1080};

/// The common settings, and the extremes of each variant.
void build_stereo(const Device& device) {
  for (const BlockMatchParameters& parameters : std::initializer_list<BlockMatchParameters>{
           {.disparities = 256, .block = 11},
           {.disparities = 64, .left_right_check = 1, .speckle_size = 1},
           {.disparities = 250, .block = 21, .prefilter = Prefilter::normalized},
           {.disparities = 3, .block = 5, .prefilter_cap = 63},
           {.disparities = 96, .block = 5},
           {.disparities = 200, .block = 31},
           {.disparities = 1000, .block = 35},
           {.disparities = 1024, .block = 15},
           {.disparities = 128, .block = 47},
           {.disparities = 1021, .block = 255, .left_right_check = 1}}) {
    const BlockMatcher matcher(device, size, parameters);
  }
  for (const TileMatchParameters& parameters :
       {TileMatchParameters{}, {{1, 1}, 1}, {{16, 16}, 512}, {{255, 256}, 1024}}) {
    const TileMatcher matcher(device, size, parameters);
  }
}

void build_semi_global(const Device& device) {
  for (const SemiGlobalParameters& parameters : {SemiGlobalParameters{.disparities = 15},
                                                 {.disparities = 64},
                                                 {.disparities = 128, .p2 = 1536},
                                                 {.disparities = 256},
                                                 {.disparities = 256, .p2 = 200},
                                                 {.disparities = 511},
                                                 {.disparities = 509, .p2 = 1536}}) {
    const SemiGlobalMatcher matcher(device, {640, 480}, parameters);
  }
  const DisparityFiller filler(device, size, 0);
}

/// A rig's stage needs a queue, so its kernels are built by name.
void build_depth(const Device& device) {
  for (const FrameFormat format : {FrameFormat{size, 1, 8}, {size, 3, 16}}) {
    const depth::MatcherInput<std::uint8_t> narrow(device, format, Side::below);
  }
  const StereoPipeline filling(device, {size, 3, 8}, {size, 1, 16},
                               {.fill = true, .confidence = true});
  const depth::MatcherInput<std::uint16_t> wide(device, {size, 3, 8}, Side::right);
  Program::built_in(device, "depth/coverage.cl", {{"GROUP_SIZE", tuning::plain_group_size}});
}

void build_motion(const Device& device) {
  const Labeler labeler(device, size, {.connectivity = 4});
  for (const FrameFormat format : {FrameFormat{size, 3, 8}, {size, 1, 16}}) {
    for (const BackgroundParameters& model : std::initializer_list<BackgroundParameters>{
             AdaptiveParameters{}, Mog2Parameters{}, Mog2Parameters{.gaussians = 16},
             GmmParameters{.gaussians = 7}}) {
      const BackgroundModel built(device, format, model);
    }
    const motion::ForegroundStage foreground(device, format);
  }
  const Labeler diagonal(device, size);
}

void build_cuts(const Device& device) {
  const GraphCut solver(device, size);
  const Cutout cutout(device, size);
  const cutout::Parts parts(device, size);
  const Matter matter(device, size);
  const SeamFinder seams(device, size, 2);
  for (const int labels : {3, 16, 256}) {
    const LabelMinimiser minimiser(device, {64, 48}, labels);
  }
  const VolumeCut volume(device, {64, 48}, 32);
  for (const int connectivity : {6, 26}) {
    const VolumeLabeler labeler(device, {64, 48}, 32, {connectivity});
  }
}

void build_frame_conversions(const Device& device) {
  for (const int bits : {8, 16}) {
    const imaging::RedBlueSwap swap(device, {size, 3, bits});
    for (const auto colours : {imaging::Colours::grey, imaging::Colours::bt709}) {
      for (const Size result : {size, Size{9, 9}})
        const imaging::FrameConverter converter(device, {size, colours, false, bits, 0, bits},
                                                result);
    }
  }
}

/// Each kind of cascade, with a window whose tiles fit local memory and one whose tiles do not.
void build_viola_jones(const Device& device) {
  for (const Cascade::Kind kind : {Cascade::haar, Cascade::lbp}) {
    for (const int side : {24, 128}) {
      const faces::ViolaJones::Feature feature{{{{0, 0, 1, 1}, 1}}};
      const faces::ViolaJones::Tree stump{{{}}, {0, 1}};
      const FaceDetector detector(
          device, faces::make_cascade({kind, {side, side}, {feature}, {{0, {stump}}}}));
    }
  }
}

void build_sparse(const Device& device) {
  const FaceDetector detector(device, sparse::make_cascade({{24, 24}, false, {0}, 0, {{{}}}}));
  const training::Sampler sampler(device, 1);
  const training::FeatureSearch search(device, {4, 1, 1, 1}, 1);
}

void build_operations(const Device& device) {
  for (const Operation& operation : operations()) {
    for (const samples::Case& one : samples::every_case(operation, {64, 48})) {
      const BuiltOperation built(device, operation.name, one.shapes(), one.settings);
    }
  }
  const ArrayShape grey{{ElementType::u8, 1}, {64, 48}};
  const BuiltOperation by_grey(device, "guided_filter", {grey, grey},
                               {{"radius", 1}, {"epsilon", 1}});
  Program::built_in(device, "runtime/copy.cl");
}

void build_saliency(const Device& device) {
  const Saliency saliency(device, size, {.iterative_rounds = 1});
}

/// Their kernels are compiled as they first run, just before the mock refuses to launch them.
void compile_by_running(const std::function<void()>& run) {
  try {
    run();
  } catch (const DeviceError& error) {
    if (!detail::contains(error.what(), "the mock runs nothing")) throw;
  }
}

void build_expressions(const Device& device) {
  Queue queue(device);
  const DeviceArray bytes(device, {{ElementType::u8, 3}, size});
  const PerPixel changed("abs(a - b) > t ? 255 : 0", ElementType::u8);
  const PerPixel exact("pow(a(1, 0)[1], 2.2) + sin(a) / sqrt(a) + atan2(a, round(a))",
                       ElementType::f16);
  const PerPixel::Operands pair{{"a", bytes}, {"b", bytes}, {"t", 1}};
  compile_by_running([&] { std::ignore = changed.run(queue, pair); });
  compile_by_running([&] { std::ignore = changed.reduce(queue, Reduction::count, pair); });
  compile_by_running([&] { std::ignore = exact.reduce(queue, Reduction::least, {{"a", bytes}}); });
}

/// The kernels as a batch rewrites them, for two images of which the second has this size.
void build_batches(const Device& device, Size second) {
  Queue queue(device);
  const Batch colour(device, {{{ElementType::u8, 3}, {640, 360}}, {{ElementType::u8, 3}, second}});
  const Batch grey = batch_like(device, colour, {}),
              maps = batch_like(device, colour, {ElementType::i16});
  const Cascade cascade = sparse::make_cascade({{24, 24}, false, {0}, 0, {{{}}}});
  for (const BackgroundParameters& model : {BackgroundParameters(), {Mog2Parameters{}}})
    compile_by_running([&] { BatchMotionDetector(device, {model}).run(queue, colour); });
  compile_by_running([&] { BatchStereoPipeline(device).run(queue, grey, grey, maps); });
  compile_by_running([&] { BatchSaliency(device).run(queue, colour, grey); });
  compile_by_running([&] { BatchFaceDetector(device, cascade).run(queue, grey); });
}

/// Settings between the extremes. Each block meets other counts of disparities than the last.
void build_in_between(const Device& device) {
  constexpr std::array counts{16, 32, 48, 64, 80, 96, 128, 160, 192, 256, 384, 512, 1000};
  std::size_t turn = 0;
  for (int block = 5; block < 255; block += block < 35 ? 2 : 54) {
    for (const int cap : {31, 63}) {
      const int count = counts[turn++ * 5 % counts.size()];
      const BlockMatcher matcher(device, size,
                                 {.disparities = count,
                                  .block = block,
                                  .prefilter_cap = cap,
                                  .left_right_check = turn % 3 == 0 ? 1 : -1});
    }
    const TileMatcher tiles(device, size, {{block - 1, block}, counts[turn % counts.size()]});
  }
  for (int gaussians = 1; gaussians <= 16; ++gaussians) {
    const FrameFormat format{size, gaussians % 4 == 0 ? 1 : 3, gaussians % 3 == 0 ? 16 : 8};
    const BackgroundModel model(device, format, Mog2Parameters{.gaussians = gaussians});
  }
}

std::vector<backend::Source> sources_for(const DeviceInfo& info, const backend::Dialect& dialect,
                                         bool thorough) {
  MockDevice::Log log;
  const Device device = detail::make_device(std::make_unique<MockDevice>(info, dialect, log), {},
                                            detail::DiskCache(std::nullopt));
  build_stereo(device);
  build_semi_global(device);
  build_depth(device);
  build_motion(device);
  build_cuts(device);
  build_operations(device);
  build_saliency(device);
  build_frame_conversions(device);
  build_viola_jones(device);
  build_sparse(device);
  build_expressions(device);
  build_batches(device, {320, 240});
  if (thorough) {
    build_batches(device, {640, 360});
    build_in_between(device);
  }
  if (info.lane_support == LaneSupport::nvidia_warps) {
    device.state().options.kernels = KernelChoice::portable;
    const BlockMatcher blocks(device, size, {.disparities = 256, .block = 11});
    const SemiGlobalMatcher paths(device, {640, 480}, {.disparities = 256});
  }
  return log.compiled;
}

void write_sources(const fs::path& folder, std::vector<backend::Source> sources,
                   const std::optional<cuda::Compiler>& compiler) {
  fs::create_directories(folder);
  int number = 0;
  for (backend::Source& source : sources) {
    const auto write = [&](const char* ending, const std::string& text) {
      system::PendingFile(folder / (std::to_string(number) + ending), text).commit();
    };
    std::string options;
    for (const std::string& option : source.options) options += option + ' ';
    write(".source", source.text);
    write(".options", options);
    if (compiler) {
      // From its own cache, NVRTC would give no figures.
      source.options.insert(source.options.end(), {"--ptxas-options=-v", "--no-cache"});
      write(".log", compiler->compile(source).log);
    }
    ++number;
  }
}

/// `dialect` is "sm_" and a compute capability, or a value of BIFOVEA_AS_IGPU.
void write_dialect(const fs::path& folder, const std::string& dialect, bool thorough) {
  DeviceInfo info = MockDevice::integrated_gpu();
  if (dialect.starts_with("sm_")) {
    constexpr int newest_cuda = 13;
    const int capability = std::stoi(dialect.substr(3));
    backend::describe_nvidia(info, capability / 10, capability % 10);
    return write_sources(folder, sources_for(info, cuda::dialect_for(capability), thorough),
                         cuda::Compiler::find(capability, newest_cuda));
  }
  const opencl::IgpuStandIn stand_in(dialect);
  info = stand_in.disguise(info);
  write_sources(folder, sources_for(info, opencl::dialect_for(info, !stand_in.plain()), thorough),
                {});
}

}  // namespace
}  // namespace bifovea::test

int main(int argc, char** argv) {
  if (argc != 3 && (argc != 4 || std::string_view(argv[3]) != "thorough")) {
    std::cerr << "usage: bifovea_kernel_variants FOLDER DIALECT [thorough]\n";
    return 2;
  }
  try {
    bifovea::test::write_dialect(argv[1], argv[2], argc == 4);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return 0;
}
