#include "saliency/plan.hpp"

#include <cmath>
#include <map>

#include <bifovea/internal/exact_maths.hpp>

namespace bifovea::saliency {
namespace {

constexpr int angles = 4;
constexpr double excitation_sigma = 0.02;  // Both as shares of a map's longer side.
constexpr double inhibition_sigma = 0.25;

struct Feature {
  Map map;
  int level;
  float weight = 1;
  float least_margin = 0;
};
using Features = std::vector<Feature>;

class Planner {
 public:
  Planner(Size photo, const SaliencyParameters& parameters)
      : parameters_(parameters), plan_{recipe_for(parameters.model, photo), {}} {
    plan_.pyramid = {recipe().working, recipe().levels, has(SaliencyChannel::flicker) ? 4 : 3,
                     true};
    plan_.floats = plan_.pyramid.floats();
  }

  Plan finish() && {
    const int top = recipe().map_level;
    std::map<SaliencyChannel, Features> channels = plain_channels();
    const std::vector<Features> by_angle =
        has(SaliencyChannel::orientation) ? orientation_features() : std::vector<Features>();
    plan_.launches = {gabors_, contrasts_};

    std::vector<Features> groups = by_angle;
    for (const auto& [channel, features] : channels) groups.push_back(features);
    Features sums = add_normalised(groups);
    auto next = sums.begin() + std::ssize(by_angle);
    for (const auto& [channel, features] : channels) conspicuity(channel) = (next++)->map;
    if (!by_angle.empty()) {
      sums.resize(angles);
      conspicuity(SaliencyChannel::orientation) = add_normalised({sums})[0].map;
    }

    Features all;
    for (std::size_t i = 0; i < channel_count; ++i) {
      const auto channel = static_cast<SaliencyChannel>(i);
      const float weight = parameters_.weight_of(channel) * recipe().gains[i];
      if (plan_.conspicuity[i])
        all.push_back({*plan_.conspicuity[i], top, weight, least_margin(channel)});
    }
    plan_.sum = add_normalised({all})[0].map;
    if (has(SaliencyChannel::faces)) conspicuity(SaliencyChannel::faces) = new_map(top);
    plan_.saliency = new_map(top);
    plan_.spare = new_map(top);
    std::erase_if(plan_.launches, [](const Launch& launch) { return launch.jobs.empty(); });
    return std::move(plan_);
  }

 private:
  [[nodiscard]] const Recipe& recipe() const { return plan_.recipe; }
  [[nodiscard]] bool has(SaliencyChannel channel) const {
    return parameters_.weight_of(channel) > 0;
  }
  std::optional<Map>& conspicuity(SaliencyChannel channel) {
    return plan_.conspicuity[static_cast<int>(channel)];
  }

  Map new_map(int level) {
    const Map map{static_cast<std::uint32_t>(plan_.floats), plan_.pyramid.size(level),
                  plan_.map_count++};
    plan_.floats += map.size.area();
    return map;
  }

  [[nodiscard]] std::vector<Map> levels_of(Plane plane) const {
    std::vector<Map> levels(recipe().levels);
    for (int level = 0; level < recipe().levels; ++level) {
      levels[level] = {static_cast<std::uint32_t>(plan_.pyramid.offset(level, plane)),
                       plan_.pyramid.size(level)};
    }
    return levels;
  }

  void add_contrasts(Features& features, const std::vector<Map>& levels, const Scales& scales,
                     int sign = 0) {
    for (const int centre : scales.centres) {
      for (const int distance : scales.distances) {
        features.push_back({new_map(centre), centre});
        contrasts_.jobs.push_back(
            {features.back().map, levels[centre], levels[centre + distance], sign});
      }
    }
  }

