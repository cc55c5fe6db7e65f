#include <bifovea/bench/tuner.hpp>

#include <algorithm>
#include <set>
#include <utility>

#include <bifovea/internal/device_access.hpp>

namespace bifovea::tuner {
namespace {

using detail::Lookup;

constexpr double most_slowdown = 1.02;

bool belongs_to(const std::string& subject, const std::string& knob) {
  return knob.starts_with(subject + '.');
}

/// Puts other choices in force on a device while it lives.
class Override {
 public:
  Override(const Device& device, detail::Tuning tuning)
      : in_force_(detail::tuning_of(device)),
        before_(std::exchange(in_force_, std::move(tuning))) {}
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
        subject_(subject),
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
    const Duel times = against_defaults(full_);
    finding.tuned_ms = finding.default_ms = times.holder_ms;
    if (!times.challenger_wins || is_slower_at_other_size()) return;
    finding.tuned_ms = times.challenger_ms;
    finding.winners = best_.choices;
  }

 private:
  Entrant build_with(const Choices& choices, const Builder& builder) {
    const Override in_force(queue_.device(), {choices});
    return builder(queue_);
  }

  Duel against_defaults(const Builder& builder) {
    const Entrant defaults = build_with({}, builder);
    const Entrant tuned = build_with(best_.choices, builder);
    if (tuned.checksum() != defaults.checksum()) {
      throw DeviceError("the winners gave other bits than the defaults in the last check");
    }
    return duel(defaults, tuned);
  }

  /// A shape can suit one size only because its groups then just fill the device.
  bool is_slower_at_other_size() {
    const Duel times = against_defaults(subject_.render(subject_.other_size));
    return times.challenger_ms > most_slowdown * times.holder_ms;
  }

  Candidate build(const Choices& choices) {
    Candidate built;
    const auto note = [&](const Lookup& knob) {
      if (!belongs_to(subject_.name, knob.name)) return;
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
  const Subject& subject_;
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
  } catch (const Cancelled&) {
    throw;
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
