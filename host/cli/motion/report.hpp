#pragma once

#include "cli/motion/input_run.hpp"

namespace bifovea::cli {

std::string failure_of(const InputOutcome& outcome);

/// The summary, as text or as JSON. Each list has an entry for each input.
void report_motion(const MotionSession& session, const CommonOptions& common,
                   const std::vector<InputOutcome>& outcomes, const std::vector<bool>& lack_frames,
                   std::deque<MotionOutputs>& outputs, const Timings& timings);

}  // namespace bifovea::cli
