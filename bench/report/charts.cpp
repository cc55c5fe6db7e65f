// Every scale is logarithmic, since a card and a CPU are a thousand times apart.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <bifovea/bench/workload_names.hpp>

#include "report/sections.hpp"

namespace bifovea::bench {
namespace {

using detail::concat;

/// Places values from 0 to 1, between two powers of ten.
class Decades {
 public:
  void include(double value) {
    lowest_ = std::min(lowest_, static_cast<int>(std::floor(exponent(value))));
    highest_ = std::max({highest_, lowest_ + 1, static_cast<int>(std::ceil(exponent(value)))});
  }

  [[nodiscard]] int count() const { return highest_ - lowest_; }
  [[nodiscard]] double at(int step) const { return std::pow(10.0, lowest_ + step); }
  [[nodiscard]] double place(double value) const {
    return std::clamp((exponent(value) - lowest_) / count(), 0.0, 1.0);
  }

  [[nodiscard]] std::string label(int step) const {
    const int power = lowest_ + step;
    if (power >= 3) return concat(at(step) / 1000, " s");
    return power >= 0 ? concat(at(step), " ms") : concat(at(step) * 1000, " µs");
  }

 private:
  static double exponent(double value) { return std::log10(std::clamp(value, 1e-3, 1e7)); }

  int lowest_ = 7;
  int highest_ = -3;
};

std::string tenths(double value) {
  return concat(std::round(value * 10) / 10);
}

double pixels_of(const Measurement& result) {
  return std::max(1.0 * result.width.value_or(1) * result.height.value_or(1), 1.0);
}

std::vector<ResultGroup> worth_a_chart(const Roster& roster) {
  std::vector<ResultGroup> shown;
  std::map<std::optional<std::string>, std::size_t> most_devices;
  std::map<std::optional<std::string>, ResultGroup> best_size;
  for (const ResultGroup& group : roster.groups) {
    const Measurement& first = *group.front();
    if (first.is_video()) continue;
    if (is_featured(group)) {
      shown.push_back(group);
      most_devices[first.algorithm] = std::max(most_devices[first.algorithm], group.size());
      continue;
    }
    ResultGroup& best = best_size[first.algorithm];
    const auto merit = [](const ResultGroup& it) {
      return std::pair(it.size(), pixels_of(*it.front()));
    };
    if (best.empty() || merit(group) > merit(best)) best = group;
  }
  for (const auto& [algorithm, group] : best_size) {
    if (group.size() > most_devices[algorithm]) shown.push_back(group);
  }
  return shown;
}

Markup track_of(const Measurement& result, const Decades& scale) {
  const auto percent = [&](double value) { return tenths(100 * scale.place(value)) + '%'; };
  const auto mark = [&](const char* kind, const std::string& style) {
    return element("i", {{"class", kind}, {"style", style}}, {});
  };
  const Times& times = result.times;
  Markup marks = mark("spread", concat("left:", percent(times.min_ms), ";right:calc(100% - ",
                                       percent(times.p90_ms), ')'));
  if (result.with_transfers)
    marks += mark("ring", "left:" + percent(result.with_transfers->median_ms));
  return tag("div", marks + mark("dot", "left:" + percent(times.median_ms)), "track");
}

Markup side_by_side(const ResultGroup& group, const Roster& roster) {
  Decades scale;
  for (const Measurement* result : group) {
    scale.include(result->times.median_ms);
    if (result->with_transfers) scale.include(result->with_transfers->median_ms);
  }
  Markup caption = roster.title(group);
  if (!checksums_agree(group)) caption += " " + tag("small", "outputs differ", "bad");
  Markup rows;
  for (const Measurement* result : group) {
    rows += tag("div",
                tag("span", roster.name(result->device), "who") + track_of(*result, scale) +
                    tag("span", brief(result->times.median_ms) + " ms", "time"),
                "row " + roster.colour_class(result->device));
  }
  std::vector<std::string> labels;
  for (int step = 0; step <= scale.count(); ++step) labels.push_back(scale.label(step));
  return element("figure", {{"style", concat("--steps:", scale.count())}},
                 tag("figcaption", caption) + rows + axis_of(labels));
}

/// The plot's place in a picture of 360 by 230.
struct Plot {
  static constexpr double left = 52, right = 326, top = 10, bottom = 204;

