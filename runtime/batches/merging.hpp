#pragma once

#include "queues/recording.hpp"

namespace bifovea::detail {

/// One recording that does the work of them all, with their like launches made into one. Each
/// member's launches and host steps keep their order. The queue uploads the tables.
///
/// A PerRun argument is asked of one member, so it must change alike in all.
std::shared_ptr<RecordingState> merged(Queue& queue,
                                       std::span<const std::shared_ptr<RecordingState>> members);

}  // namespace bifovea::detail
