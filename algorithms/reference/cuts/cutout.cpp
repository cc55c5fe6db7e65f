#include <bifovea/reference/cutout.hpp>

#include <cmath>
#include <map>
#include <set>

#include <bifovea/reference/imaging.hpp>
#include <bifovea/reference/max_flow.hpp>

#include "cutout/framing.hpp"
#include "reference/cuts/colour_mixture.hpp"

namespace bifovea::reference {
namespace {

enum CutSide : std::uint8_t { background = 0, undecided = 128, object = 255 };

template <class Action>
void for_each_pixel(Size size, const Action& action) {
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) action(x, y);
  }
}

bool contains(Rect rect, int x, int y) {
  return x >= rect.x && x < rect.right() && y >= rect.y && y < rect.bottom();
}

bool is_on_rim(Size size, int x, int y) {
  return !contains({1, 1, size.width - 2, size.height - 2}, x, y);
}

struct Level {
  HostImage<Rgb> photo;
  Grey given;
  bool has_box;
};

Level level_of(HostView<const Rgb> photo, HostView<const Mark> marks, int factor, Rect box,
               bool has_box) {
  const Size size{detail::divide_up(photo.size().width, factor),
                  detail::divide_up(photo.size().height, factor)};
  Level level{HostImage<Rgb>(size), Grey(size), has_box};
  for_each_pixel(size, [&](int column, int row) {
    const Size square{std::min(factor, photo.size().width - column * factor),
                      std::min(factor, photo.size().height - row * factor)};
    std::array<std::size_t, 3> sums{};
    std::set<Mark> kinds;
    for_each_pixel(square, [&](int x, int y) {
      const Rgb colour = photo(column * factor + x, row * factor + y);
      sums = {sums[0] + colour.red, sums[1] + colour.green, sums[2] + colour.blue};
      kinds.insert(marks(column * factor + x, row * factor + y));
    });
    const auto mean = [&](int channel) {
      return static_cast<std::uint8_t>((sums[channel] + square.area() / 2) / square.area());
    };
    level.photo(column, row) = {mean(0), mean(1), mean(2)};
    const int vote = static_cast<int>(kinds.contains(Mark::object)) -
                     static_cast<int>(kinds.contains(Mark::background));
    level.given(column, row) = vote > 0                                  ? object
                               : vote < 0 || !contains(box, column, row) ? background
                                                                         : undecided;
  });
  return level;
}

struct ColourModels {
  void learn(const Level& level, const Grey& sides,
             void (ColourMixture::*how)(const std::vector<Rgb>&)) {
    std::array<std::vector<Rgb>, 2> colours;
    for_each_pixel(sides.size(), [&](int x, int y) {
      const int side = level.given(x, y) != undecided ? level.given(x, y) : sides(x, y);
      if (side != undecided) colours[side == object ? 1 : 0].push_back(level.photo(x, y));
    });
    (of_background.*how)(colours[0]);
    (of_object.*how)(colours[1]);
  }

  ColourMixture of_background, of_object;
};

/// How unlike the background each pixel is, and the same of the open pixels in order.
std::pair<Grey, std::vector<int>> ranks_of(const Level& level, const ColourMixture& of_background) {
  Grey sides(level.given.size());
  std::vector<int> open;
  for_each_pixel(sides.size(), [&](int x, int y) {
    sides(x, y) =
        static_cast<std::uint8_t>(std::min(of_background.cost(level.photo(x, y)) * 8, 255.0F));
    if (level.given(x, y) == undecided) open.push_back(sides(x, y));
  });
  std::ranges::sort(open);
  return {sides, open};
}

Grey sides_by_thirds(const Level& level, const ColourMixture& of_background) {
  auto ranks = ranks_of(level, of_background);
  Grey& sides = ranks.first;
  const std::vector<int>& open = ranks.second;
  for_each_pixel(sides.size(), [&](int x, int y) {
    const auto [first, last] = std::equal_range(open.begin(), open.end(), sides(x, y));
    const auto twice_the_rank = (first - open.begin()) + (last - open.begin());
    sides(x, y) = 3 * twice_the_rank > 4 * std::ssize(open) || last == open.end() ? object
                  : 3 * twice_the_rank <= 2 * std::ssize(open)                    ? background
                                                                                  : undecided;
  });
  return sides;
}

