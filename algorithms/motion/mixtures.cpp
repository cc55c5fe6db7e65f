#include <algorithm>

#include "core/knobs.hpp"
#include "core/pixel_grid.hpp"
#include "core/tuning.hpp"
#include "motion/model_stages.hpp"

namespace bifovea::motion {
namespace {

/// The state of kernels_cl/motion/mixture.h, and a model's two kernels.
class Mixture : public ModelStages {
 public:
  Mixture(const Device& device, FrameFormat format, const std::string& name, int slots,
          bool cpu_kernel)
      : format_(format),
        plane_(detail::round_up<std::uint32_t>(format.size.area(), 32)),
        state_(device, std::size_t{plane_} * slots * (format.channels + 2) + plane_ / 4),
        program_(Program::built_in(device, (cpu_kernel ? "cpu/" : "motion/") + name + ".cl",
                                   defines_for(device, format, slots, cpu_kernel))),
        update_(program_.kernel("update_" + name + (cpu_kernel ? "_on_cpu" : ""))),
        draw_(program_.kernel("draw_" + name + "_background")),
        update_grid_(cpu_kernel ? Grid{1, format.size.height} : pixel_grid(update_, format.size)) {}

  [[nodiscard]] std::vector<Buffer<std::uint32_t>> state() const override { return {state_}; }

 protected:
  [[nodiscard]] FrameFormat format() const { return format_; }

  template <class Settings>
  void update(Queue& queue, const Settings& settings, std::int64_t seen, const Frame& frame,
              const Image<std::uint8_t>& mask) const {
    std::visit(
        [&](const auto& image) {
          queue.launch(update_, update_grid_, image, format_.size, static_cast<int>(seen % 2),
                       state_, plane_, settings, mask);
        },
        frame);
  }

  void draw(Queue& queue, float setting, const Frame& frame) const {
    std::visit(
        [&](const auto& image) {
          queue.launch(draw_, pixel_grid(draw_, format_.size), state_, plane_, format_.size,
                       setting, image);
        },
        frame);
  }

 private:
  static Defines defines_for(const Device& device, FrameFormat format, int slots, bool cpu_kernel) {
    Defines defines = frame_defines(format);
    defines["SLOTS"] = slots;
    if (!cpu_kernel) {
      defines["GROUP_SIZE"] =
          tuning::chosen(device, tuning::knobs::mixture_group, tuning::model_group_size);
    }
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

  void run(Queue& queue, const BackgroundParameters& parameters, std::int64_t seen,
           const Frame& frame, const Image<std::uint8_t>& mask) const override {
    const auto& p = std::get<Mog2Parameters>(parameters);
    const double by_history =
        1.0 / static_cast<double>(std::min<std::int64_t>(2 * (seen + 1), p.history));
    const double rate = seen > 0 ? p.learning_rate.value_or(by_history) : by_history;
    const Settings settings{static_cast<float>(rate),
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
    update(queue, settings, seen, frame, mask);
  }

  void draw_background(Queue& queue, const BackgroundParameters& parameters,
                       const Frame& image) const override {
    draw(queue, std::get<Mog2Parameters>(parameters).background_share, image);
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
};

class Gmm final : public Mixture {
 public:
  using Mixture::Mixture;

  void run(Queue& queue, const BackgroundParameters& parameters, std::int64_t seen,
           const Frame& frame, const Image<std::uint8_t>& mask) const override {
    const auto& p = std::get<GmmParameters>(parameters);
    // At first each frame counts alike, so that weights are shares of the frames so far.
    const float rate = std::max(p.learning_rate, 1 / static_cast<float>(seen + 1));
    const auto variance = [&](float deviation) {
      return deviation * deviation * static_cast<float>(format().channels);
    };
    update(queue,
           Settings{rate, 1 - rate, p.background_weight, variance(p.new_deviation),
                    variance(p.least_deviation), 1 / grey_level()},
           seen, frame, mask);
  }

  void draw_background(Queue& queue, const BackgroundParameters& /*parameters*/,
                       const Frame& image) const override {
    draw(queue, grey_level(), image);
  }

 private:
  /// The kernel's Gmm.
  struct Settings {
    float rate, keep, background_weight, new_variance, least_variance, scale;
  };

  [[nodiscard]] float grey_level() const { return static_cast<float>(1 << (format().bits - 8)); }
};

}  // namespace

std::unique_ptr<ModelStages> make_stages(const Device& device, FrameFormat format,
                                         const Mog2Parameters& parameters) {
  return std::make_unique<Mog2>(device, format, "mog2", parameters.gaussians,
                                tuning::picks_cpu_kernel(device, tuning::knobs::mog2_cpu_kernel));
}

std::unique_ptr<ModelStages> make_stages(const Device& device, FrameFormat format,
                                         const GmmParameters& parameters) {
  return std::make_unique<Gmm>(device, format, "gmm", parameters.gaussians, false);
}

}  // namespace bifovea::motion
