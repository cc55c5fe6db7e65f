// A model as tables of jobs: which maps there are, where they lie, and which launch makes each.
#pragma once

#include <bifovea/internal/saliency_recipe.hpp>

#include "imaging/pyramid_stage.hpp"

namespace bifovea::saliency {

/// These three are as in kernels_cl/saliency/.
struct Map {
  std::uint32_t offset = 0;
  Size size;
  int number = 0;
};

struct Job {
  Map out, a = {}, b = {};
  int first = 0;
  int count = 0;
  int share = 0;
};

struct Term {
  std::uint32_t offset = 0;
  int number = 0;
  float weight = 0;
  float least_margin = 0;
};

struct Launch {
  enum Kind { gabor, contrast, normalise, add };

  Kind kind;
  std::vector<Job> jobs = {};
};

struct Plan {
  Recipe recipe;
  imaging::PyramidLayout pyramid;  ///< At the start of the arena.
  std::vector<Launch> launches = {};
  std::vector<Term> terms = {};
  std::vector<float> competition_taps = {};
  std::array<std::optional<Map>, channel_count> conspicuity = {};
  Map sum = {};  ///< Of the channels, but for faces.
  Map saliency = {};
  Map spare = {};
  std::size_t floats = 0;
  int map_count = 1;  ///< Number 0 is for maps whose statistics nobody reads.
};

Plan make_plan(Size photo, const SaliencyParameters& parameters);

}  // namespace bifovea::saliency
