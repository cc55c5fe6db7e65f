#include "bench/tuner/tuner.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "runtime/device_state.hpp"

namespace bifovea::tuner {
namespace {

using detail::Lookup;

bool belongs_to(const std::string& subject, const std::string& knob) {
  return knob.starts_with(subject + '.');
}

/// Puts other choices in force on a device while it lives.
class Override {
 public:
  Override(const Device& device, detail::Tuning tuning)
      : in_force_(device.state().tuning), before_(std::exchange(in_force_, std::move(tuning))) {}
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { in_force_ = std::move(before_); }

 private:
  detail::Tuning& in_force_;
  detail::Tuning before_;
};

struct Candidate {
  Choices choices;  ///< Only those that it looked up.
  std::vector<Lookup> knobs;
  Entrant entrant;
  std::string checksum;
};

class Search {
 public:
  Search(Queue& queue, const Subject& subject)
      : queue_(queue),
        name_(subject.name),
        full_(subject.render(subject.size)),
        odd_(subject.render(subject.odd_size)),
        best_(build({})) {}

  /// One that the best so far looks up. A variant that wins may bring knobs of its own.
  std::optional<Lookup> next_knob() {
    for (const Lookup& knob : best_.knobs) {
      if (tried_.insert(knob.name).second) return knob;
    }
    return std::nullopt;
  }

  Attempt attempt(const std::string& knob, int value) {
    Choices choices = best_.choices;
    choices[knob] = value;
    try {
      Candidate challenger = build(choices);
      if (challenger.checksum != best_.checksum) return {knob, value, Verdict::differs};
      const Duel times = duel(best_.entrant, challenger.entrant);
      if (times.challenger_wins) best_ = std::move(challenger);
      return {knob, value, times.challenger_wins ? Verdict::faster : Verdict::no_faster, times};
    } catch (const Error& error) {
      return {knob, value, Verdict::fails, {}, error.what()};
    }
  }

  /// Where its memory happens to lie can favour one build, so the last word goes to new ones.
  void conclude(Finding& finding) {
    if (best_.choices.empty()) {
      finding.tuned_ms = finding.default_ms = duel(best_.entrant, best_.entrant).holder_ms;
      return;
    }
    best_.entrant = {};
    const Candidate tuned = build(best_.choices);
    const Candidate defaults = build({});
    if (tuned.checksum != best_.checksum || defaults.checksum != best_.checksum) {
      throw DeviceError("the same kernels gave other bits on a second run");
    }
    const Duel times = duel(defaults.entrant, tuned.entrant);
    finding.default_ms = times.holder_ms;
    finding.tuned_ms = times.challenger_wins ? times.challenger_ms : times.holder_ms;
    if (times.challenger_wins) finding.winners = tuned.choices;
  }

 private:
  Candidate build(const Choices& choices) {
    Candidate built;
    const auto note = [&](const Lookup& knob) {
      if (!belongs_to(name_, knob.name)) return;
      built.knobs.push_back(knob);
      if (const auto choice = choices.find(knob.name); choice != choices.end()) {
        built.choices.insert(*choice);
      }
    };
    const Override in_force(queue_.device(), {choices, note});
    built.entrant = full_(queue_);
    built.checksum = built.entrant.checksum() + odd_(queue_).checksum();
    return built;
  }

  Queue& queue_;
  std::string name_;
  Builder full_;
  Builder odd_;
  Candidate best_;
  std::set<std::string> tried_;
};

}  // namespace

Finding tune(Queue& queue, const Subject& subject,
             const std::function<void(const std::string&)>& on_step) {
  Finding finding{subject.name};
  try {
    on_step(subject.name);
    Search search(queue, subject);
    while (const std::optional<Lookup> knob = search.next_knob()) {
      for (const int value : knob->allowed) {
        if (value == knob->otherwise) continue;
        on_step(detail::concat(knob->name, ' ', value));
        finding.attempts.push_back(search.attempt(knob->name, value));
      }
    }
    search.conclude(finding);
  } catch (const Error& error) {
    finding.failure = error.what();
  }
  return finding;
}

void adopt(const Finding& finding, Choices& choices) {
  if (!finding.failure.empty()) return;
  std::erase_if(choices,
                [&](const auto& choice) { return belongs_to(finding.subject, choice.first); });
  choices.insert(finding.winners.begin(), finding.winners.end());
}

}  // namespace bifovea::tuner
