// Finds the fastest choices for a subject on one device.
#pragma once

#include <bifovea/bench/duel.hpp>
#include <bifovea/internal/tuning_file.hpp>

namespace bifovea::tuner {

using detail::Choices;

enum class Verdict { faster, no_faster, differs, fails };

/// One value of one knob, tried against the best so far.
struct Attempt {
  std::string knob;
  int value = 0;
  Verdict verdict = Verdict::fails;
  Duel times = {};          ///< If it gave the same bits.
  std::string reason = {};  ///< If it failed.
};

struct Finding {
  std::string subject;
  std::vector<Attempt> attempts = {};
  Choices winners = {};  ///< Empty if the defaults stand.
  double default_ms = 0;
  double tuned_ms = 0;
  std::string failure = {};  ///< Why not even the defaults could be timed.
};

/// Starts from the defaults, and tries each value of each knob that the algorithm looks up, one
/// knob at a time. The winners together must then beat the defaults once more, both built afresh,
/// and be no slower at the subject's other size.
/// Nothing else may be built on the device meanwhile; its choices are as before afterwards.
/// `on_step` may throw Cancelled to end the search.
Finding tune(Queue& queue, const Subject& subject,
             const std::function<void(const std::string&)>& on_step);

/// Replaces the subject's choices by the finding's. After a failure they stay.
void adopt(const Finding& finding, Choices& choices);

}  // namespace bifovea::tuner