Grey sides_by_outliers(const Level& level, const ColourMixture& of_background) {
  auto ranks = ranks_of(level, of_background);
  Grey& sides = ranks.first;
  const std::vector<int>& open = ranks.second;
  const auto up_to = [&](int rank) { return std::ranges::upper_bound(open, rank) - open.begin(); };
  for_each_pixel(sides.size(), [&](int x, int y) {
    const int rank = sides(x, y);
    const bool is_outlier = rank > 48 && 10 * up_to(rank) > 9 * std::ssize(open) &&
                            2 * up_to(rank - 49) >= std::ssize(open);
    sides(x, y) = is_on_rim(sides.size(), x, y) ? background : is_outlier ? object : undecided;
  });
  return sides;
}

ColourModels first_models(const Level& level, Rect inner) {
  const Size size = level.given.size();
  const bool has_few_marks =
      !level.has_box &&
      256 * std::ranges::count(level.given.pixels(), object) < std::ssize(level.given.pixels());
  Grey sides(size);
  for_each_pixel(size, [&](int x, int y) {
    sides(x, y) =
        (has_few_marks ? !is_on_rim(size, x, y) : contains(inner, x, y)) ? undecided : background;
  });
  ColourModels model;
  model.learn(level, sides, &ColourMixture::grow);
  if (level.has_box) {
    model.learn(level, sides_by_thirds(level, model.of_background), &ColourMixture::grow);
  } else if (has_few_marks) {
    model.learn(level, sides_by_outliers(level, model.of_background), &ColourMixture::grow);
  }
  return model;
}

int pull_at(const Level& level, const ColourModels& model, int x, int y) {
  const int given = level.given(x, y);
  if (given != undecided) return given == object ? 1 << 30 : -(1 << 30);
  const float odds = model.of_background.cost(level.photo(x, y)) -
                     model.of_object.cost(level.photo(x, y)) -
                     (!level.has_box && is_on_rim(level.given.size(), x, y) ? 20.0F : 0.0F);
  return static_cast<int>(std::clamp(odds, -1000.0F, 1000.0F) * 16);
}

Grey cut(const Level& level, const ColourModels& model, float smoothness) {
  const Size size = level.photo.size();
  const auto contrast = [&](int x, int y, int step_x, int step_y) {
    const Rgb a = level.photo(x, y);
    const Rgb b = level.photo(std::clamp(x + step_x, 0, size.width - 1),
                              std::min(y + step_y, size.height - 1));
    return (a.red - b.red) * (a.red - b.red) + (a.green - b.green) * (a.green - b.green) +
           (a.blue - b.blue) * (a.blue - b.blue);
  };
  std::int64_t total = 0;
  for_each_pixel(size, [&](int x, int y) { total += contrast(x, y, 1, 0) + contrast(x, y, 0, 1); });
  const std::size_t pairs = std::max<std::size_t>(2 * size.area() - size.width - size.height, 1);
  const float sharpness = 1 / (static_cast<float>(total) * (2 / static_cast<float>(pairs)) + 1);

  Network network(size, 8);
  for_each_pixel(size, [&](int x, int y) {
    const int pull = pull_at(level, model, x, y);
    network.planes[pull > 0 ? Network::source : Network::sink](x, y) = std::abs(pull);
    int plane = Network::right;
    for (const auto& [step_x, step_y] : {std::pair{1, 0}, {0, 1}, {1, 1}, {-1, 1}}) {
      const float likeness =
          decay(static_cast<float>(contrast(x, y, step_x, step_y)) * sharpness) + 0.02F;
      const int weight = static_cast<int>(
          likeness * (step_x * step_y == 0 ? smoothness : smoothness * 0.7071F) * 16);
      network.planes[plane](x, y) = network.planes[plane + 1](x, y) = weight;
      plane += 2;
    }
  });
  return max_flow(network).labels;
}

void keep_marked_parts(const Level& level, const ColourModels& model, Grey& sides) {
  Grey plausible(sides.size());
  for_each_pixel(sides.size(), [&](int x, int y) {
    plausible(x, y) =
        sides(x, y) == object || pull_at(level, model, x, y) > -56 ? object : background;
  });
  const HostImage<std::int32_t> links = label(plausible, {}).labels;
  const HostImage<std::int32_t> parts = label(sides, {}).labels;
  std::set<int> marked_links, marked_parts, at_rim;
  for_each_pixel(sides.size(), [&](int x, int y) {
    if (is_on_rim(sides.size(), x, y)) at_rim.insert(parts(x, y));
    if (level.given(x, y) != object) return;
    marked_links.insert(links(x, y));
    marked_parts.insert(parts(x, y));
  });
  for_each_pixel(sides.size(), [&](int x, int y) {
    const bool is_linked = marked_links.contains(links(x, y)) && !at_rim.contains(parts(x, y));
    if (!marked_parts.contains(parts(x, y)) && !is_linked) sides(x, y) = background;
  });
}

