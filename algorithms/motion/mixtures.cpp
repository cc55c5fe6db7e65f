#include <algorithm>

#include "core/pixel_grid.hpp"
#include "core/variants/shapes.hpp"
#include "motion/model_stages.hpp"

namespace bifovea::motion {
namespace {

/// The state of kernels_cl/motion/mixture.h, and a model's two kernels.
class Mixture : public ModelStages {
 public:
  Mixture(const Device& device, FrameFormat format, int slots, const tuning::MixtureShape& shape,
          const char* draw_kernel)
      : format_(format),
        plane_(detail::round_up<std::uint32_t>(format.size.area(), 32)),
        state_(device, std::size_t{plane_} * slots * (format.channels + 2) + plane_ / 4),
        program_(Program::built_in(device, shape.variant.file, defines_for(format, slots, shape))),
        update_(program_.kernel(shape.variant.kernel)),
        draw_(program_.kernel(draw_kernel)),
        update_grid_(shape.variant.is_for_cpu() ? Grid{1, format.size.height}
                                                : pixel_grid(update_, format.size)) {}

  [[nodiscard]] std::vector<Buffer<std::uint32_t>> state() const override { return {state_}; }

 protected:
  [[nodiscard]] FrameFormat format() const { return format_; }

  template <class Settings>
  void update(Queue& queue, const SharedProgress& progress, const PerRun<Settings>& settings,
              const Frame& frame, const Image<std::uint8_t>& mask) const {
    const PerRun<int> upward{[progress] { return static_cast<int>(progress->seen % 2); }};
    std::visit(
        [&](const auto& image) {
          queue.launch(update_, update_grid_, image, format_.size, upward, state_, plane_, settings,
                       mask);
        },
        frame);
  }

  void draw(Queue& queue, const PerRun<float>& setting, const Frame& frame) const {
    std::visit(
        [&](const auto& image) {
          queue.launch(draw_, pixel_grid(draw_, format_.size), state_, plane_, format_.size,
                       setting, image);
        },
        frame);
  }

 private:
  static Defines defines_for(FrameFormat format, int slots, const tuning::MixtureShape& shape) {
    Defines defines = frame_defines(format);
    defines["SLOTS"] = slots;
    defines["GROUP_SIZE"] = shape.group_size;
    return defines;
  }

  FrameFormat format_;
  std::uint32_t plane_;
  Buffer<std::uint32_t> state_;
  Program program_;
  Kernel update_;
  Kernel draw_;
  Grid update_grid_;
};

class Mog2 final : public Mixture {
 public:
  using Mixture::Mixture;

  void run(Queue& queue, const SharedProgress& progress, const Frame& frame,
           const Image<std::uint8_t>& mask, const Sequel& sequel) const override {
    update<Settings>(queue, progress, {[progress] { return settings(*progress); }}, frame, mask);
    sequel.enqueue();
  }

  void draw_background(Queue& queue, const SharedProgress& progress,
                       const Frame& image) const override {
    draw(queue, {[progress] { return settings(*progress).background_share; }}, image);
  }

 private:
  /// The kernel's Mog2.
  struct Settings {
    float rate, keep, prior;
    float background_threshold, ownership_threshold, background_share;
    float new_variance, least_variance, most_variance;
    float shadow_ratio;
    int shadow_value;
  };

  /// The rate is worked out in doubles, as in OpenCV. Many integrated GPUs have none.
  static Settings settings(const Progress& now) {
    const auto& p = std::get<Mog2Parameters>(now.parameters);
    const double by_history =
        1.0 / static_cast<double>(std::min<std::int64_t>(2 * (now.seen + 1), p.history));
    const double rate = now.seen > 0 ? p.learning_rate.value_or(by_history) : by_history;
    return {static_cast<float>(rate),
            1 - static_cast<float>(rate),
            static_cast<float>(rate * p.complexity_prior),
            p.background_threshold,
            p.ownership_threshold,
            p.background_share,
            p.new_variance,
            std::min(p.least_variance, p.most_variance),
            std::max(p.least_variance, p.most_variance),
            p.shadow_ratio,
            p.shadows ? p.shadow_value : 255};
  }
};

class Gmm final : public Mixture {
 public:
  using Mixture::Mixture;

  void run(Queue& queue, const SharedProgress& progress, const Frame& frame,
           const Image<std::uint8_t>& mask, const Sequel& sequel) const override {
    update<Settings>(queue, progress,
                     {[progress, of = format()] { return settings(*progress, of); }}, frame, mask);
    sequel.enqueue();
  }

  void draw_background(Queue& queue, const SharedProgress& /*progress*/,
                       const Frame& image) const override {
    draw(queue, {[of = format()] { return grey_level(of); }}, image);
  }

 private:
  /// The kernel's Gmm.
  struct Settings {
    float rate, keep, background_weight, new_variance, least_variance, scale;
  };

  static float grey_level(FrameFormat format) { return static_cast<float>(1 << (format.bits - 8)); }

  static Settings settings(const Progress& now, FrameFormat format) {
    const auto& p = std::get<GmmParameters>(now.parameters);
    // At first each frame counts alike, so that weights are shares of the frames so far.
    const float rate = std::max(p.learning_rate, 1 / static_cast<float>(now.seen + 1));
    const auto variance = [&](float deviation) {
      return deviation * deviation * static_cast<float>(format.channels);
    };
    return {rate,
            1 - rate,
            p.background_weight,
            variance(p.new_deviation),
            variance(p.least_deviation),
            1 / grey_level(format)};
  }
};

}  // namespace

std::unique_ptr<ModelStages> make_stages(const Device& device, FrameFormat format,
                                         const Mog2Parameters& parameters) {
  return std::make_unique<Mog2>(device, format, parameters.gaussians,
                                tuning::mixture_shape(device, tuning::variants::mog2),
                                "draw_mog2_background");
}

std::unique_ptr<ModelStages> make_stages(const Device& device, FrameFormat format,
                                         const GmmParameters& parameters) {
  return std::make_unique<Gmm>(device, format, parameters.gaussians,
                               tuning::mixture_shape(device, tuning::variants::gmm),
                               "draw_gmm_background");
}

}  // namespace bifovea::motion
