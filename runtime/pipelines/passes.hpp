// What is done to a trace once its steps have all been seen, in this order.
#pragma once

#include "queues/recording.hpp"

namespace bifovea::detail {

/// The same recording, with a launch for each run of per-pixel steps that can be joined.
std::shared_ptr<RecordingState> with_steps_joined(Queue& queue, RecordingState& trace);

/// Lets an image that only the recording knows take the memory of one that is no longer needed.
void share_scratch(RecordingState& recording);

}  // namespace bifovea::detail