  [[nodiscard]] std::string x(double pixels) const {
    const double share = std::log(pixels / fewest_pixels) / std::log(most_pixels / fewest_pixels);
    return tenths(left + 10 + share * (right - left - 10));
  }
  [[nodiscard]] std::string y(double milliseconds) const {
    return tenths(bottom - times.place(milliseconds) * (bottom - top));
  }

  double fewest_pixels;
  double most_pixels;
  Decades times;
};

using SizeNames = std::map<double, std::string>;

Markup grid_of(const Plot& plot, const SizeNames& sizes) {
  std::string lines;
  Markup labels;
  for (int step = 0; step <= plot.times.count(); ++step) {
    const std::string y = plot.y(plot.times.at(step));
    lines += concat('M', Plot::left, ' ', y, 'H', Plot::right + 10);
    labels += element("text", {{"x", tenths(Plot::left - 5)}, {"y", y}, {"class", "y"}},
                      plot.times.label(step));
  }
  for (const auto& [pixels, name] : sizes) {
    lines += concat('M', plot.x(pixels), ' ', Plot::top, 'V', Plot::bottom);
    labels += element("text", {{"x", plot.x(pixels)}, {"y", tenths(Plot::bottom + 16)}}, name);
  }
  return element("path", {{"d", lines}, {"class", "grid"}}, {}) + labels;
}

Markup line_of(ResultGroup points, const Plot& plot, const Roster& roster) {
  std::ranges::sort(points, {}, [](const Measurement* it) { return pixels_of(*it); });
  std::string path;
  Markup dots;
  for (const Measurement* point : points) {
    const std::string x = plot.x(pixels_of(*point));
    const std::string y = plot.y(point->times.median_ms);
    path += concat(x, ',', y, ' ');
    dots += element("circle", {{"cx", x}, {"cy", y}, {"r", "3"}},
                    tag("title", concat(point->workload, " on ", roster.name(point->device), ": ",
                                        brief(point->times.median_ms), " ms")));
  }
  return tag("g", element("polyline", {{"points", path}}, {}) + dots,
             roster.colour_class(points.front()->device));
}

Markup size_chart(const std::string& algorithm, const Roster& roster) {
  std::map<std::string, ResultGroup> by_device;
  SizeNames sizes;
  Decades times;
  for (const Measurement& result : roster.results.measurements) {
    if (!result.is_sized() || result.algorithm != algorithm) continue;
    by_device[result.device].push_back(&result);
    sizes[pixels_of(result)] = concat(result.width.value_or(1), 'x', result.height.value_or(1));
    times.include(result.times.median_ms);
  }
  if (sizes.size() < 3) return {};
  const Plot plot{sizes.begin()->first, sizes.rbegin()->first, times};
  Markup drawing = grid_of(plot, sizes);
  for (const auto& entry : by_device) drawing += line_of(entry.second, plot, roster);
  return tag("figure", tag("figcaption", title_of(algorithm)) +
                           element("svg",
                                   {{"viewBox", "0 0 360 230"},
                                    {"role", "img"},
                                    {"aria-label", algorithm + ": time against image size"}},
                                   drawing));
}

}  // namespace

Markup side_by_side_charts(const Roster& roster) {
  Markup charts;
  for (const ResultGroup& group : worth_a_chart(roster)) charts += side_by_side(group, roster);
  return charts.empty() ? charts : tag("div", charts, "cards wide");
}

Markup size_charts(const Roster& roster) {
  std::set<std::string> done;
  Markup charts;
  for (const Measurement& result : roster.results.measurements) {
    if (result.is_sized() && result.algorithm && done.insert(*result.algorithm).second) {
      charts += size_chart(*result.algorithm, roster);
    }
  }
  return charts.empty() ? charts : tag("div", charts, "cards");
}

}  // namespace bifovea::bench