void fill_holes(const Level& level, int smoothness, Grey& sides) {
  Grey inverse(sides.size());
  std::ranges::transform(sides.pixels(), inverse.data(), std::bit_not<std::uint8_t>());
  const HostImage<std::int32_t> holes = label(inverse, {}).labels;
  std::map<int, std::int64_t> areas;
  for_each_pixel(sides.size(), [&](int x, int y) {
    areas[holes(x, y)] +=
        is_on_rim(sides.size(), x, y) || level.given(x, y) == background ? 1 << 30 : 1;
  });
  const auto largest = std::ranges::count(sides.pixels(), object) * std::min(smoothness, 50) / 2500;
  for_each_pixel(sides.size(), [&](int x, int y) {
    if (areas[holes(x, y)] <= largest) sides(x, y) = object;
  });
}

void settle_far_from_the_outline(Level& full, const Grey& reduced, int factor) {
  for_each_pixel(full.given.size(), [&](int x, int y) {
    std::set<std::uint8_t> near;
    for_each_pixel({3, 3}, [&](int step_x, int step_y) {
      near.insert(reduced(std::clamp(x / factor + step_x - 1, 0, reduced.size().width - 1),
                          std::clamp(y / factor + step_y - 1, 0, reduced.size().height - 1)));
    });
    if (full.given(x, y) == undecided && near.size() == 1) full.given(x, y) = *near.begin();
  });
}

}  // namespace

Grey cut_out(const HostImage<Rgb>& photo, const std::optional<Rect>& box,
             const std::vector<HostImage<Mark>>& scribbles, const CutoutParameters& parameters) {
  const cutout::Framing framing(photo.size(), box, parameters.working_pixels);
  const Rect region = framing.region;
  const auto smoothness = static_cast<float>(parameters.smoothness);
  ColourModels model;
  Grey sides(framing.reduced_size);
  for (const HostImage<Mark>& marks : scribbles) {
    const Level level = level_of(photo.view().view(region), marks.view().view(region),
                                 framing.factor, framing.reduced_box, framing.has_box);
    for (int iteration = 0; iteration < parameters.iterations; ++iteration) {
      if (iteration > 0 || &marks != scribbles.data()) {
        model.learn(level, sides, &ColourMixture::update);
      } else {
        model = first_models(level, framing.inner);
      }
      sides = cut(level, model, smoothness);
      if (!box) keep_marked_parts(level, model, sides);
    }
    fill_holes(level, parameters.smoothness, sides);
  }
  if (framing.factor > 1) {
    Level full = level_of(photo.view().view(region), scribbles.back().view().view(region), 1,
                          framing.box, framing.has_box);
    settle_far_from_the_outline(full, sides, framing.factor);
    sides = cut(full, model, smoothness * static_cast<float>(framing.factor + 1) / 2);
  }
  Grey mask(photo.size());
  for_each_pixel(photo.size(), [&](int x, int y) {
    if (scribbles.back()(x, y) == Mark::object) mask(x, y) = object;
    if (contains(region, x, y)) mask(x, y) = sides(x - region.x, y - region.y);
  });
  return mask;
}

void paint(HostImage<Mark>& marks, const Stroke& stroke) {
  for (std::size_t i = 0; i < stroke.points.size(); ++i) {
    const Stroke::Point from = stroke.points[i == 0 ? 0 : i - 1];
    const double line_x = stroke.points[i].x - from.x;
    const double line_y = stroke.points[i].y - from.y;
    for_each_pixel(marks.size(), [&](int x, int y) {
      const double along = ((x - from.x) * line_x + (y - from.y) * line_y) /
                           std::max(line_x * line_x + line_y * line_y, 1.0);
      const double share = std::clamp(along, 0.0, 1.0);
      if (std::hypot(x - from.x - share * line_x, y - from.y - share * line_y) <=
          stroke.radius + 1e-9)
        marks(x, y) = stroke.mark;
    });
  }
}

}  // namespace bifovea::reference
