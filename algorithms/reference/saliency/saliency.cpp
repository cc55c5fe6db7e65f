#include <bifovea/reference/saliency.hpp>
#include <bifovea/smoothing.hpp>
#include <cmath>

#include <bifovea/internal/saliency_recipe.hpp>

namespace bifovea::reference {
namespace {

using Pyramid = std::vector<Field>;
using Channel = SaliencyChannel;

class SaliencyRun {
 public:
  SaliencyRun(Size photo, const SaliencyParameters& parameters)
      : photo_(photo),
        parameters_(parameters),
        recipe_(saliency::recipe_for(parameters.model, photo)),
        zeros_(pyramid_of(Field(recipe_.working))[recipe_.map_level]) {}

  [[nodiscard]] std::map<Channel, Field> channels(const HostImage<Rgb>& previous,
                                                  const HostImage<Rgb>& photo) const {
    const std::array<Field, 3> planes = planes_of(photo);
    const Field before = planes_of(previous)[0];
    const std::array pyramids{pyramid_of(planes[0]), pyramid_of(planes[1]), pyramid_of(planes[2])};
    const Field change = field_of(recipe_.working, [&](int x, int y) {
      return std::max(std::abs(planes[0](x, y) - before(x, y)) - 4.0 / 255, 0.0);
    });

    std::map<Channel, Field> sums;
    const auto sum_of = [&](Channel channel) -> Field& {
      return sums.try_emplace(channel, zeros_).first->second;
    };
    add_contrasts(sum_of(Channel::intensity), pyramids[0], recipe_.contrast, 0);
    add_contrasts(sum_of(Channel::flicker), pyramid_of(change), recipe_.contrast, 0,
                  saliency::least_margin(Channel::flicker));
    for (const int sign : recipe_.splits_colours ? std::vector{1, -1} : std::vector{0}) {
      for (const int plane : {1, 2})
        add_contrasts(sum_of(Channel::colour), pyramids[plane], recipe_.contrast, sign);
    }
    for (int angle = 0; angle < 4; ++angle) {
      Pyramid energies;
      for (const Field& level : pyramids[0])
        energies.push_back(energies.empty() ? level : gabor_energy(level, angle));
      Field of_angle = zeros_;
      add_contrasts(of_angle, energies, recipe_.orientation, 0);
      add_normalised(sum_of(Channel::orientation), of_angle, 1);
    }
    for (int plane = 0; plane < 3; ++plane) {
      add_normalised(sum_of(Channel::corners), corner_energy(pyramids[plane][recipe_.corner_level]),
                     plane == 2 ? 0.5 : 1);
    }
    std::erase_if(sums, [&](const auto& entry) { return parameters_.weight_of(entry.first) == 0; });
    return sums;
  }

  [[nodiscard]] Field combined(const std::map<Channel, Field>& channels,
                               const std::vector<Face>& faces) const {
    Field sum = zeros_;
    for (const auto& [channel, map] : channels)
      add_normalised(sum, map, weight_of(channel), saliency::least_margin(channel));
    const double most = std::max(std::ranges::max(sum.pixels()), 1e-30);
    const Size size = sum.size();
    const double side = std::sqrt(static_cast<double>(size.area()));
    if (recipe_.blur > 0)
      sum = separable(sum, gaussian_taps(recipe_.blur * side), gaussian_taps(recipe_.blur * side));
    const double rim = std::min({recipe_.fade * side, size.width / 4.0, size.height / 4.0});
    const auto fade = [&](int place, int length) {
      return rim > 0 ? std::min((std::min(place, length - 1 - place) + 0.5) / rim, 1.0) : 1;
    };
    return field_of(size, [&](int x, int y) {
      double face = 0;
      for (const Face& one : faces) face = std::max(face, blob(one.box, 0.4, x, y));
      return (sum(x, y) / most + weight_of(Channel::faces) * face) * fade(x, size.width) *
             fade(y, size.height) *
             std::lerp(1.0, blob({0, 0, photo_.width, photo_.height}, 0.3, x, y),
                       double{parameters_.centre_prior});
    });
  }

