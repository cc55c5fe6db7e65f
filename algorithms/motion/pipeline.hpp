#pragma once

#include <bifovea/motion.hpp>

#include "imaging/clean_up_stage.hpp"
#include "labeling/component_finder.hpp"
#include "motion/ignored_area.hpp"
#include "motion/model_stages.hpp"

namespace bifovea::motion {

/// The stages that a detector and a stream share. The finder is apart, since a stream has several.
struct Pipeline {
  Pipeline(const Device& device, FrameFormat frames, const MotionParameters& parameters)
      : format(frames),
        model(device, format, parameters.model),
        raw_mask(device, format.size),
        clean_up(device, format.size,
                 parameters.clean_up.value_or(default_clean_up(parameters.model)),
                 imaging::CleanUpStage::Set::only_255) {
    const auto& asked = parameters.clean_up;
    model_cleans = std::holds_alternative<AdaptiveParameters>(parameters.model) &&
                   (!asked || (!asked->fill_holes &&
                               asked->steps == default_clean_up(parameters.model).steps));
    if (parameters.ignore) ignored.emplace(device, format.size, *parameters.ignore);
  }

  /// `then` enqueues what else is wanted of the finder's mask.
  void find(Queue& queue, const Frame& frame, const Image<std::uint8_t>& raw,
            labeling::ComponentFinder& finder, const std::function<void()>& then = {}) {
    const auto label = [&] {
      if (!model_cleans) clean_up.run(queue, raw, finder.mask());
      if (ignored) ignored->clear_in(queue, finder.mask());
      finder.run(queue);
      if (then) then();
    };
    Sequel{model_cleans ? &finder.mask() : nullptr, label}.follow(model, queue, frame, raw);
  }

  /// The same, and the download of the objects.
  void start(Queue& queue, const Frame& frame, const Image<std::uint8_t>& raw,
             labeling::ComponentFinder& finder) {
    find(queue, frame, raw, finder, [&] { finder.prefetch(queue); });
  }

  FrameFormat format;
  BackgroundModel model;
  Image<std::uint8_t> raw_mask;
  imaging::CleanUpStage clean_up;
  std::optional<IgnoredArea> ignored;
  bool model_cleans = false;  ///< In just the way that was asked for.
};

}  // namespace bifovea::motion