  std::map<SaliencyChannel, Features> plain_channels() {
    std::map<SaliencyChannel, Features> channels;
    for (const auto& [channel, plane] : {std::pair{SaliencyChannel::intensity, intensity},
                                         {SaliencyChannel::colour, red_green},
                                         {SaliencyChannel::colour, blue_yellow},
                                         {SaliencyChannel::flicker, flicker}}) {
      if (!has(channel)) continue;
      const bool is_split = channel == SaliencyChannel::colour && recipe().splits_colours;
      for (const int sign : is_split ? std::vector{1, -1} : std::vector{0}) {
        add_contrasts(channels[channel], levels_of(plane), recipe().contrast, sign);
      }
      for (Feature& feature : channels[channel]) feature.least_margin = least_margin(channel);
    }
    for (const Plane plane : {intensity, red_green, blue_yellow}) {
      if (!has(SaliencyChannel::corners)) break;
      const int level = recipe().corner_level;
      const Map map = new_map(level);
      gabors_.jobs.push_back({map, levels_of(plane)[level], {}, 0, 1});
      channels[SaliencyChannel::corners].push_back(
          {map, level, plane == blue_yellow ? 0.5F : 1.0F});
    }
    return channels;
  }

  std::vector<Features> orientation_features() {
    const Scales& scales = recipe().orientation;
    std::vector<std::vector<Map>> energies(angles, std::vector<Map>(recipe().levels));
    for (int level = scales.centres.front(); level < recipe().levels; ++level) {
      for (std::vector<Map>& levels : energies) levels[level] = new_map(level);
      gabors_.jobs.push_back({energies[0][level], levels_of(intensity)[level], {}, 0, angles});
    }
    std::vector<Features> by_angle(angles);
    for (int angle = 0; angle < angles; ++angle)
      add_contrasts(by_angle[angle], energies[angle], scales);
    return by_angle;
  }

  Job normalising_job(const Feature& feature) {
    if (parameters_.iterative_rounds == 0) return {feature.map};
    std::vector<float>& taps = plan_.competition_taps;
    const int side = std::max(feature.map.size.width, feature.map.size.height);
    const Job job{feature.map, new_map(feature.level), new_map(feature.level),
                  static_cast<int>(taps.size()), 1 + static_cast<int>(3 * excitation_sigma * side)};
    for (const auto& [sigma, count] :
         {std::pair{excitation_sigma, job.count}, {inhibition_sigma, side}}) {
      for (int x = 0; x < count; ++x)
        taps.push_back(
            static_cast<float>(exact::exponential(-0.5 * exact::square(x / (sigma * side)))));
    }
    return job;
  }

  /// Each group's sum of N(), at the map's level. Sums go up a level at a time, all together.
  Features add_normalised(const std::vector<Features>& groups) {
    Launch normalise{Launch::normalise};
    for (const Features& group : groups) {
      for (const Feature& feature : group) normalise.jobs.push_back(normalising_job(feature));
    }
    plan_.launches.push_back(normalise);

    Features sums(groups.size());
    for (int level = 0; level <= recipe().map_level; ++level) {
      Launch add{Launch::add};
      for (std::size_t i = 0; i < groups.size(); ++i) {
        const int first = static_cast<int>(plan_.terms.size());
        for (const Feature& feature : groups[i]) {
          if (feature.level == level)
            plan_.terms.push_back(
                {feature.map.offset, feature.map.number, feature.weight, feature.least_margin});
        }
        const int count = static_cast<int>(plan_.terms.size()) - first;
        if (count == 0 && sums[i].map.size.area() == 0 && level < recipe().map_level) continue;
        add.jobs.push_back({new_map(level), sums[i].map, {}, first, count});
        sums[i] = {add.jobs.back().out, level};
      }
      plan_.launches.push_back(add);
    }
    return sums;
  }

  const SaliencyParameters& parameters_;
  Plan plan_;
  Launch gabors_{Launch::gabor};
  Launch contrasts_{Launch::contrast};
};

}  // namespace

Plan make_plan(Size photo, const SaliencyParameters& parameters) {
  parameters.validate();
  return Planner(detail::checked_image_size(photo), parameters).finish();
}

}  // namespace bifovea::saliency
