#include "core/pixel_grid.hpp"
#include "imaging/clean_up_stage.hpp"
#include "motion/model_stages.hpp"

namespace bifovea::motion {
namespace {

// As in kernels_cl/motion/adaptive_state.h and adaptive_steady.cl.
constexpr std::size_t steadying_words = 32;
constexpr std::size_t words_per_cell = 20;
constexpr int points = 64 * 64;
constexpr int probes = 32 * 32;
constexpr std::size_t reading_words = points + 3 * probes + 2;
constexpr int zones = 16;
constexpr int largest_shift = 16;

int margin_for(int extent) {
  return std::min(largest_shift, extent / 8);
}

class Adaptive final : public ModelStages {
 public:
  Adaptive(const Device& device, FrameFormat format)
      : format_(format),
        margin_{margin_for(format.size.width), margin_for(format.size.height)},
        cells_{format.size.width + 2 * margin_.width, format.size.height + 2 * margin_.height},
        plane_(detail::round_up<std::uint32_t>(cells_.area(), 32)),
        shifts_((2 * margin_.width + 1) * (2 * margin_.height + 1)),
        state_(device, steadying_words + words_per_cell * plane_),
        views_(device, format.size.area()),
        readings_(device, reading_words),
        costs_(device, static_cast<std::size_t>(zones) * shifts_),
        clean_(device, format.size),
        clean_up_(device, format.size, default_clean_up(AdaptiveParameters{}),
                  imaging::CleanUpStage::Set::only_255),
        read_ratios_(kernel(device, "steady", "read_ratios")),
        find_gain_(kernel(device, "steady", "find_gain")),
        cost_shifts_(kernel(device, "steady", "cost_shifts")),
        read_errors_(kernel(device, "steady", "read_errors")),
        find_residual_(kernel(device, "steady", "find_residual")),
        classify_(kernel(device, "classify", "classify_pixels")),
        draw_(kernel(device, "classify", "draw_adaptive_background")),
        learn_(kernel(device, "learn", "learn_cells")) {
    if (format.bits > 8) find_range_ = kernel(device, "range", "find_range");
  }

  [[nodiscard]] std::vector<Buffer<std::uint32_t>> state() const override {
    return {state_, clean_.words};
  }

  void run(Queue& queue, const SharedProgress& progress, const Frame& frame,
           const Image<std::uint8_t>& mask, const Sequel& sequel) const override {
    const PerRun<Settings> model = settings(progress);
    const Grid shifts{detail::divide_up(shifts_, cost_shifts_.group_size()), zones};
    std::visit(
        [&](const auto& image) {
          if (find_range_) queue.launch(*find_range_, {}, image, state_, model);
          queue.launch(read_ratios_, {(points + probes) / read_ratios_.group_size()}, image, state_,
                       model, clean_.words, readings_);
          queue.launch(find_gain_, {}, readings_, state_);
          queue.launch(cost_shifts_, shifts, state_, model, readings_, costs_);
          queue.launch(read_errors_, {points / read_errors_.group_size()}, image, state_, model,
                       clean_.words, costs_, readings_);
          queue.launch(find_residual_, {}, readings_, state_, model);
          queue.launch(classify_, pixel_grid(classify_, format_.size), image, state_, model, views_,
                       mask);
        },
        frame);
    clean_up_.run(queue, mask, clean_, sequel.clean);
    sequel.enqueue();
    queue.launch(learn_, pixel_grid(learn_, cells_), state_, model, views_, mask, clean_.words);
  }

  void draw_background(Queue& queue, const SharedProgress& progress,
                       const Frame& frame) const override {
    std::visit(
        [&](const auto& image) {
          queue.launch(draw_, pixel_grid(draw_, format_.size), state_, settings(progress), image);
        },
        frame);
  }

 private:
  /// The kernels' Adaptive.
  struct Settings {
    Size size, margin;
    std::uint32_t plane;
    int low_bits;
    int threshold, absorb_frames, shadows;
    std::uint32_t frame_number;
  };

  [[nodiscard]] Kernel kernel(const Device& device, const std::string& stage,
                              const char* name) const {
    return Program::built_in(device, "motion/adaptive_" + stage + ".cl", frame_defines(format_))
        .kernel(name);
  }

  [[nodiscard]] PerRun<Settings> settings(const SharedProgress& progress) const {
    return {[progress, format = format_, margin = margin_, plane = plane_] {
      const auto& p = std::get<AdaptiveParameters>(progress->parameters);
      return Settings{format.size,
                      margin,
                      plane,
                      format.bits - 8,
                      p.threshold,
                      p.absorb_frames,
                      static_cast<int>(p.shadows),
                      static_cast<std::uint32_t>(progress->seen)};
    }};
  }

  FrameFormat format_;
  Size margin_;
  Size cells_;
  std::uint32_t plane_;
  int shifts_;
  Buffer<std::uint32_t> state_;
  Buffer<std::uint64_t> views_;
  Buffer<std::uint32_t> readings_;
  Buffer<std::uint32_t> costs_;
  imaging::BitMask clean_;
  imaging::CleanUpStage clean_up_;
  Kernel read_ratios_, find_gain_, cost_shifts_, read_errors_, find_residual_, classify_, draw_,
      learn_;
  std::optional<Kernel> find_range_;
};

}  // namespace

std::unique_ptr<ModelStages> make_stages(const Device& device, FrameFormat format,
                                         const AdaptiveParameters& /*parameters*/) {
  return std::make_unique<Adaptive>(device, format);
}

}  // namespace bifovea::motion