  [[nodiscard]] Field enlarged(const Field& map) const {
    const double most = std::max(std::ranges::max(map.pixels()), 1e-30);
    return field_of(photo_,
                    [&](int x, int y) { return 255 * bilinear(map, map_x(x), map_y(y)) / most; });
  }

  [[nodiscard]] std::vector<Fixation> first_fixations(Field map) const {
    const double radius =
        std::min(map_x(photo_.width) - map_x(0), map_y(photo_.height) - map_y(0)) / 6;
    const auto in_photo = [](int place, double first, double second, int length) {
      return std::clamp(static_cast<int>(std::lround((place - first) / (second - first))), 0,
                        length - 1);
    };
    std::vector<Fixation> fixations;
    while (fixations.size() < 3 && std::ranges::max(map.pixels()) > 0) {
      const auto winner =
          static_cast<int>(std::ranges::max_element(map.pixels()) - map.pixels().begin());
      const int column = winner % map.size().width;
      const int row = winner / map.size().width;
      fixations.push_back({in_photo(column, map_x(0), map_x(1), photo_.width),
                           in_photo(row, map_y(0), map_y(1), photo_.height)});
      map = field_of(map.size(), [&](int x, int y) {
        return std::hypot(x - column, y - row) <= radius ? 0 : map(x, y);
      });
    }
    return fixations;
  }

 private:
  [[nodiscard]] double weight_of(Channel channel) const {
    return parameters_.weight_of(channel) * recipe_.gains[static_cast<int>(channel)];
  }
  [[nodiscard]] double map_x(double x) const {
    return (x + 0.5) * zeros_.size().width / photo_.width - 0.5;
  }
  [[nodiscard]] double map_y(double y) const {
    return (y + 0.5) * zeros_.size().height / photo_.height - 0.5;
  }

  [[nodiscard]] double blob(Rect box, double sigma, int x, int y) const {
    const double across = (x - map_x(box.x + (box.width - 1) / 2.0)) /
                          std::max(sigma * (map_x(box.width) - map_x(0)), 1.0);
    const double down = (y - map_y(box.y + (box.height - 1) / 2.0)) /
                        std::max(sigma * (map_y(box.height) - map_y(0)), 1.0);
    return std::exp(-(across * across + down * down) / 2);
  }

  [[nodiscard]] std::array<Field, 3> planes_of(const HostImage<Rgb>& photo) const {
    return recipe_.uses_hue ? hue_planes(photo) : linear_planes(photo, recipe_.working);
  }

  [[nodiscard]] Pyramid pyramid_of(const Field& base) const {
    Pyramid levels{base};
    while (std::ssize(levels) < recipe_.levels) levels.push_back(reduce(levels.back()));
    return levels;
  }

  void add_normalised(Field& sum, const Field& map, double weight, double least_margin = 0) const {
    Field term = normalised(map, parameters_.iterative_rounds, least_margin);
    while (term.size() != sum.size()) term = reduce(term);
    sum = field_of(sum.size(), [&](int x, int y) { return sum(x, y) + weight * term(x, y); });
  }

  void add_contrasts(Field& sum, const Pyramid& levels, const saliency::Scales& scales, int sign,
                     double least_margin = 0) const {
    for (const int centre : scales.centres) {
      for (const int distance : scales.distances)
        add_normalised(sum, contrast(levels[centre], levels[centre + distance], sign), 1,
                       least_margin);
    }
  }

  Size photo_;
  SaliencyParameters parameters_;
  saliency::Recipe recipe_;
  Field zeros_;
};

}  // namespace

SaliencyMaps saliency_maps(const HostImage<Rgb>& previous, const HostImage<Rgb>& photo,
                           const std::vector<Face>& faces, const SaliencyParameters& parameters) {
  const SaliencyRun model(photo.size(), parameters);
  const std::map<Channel, Field> channels = model.channels(previous, photo);
  const Field small = model.combined(channels, faces);
  SaliencyMaps maps{model.enlarged(small), {}, model.first_fixations(small)};
  const int rounds = parameters.iterative_rounds;
  for (const auto& [channel, map] : channels)
    maps.conspicuity.emplace(channel, model.enlarged(rounds > 0 ? normalised(map, rounds) : map));
  return maps;
}

}  // namespace bifovea::reference
