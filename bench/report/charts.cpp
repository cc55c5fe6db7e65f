// Every scale is logarithmic, since a card and a CPU are a thousand times apart.
#include "report/charts.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <bifovea/bench/figures.hpp>

namespace bifovea::bench {
namespace {

using detail::concat;

constexpr int colour_count = 8;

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

std::string colour_class(const std::string& id, const Results& results) {
  const auto device = std::ranges::find_if(
      results.devices, [&](const DeviceRecord& record) { return record.info.id == id; });
  return concat('d', (device - results.devices.begin()) % colour_count);
}

double pixels_of(const Measurement& result) {
  return std::max(1.0 * result.width.value_or(1) * result.height.value_or(1), 1.0);
}

std::vector<Peers> worth_a_chart(const Results& results) {
  std::vector<Peers> shown;
  std::map<std::optional<std::string>, std::size_t> most_devices;
  std::map<std::optional<std::string>, Peers> best_size;
  for (const Peers& peers : group_peers(results)) {
    const Measurement& first = *peers.front();
    if (!first.is_sized()) {
      shown.push_back(peers);
      most_devices[first.algorithm] = std::max(most_devices[first.algorithm], peers.size());
      continue;
    }
    Peers& best = best_size[first.algorithm];
    const auto merit = [](const Peers& it) { return std::pair(it.size(), pixels_of(*it.front())); };
    if (best.empty() || merit(peers) > merit(best)) best = peers;
  }
  for (const auto& [algorithm, peers] : best_size) {
    if (peers.size() > most_devices[algorithm]) shown.push_back(peers);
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

Markup side_by_side(const Peers& peers, const Decades& scale, const Results& results) {
  const Measurement& first = *peers.front();
  Markup caption = first.workload;
  if (results.inputs == "mixed" && !first.is_sized()) {
    caption += " " + tag("small", first.inputs.value_or(""));
  }
  if (!checksums_agree(peers)) caption += " " + tag("small", "outputs differ", "bad");
  Markup rows;
  for (const Measurement* result : peers) {
    rows += tag("div",
                tag("span", result->device, "who") + track_of(*result, scale) +
                    tag("span", brief(result->times.median_ms) + " ms", "time"),
                "row " + colour_class(result->device, results));
  }
  const Markup ends = tag("span", scale.label(0)) + tag("span", scale.label(scale.count()));
  return tag("figure", tag("figcaption", caption) + rows + tag("div", ends, "axis"));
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

Markup line_of(Peers points, const Plot& plot, const Results& results) {
  std::ranges::sort(points, {}, [](const Measurement* it) { return pixels_of(*it); });
  std::string path;
  Markup dots;
  for (const Measurement* point : points) {
    const std::string x = plot.x(pixels_of(*point));
    const std::string y = plot.y(point->times.median_ms);
    path += concat(x, ',', y, ' ');
    dots += element("circle", {{"cx", x}, {"cy", y}, {"r", "3"}},
                    tag("title", concat(point->workload, " on ", point->device, ": ",
                                        brief(point->times.median_ms), " ms")));
  }
  return tag("g", element("polyline", {{"points", path}}, {}) + dots,
             colour_class(points.front()->device, results));
}

Markup size_chart(const std::string& algorithm, const Results& results) {
  std::map<std::string, Peers> by_device;
  SizeNames sizes;
  Decades times;
  for (const Measurement& result : results.measurements) {
    if (!result.is_sized() || result.algorithm != algorithm) continue;
    by_device[result.device].push_back(&result);
    sizes[pixels_of(result)] = concat(result.width.value_or(1), 'x', result.height.value_or(1));
    times.include(result.times.median_ms);
  }
  if (sizes.size() < 3) return {};
  const Plot plot{sizes.begin()->first, sizes.rbegin()->first, times};
  Markup drawing = grid_of(plot, sizes);
  for (const auto& entry : by_device) drawing += line_of(entry.second, plot, results);
  return tag("figure", tag("figcaption", algorithm) +
                           element("svg",
                                   {{"viewBox", "0 0 360 230"},
                                    {"role", "img"},
                                    {"aria-label", algorithm + ": time against image size"}},
                                   drawing));
}

}  // namespace

Markup device_label(const std::string& id, const Results& results) {
  return tag("span", id, "device " + colour_class(id, results));
}

Markup side_by_side_charts(const Results& results) {
  const std::vector<Peers> shown = worth_a_chart(results);
  if (shown.empty()) return {};
  Decades scale;
  for (const Peers& peers : shown) {
    for (const Measurement* result : peers) {
      scale.include(result->times.median_ms);
      if (result->with_transfers) scale.include(result->with_transfers->median_ms);
    }
  }
  Markup charts;
  for (const Peers& peers : shown) charts += side_by_side(peers, scale, results);
  return element("div", {{"class", "cards"}, {"style", concat("--decades:", scale.count())}},
                 charts);
}

Markup size_charts(const Results& results) {
  std::set<std::string> done;
  Markup charts;
  for (const Measurement& result : results.measurements) {
    if (result.is_sized() && result.algorithm && done.insert(*result.algorithm).second) {
      charts += size_chart(*result.algorithm, results);
    }
  }
  return charts.empty() ? charts : tag("div", charts, "cards");
}

}  // namespace bifovea::bench
