#pragma once

#include <bifovea/training.hpp>

#include "faces/sparse_tables.hpp"

namespace bifovea::training {

/// The kernels' Recipe: what patches are drawn from, and how.
struct Recipe {
  std::uint32_t seed;
  std::int32_t first_crop, crop_count;
  std::int32_t first_scene, scene_count;
  Size box;
  std::int32_t margin;
  std::int32_t roll_jitter;
  std::int32_t harsh;
};

struct PoseRecipes {
  Recipe training, validation;
};

/// Every crop, and every scene with its octaves, in one buffer.
struct ExampleStore {
  Size box;
  std::vector<int> rolls;
  std::vector<PoseRecipes> poses;
  std::vector<HostImage<std::uint8_t>> held_out_scenes;
  std::string fingerprint;  ///< Of the examples, and of the parameters that shape a stage.
  Buffer<std::uint8_t> pixels;
  Buffer<sparse::PictureEntry> pictures;
};

/// Throws a ParameterError if the examples are too few or of no usable shape.
ExampleStore store_examples(Queue& queue, const TrainingSet& examples,
                            const TrainingParameters& parameters);

}  // namespace bifovea::training
