#include "depth/frame_matcher.hpp"

#include "depth/matcher_input.hpp"
#include "stereo/semi_global_stages.hpp"

namespace bifovea::depth {
namespace {

/// The prefilter looks a pixel further than the block.
int radius_of(const BlockMatchParameters& parameters) {
  return parameters.block / 2 + 1;
}

int radius_of(const SemiGlobalParameters& /*parameters*/) {
  return 4;
}

template <class Matcher, class Grey>
class MatcherOf final : public FrameMatcher {
 public:
  MatcherOf(const Device& device, FrameFormat left, FrameFormat right, Side side,
            const auto& parameters)
      : matcher_(device, matched_size(left.size, side), parameters),
        left_(device, left, side),
        right_(device, right, side),
        invalid_(parameters.invalid()),
        radius_(radius_of(parameters)) {}

  void run(Queue& queue, const Frame& left, const Frame& right,
           const Image<std::int16_t>& disparity) override {
    matcher_.run(queue, left_.run(queue, left), right_.run(queue, right), disparity);
  }

  bool run_boldly(Queue& queue, const Guides& guides,
                  const Image<std::int16_t>& disparity) override {
    constexpr bool is_semi_global = std::is_same_v<Matcher, stereo::SemiGlobalStages>;
    if constexpr (is_semi_global) matcher_.run(queue, guides.left, guides.right, disparity, false);
    return is_semi_global;
  }

  [[nodiscard]] std::int16_t invalid() const override { return invalid_; }
  [[nodiscard]] int radius() const override { return radius_; }

 private:
  Matcher matcher_;
  MatcherInput<Grey> left_;
  MatcherInput<Grey> right_;
  std::int16_t invalid_;
  int radius_;
};

}  // namespace

std::unique_ptr<FrameMatcher> make_frame_matcher(const Device& device, FrameFormat left,
                                                 FrameFormat right, Side side,
                                                 const StereoPipelineParameters& parameters) {
  if (const auto* blocks = std::get_if<BlockMatchParameters>(&parameters.method)) {
    return std::make_unique<MatcherOf<BlockMatcher, std::uint8_t>>(device, left, right, side,
                                                                   *blocks);
  }
  auto paths = std::get<SemiGlobalParameters>(parameters.method);
  paths.bits = 16;
  if (left.bits == 8 && right.bits == 8) {
    return std::make_unique<MatcherOf<stereo::SemiGlobalStages, std::uint8_t>>(device, left, right,
                                                                               side, paths);
  }
  return std::make_unique<MatcherOf<stereo::SemiGlobalStages, std::uint16_t>>(device, left, right,
                                                                              side, paths);
}

}  // namespace bifovea::depth
