#pragma once

#include <bifovea/motion.hpp>

#include "imaging/clean_up_stage.hpp"
#include "labeling/component_finder.hpp"

namespace bifovea::motion {

/// The stages that a detector and a stream share. The finder is apart, since a stream has several.
struct Pipeline {
  Pipeline(const Device& device, FrameFormat frames, const MotionParameters& parameters)
      : format(frames),
        model(device, format, parameters.model),
        raw_mask(device, format.size),
        clean_up(device, format.size,
                 parameters.clean_up.value_or(default_clean_up(parameters.model)),
                 imaging::CleanUpStage::Set::only_255) {}

  void find(Queue& queue, const Frame& frame, const Image<std::uint8_t>& raw,
            labeling::ComponentFinder& finder) {
    model.run(queue, frame, raw);
    clean_up.run(queue, raw, finder.mask());
    finder.run(queue);
  }

  /// The same, and the download of the objects.
  void start(Queue& queue, const Frame& frame, const Image<std::uint8_t>& raw,
             labeling::ComponentFinder& finder) {
    find(queue, frame, raw, finder);
    finder.prefetch(queue);
  }

  FrameFormat format;
  BackgroundModel model;
  Image<std::uint8_t> raw_mask;
  imaging::CleanUpStage clean_up;
};

}  // namespace bifovea::motion
