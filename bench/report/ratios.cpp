// Bars on a logarithmic scale, to the right of 1 for a gain and to its left for a loss. So twice as
// fast and twice as slow are equally long.
#include <algorithm>
#include <cmath>

#include "report/sections.hpp"

namespace bifovea::bench {
namespace {

struct Matchup {
  Markup title;
  double own_ms;
  double other_ms;
  std::string other_name;

  [[nodiscard]] double gain() const { return other_ms / own_ms; }
  /// Two runs of one thing differ by about 2%, so less than that is a tie.
  [[nodiscard]] bool wins() const { return gain() > 1.02; }
  [[nodiscard]] bool loses() const { return 1 / gain() > 1.02; }
};

/// Whole powers of 2, or of 10 if that would be too many lines. It has one on each side of 1.
class GainScale {
 public:
  explicit GainScale(const std::vector<Matchup>& matchups) {
    constexpr int most_doublings = 6;
    const auto [least, most] = std::ranges::minmax(matchups, {}, &Matchup::gain);
    for (const double base : {2, 10}) {
      base_ = base;
      lowest_ = std::min(-1, static_cast<int>(std::floor(exponent(least.gain()))));
      highest_ = std::max(1, static_cast<int>(std::ceil(exponent(most.gain()))));
      if (steps() <= most_doublings) break;
    }
  }

  [[nodiscard]] int steps() const { return highest_ - lowest_; }
  [[nodiscard]] double percent(double gain) const {
    return 100 * (exponent(gain) - lowest_) / steps();
  }

  [[nodiscard]] Markup axis() const {
    std::vector<std::string> labels;
    for (int power = lowest_; power <= highest_; ++power) {
      const double factor = std::pow(base_, std::abs(power));
      const std::string digits =
          factor < 1000 ? detail::concat(factor) : detail::concat(factor / 1000, 'k');
      labels.push_back(power < 0 ? "1/" + digits : digits + "×");
    }
    return axis_of(labels);
  }

 private:
  [[nodiscard]] double exponent(double gain) const {
    return std::log(std::clamp(gain, 1e-5, 1e5)) / std::log(base_);
  }

  double base_ = 2;
  int lowest_ = -1;
  int highest_ = 1;
};

Markup matchup_row(const Matchup& matchup, const GainScale& scale) {
  const double gain = matchup.gain();
  const std::string verdict = matchup.wins()    ? brief(gain) + "× faster"
                              : matchup.loses() ? brief(1 / gain) + "× slower"
                                                : "a tie";
  const double from = scale.percent(std::min(gain, 1.0)), to = scale.percent(std::max(gain, 1.0));
  const Markup bar = element(
      "i", {{"class", "bar"}, {"style", detail::concat("left:", from, "%;width:", to - from, '%')}},
      {});
  const std::string times =
      detail::concat(brief(matchup.own_ms), " ms against ", brief(matchup.other_ms),
                     matchup.other_name.empty() ? "" : ", ", matchup.other_name);
  return tag("div",
             tag("span", matchup.title + tag("small", times), "who") + tag("div", bar, "track") +
                 tag("span", verdict, "time"),
             matchup.wins()    ? "row win"
             : matchup.loses() ? "row loss"
                               : "row tie");
}

/// The losses come first, so that nobody has to look for them. The first chart is unfolded, and
/// any other that has a loss.
void add_chart(Markup& charts, const Markup& caption, std::vector<Matchup> matchups) {
  if (matchups.empty()) return;
  std::ranges::stable_sort(matchups, {}, &Matchup::gain);
  const GainScale scale(matchups);
  Markup rows;
  double logs = 0;
  for (const Matchup& matchup : matchups) {
    rows += matchup_row(matchup, scale);
    logs += std::log(matchup.gain());
  }
  const auto wins = std::ranges::count_if(matchups, &Matchup::wins);
  const auto losses = std::ranges::count_if(matchups, &Matchup::loses);
  const std::string tally = detail::concat(
      "Faster in ", wins, ", tied in ", std::ssize(matchups) - wins - losses, " and slower in ",
      losses, "; ", brief(std::exp(logs / static_cast<double>(matchups.size()))),
      "× as fast in the geometric mean.");
  const Markup chart = element(
      "figure", {{"class", "matchups"}, {"style", detail::concat("--steps:", scale.steps())}},
      scale.axis() + rows + scale.axis());
  const Markup content = tag("summary", caption + " " + tag("small", tally)) + chart;
  const bool is_unfolded = charts.empty() || losses > 0;
  charts += is_unfolded ? element("details", {{"open", ""}}, content) : tag("details", content);
}

void add_pairing(Markup& charts, const DeviceRecord& own, const DeviceRecord& other,
                 const Roster& roster) {
  std::vector<Matchup> matchups;
  for (const ResultGroup& group : roster.groups) {
    const Measurement* first = result_on(own, group);
    const Measurement* second = result_on(other, group);
    if (first == nullptr || second == nullptr || first->is_video()) continue;
    matchups.push_back({roster.title(group), first->times.median_ms, second->times.median_ms, {}});
  }
  add_chart(charts, roster.label(own.info.id) + " against " + roster.label(other.info.id),
            matchups);
}

}  // namespace

Markup peer_charts(const Roster& roster) {
  Markup charts;
  for (const DeviceRecord* device : roster.contenders) {
    const auto add = [&](const char* where, const std::vector<Rivalry>& rivalries) {
      std::vector<Matchup> matchups;
      for (const auto& [group, ours, theirs] : rivalries) {
        const auto [peer, time] = theirs;
        matchups.push_back({roster.title(*group), ours->times.median_ms, time->times.median_ms,
                            peer->name + (time->note ? " (" + *time->note + ')' : "")});
      }
      add_chart(charts, roster.label(device->info.id) + " against libraries on " + where, matchups);
    };
    const Rivalries all = rivalries_of(*device, roster);
    add("the same GPU", all.on_the_same_gpu);
    add("the CPU", all.on_the_cpu);
  }
  return charts;
}

Markup back_end_charts(const Roster& roster) {
  Markup charts;
  for (const DeviceRecord* cuda : roster.contenders) {
    const auto opencl = std::ranges::find_if(roster.contenders, [&](const DeviceRecord* other) {
      return other->info.backend == "opencl" && same_hardware(*cuda, *other);
    });
    if (cuda->info.backend == "cuda" && opencl != roster.contenders.end())
      add_pairing(charts, *cuda, **opencl, roster);
  }
  return charts;
}

Markup portability_charts(const Roster& roster) {
  Markup charts;
  for (const auto& [native, portable] : roster.native_and_portable)
    add_pairing(charts, *portable, *native, roster);
  return charts;
}

}  // namespace bifovea::bench
