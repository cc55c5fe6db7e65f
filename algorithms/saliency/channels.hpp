#pragma once

#include "saliency/arena.hpp"

namespace bifovea::saliency {

/// Runs a plan's launches: from level 0 of the pyramids to the sum of the channels.
class Channels {
 public:
  Channels(const Device& device, const Plan& plan, int iterative_rounds);

  void run(Queue& queue, const Arena& arena) const;

 private:
  struct Step {
    Launch::Kind kind;
    Grid grid;
    Buffer<Job> jobs;
  };

  struct Competition {
    Kernel stretch, spread, compete;
    Buffer<float> taps;
  };

  void normalise(Queue& queue, const Step& step, const Arena& arena) const;

  int rounds_;
  imaging::PyramidStage pyramid_;
  Program features_;
  Kernel gabor_, contrast_, sum_peaks_, add_;
  std::optional<Competition> competition_;
  Buffer<float> gabor_table_;
  Buffer<Term> terms_;
  std::vector<Step> steps_;
};

}  // namespace bifovea::saliency
