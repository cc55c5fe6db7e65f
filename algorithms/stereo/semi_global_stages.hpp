#pragma once

#include <bifovea/stereo.hpp>

#include "stereo/path_stage.hpp"
#include "stereo/speckle_filter.hpp"

namespace bifovea::stereo {

/// The launches of semi-global matching, with their memory.
class SemiGlobalStages {
 public:
  SemiGlobalStages(const Device& device, Size size, const SemiGlobalParameters& parameters);

  /// Samples are of 8 or 16 bits. Without `checks_uniqueness`, a winner need not beat its rivals.
  template <class Sample>
  void run(Queue& queue, const Image<Sample>& left, const Image<Sample>& right,
           const Image<std::int16_t>& disparity, bool checks_uniqueness = true) const;

 private:
  SemiGlobalParameters parameters_;
  tuning::PathShape shape_;
  SemiGlobalMemory memory_;
  Program describers_;
  Kernel describe_bytes_ = describers_.kernel("describe_bytes");
  Kernel describe_shorts_ = describers_.kernel("describe_shorts");
  PathStage paths_;
  Kernel check_;
  std::optional<SpeckleFilter> speckles_;
};

}  // namespace bifovea::stereo
