#include "training/example_store.hpp"

#include <limits>

#include <bifovea/internal/checksum.hpp>
#include <bifovea/internal/saved_state.hpp>

#include "faces/growing_buffer.hpp"
#include "faces/scales.hpp"

namespace bifovea::training {
namespace {

using detail::concat;
using Grey = HostImage<std::uint8_t>;

constexpr int box_side = 24;
constexpr int least_side = 8;  ///< Of a crop or a scene.
constexpr int widest_roll_step = 30;
constexpr std::size_t pixels_per_ticket = 4096;

Grey halved(const Grey& image) {
  Grey half({image.size().width / 2, image.size().height / 2});
  for (int y = 0; y < half.size().height; ++y) {
    const std::uint8_t* upper = &image(0, 2 * y);
    const std::uint8_t* lower = &image(0, 2 * y + 1);
    for (int x = 0; x < half.size().width; ++x) {
      half(x, y) = (upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1] + 2) / 4;
    }
  }
  return half;
}

int shorter_side(const Grey& image) {
  return std::min(image.size().width, image.size().height);
}

using Selection = std::vector<const Grey*>;

/// The last of every ten is held out, or the very last of fewer.
Selection select(const std::vector<Grey>& images, bool held_out) {
  Selection chosen;
  for (std::size_t i = 0; i < images.size(); ++i) {
    if ((i % 10 == std::min<std::size_t>(images.size() - 1, 9)) == held_out) {
      chosen.push_back(&images[i]);
    }
  }
  return chosen;
}

Selection all_of(const std::vector<Grey>& images) {
  Selection chosen;
  for (const Grey& image : images) chosen.push_back(&image);
  return chosen;
}

struct Atlas {
  std::vector<std::uint8_t> pixels;
  std::vector<sparse::PictureEntry> table;

  void add(const Grey& image, std::size_t entries) {
    if (pixels.size() + image.size().area() > std::numeric_limits<std::uint32_t>::max()) {
      throw ParameterError("the examples hold more than 2^32 pixels; use fewer or smaller scenes");
    }
    table.insert(table.end(), entries,
                 {static_cast<std::uint32_t>(pixels.size()), image.size().width, image.size()});
    pixels.insert(pixels.end(), image.pixels().begin(), image.pixels().end());
  }

  /// Both return the first entry and the count. An octave gets entries by its area, so that an
  /// even choice of entries is an even choice of places.
  std::array<int, 2> add_scenes(const Selection& scenes) {
    const auto first = static_cast<int>(table.size());
    for (const Grey* scene : scenes) {
      for (Grey octave = *scene;; octave = halved(octave)) {
        add(octave, detail::divide_up(octave.size().area(), pixels_per_ticket));
        if (shorter_side(octave) < 4 * sparse::window_side) break;
      }
    }
    return {first, static_cast<int>(table.size()) - first};
  }

  std::array<int, 2> add_crops(const Selection& crops, int margin) {
    const auto first = static_cast<int>(table.size());
    const int needed = box_side * (100 + 2 * margin) / 100;
    for (const Grey* original : crops) {
      Grey crop = *original;
      while (std::max(crop.size().width, crop.size().height) >= 2 * needed) crop = halved(crop);
      add(crop, 1);
    }
    return {first, static_cast<int>(crops.size())};
  }
};

void check_images(const std::vector<Grey>& images, const std::string& what, std::size_t fewest) {
  if (images.size() < fewest) {
    throw ParameterError(
        concat("training needs at least ", fewest, ' ', what, ", not ", images.size()));
  }
  for (const Grey& image : images) {
    if (shorter_side(image) >= least_side) continue;
    throw ParameterError(
        concat("one of the ", what, " is only ", image.size(), "; the least side is ", least_side));
  }
}

/// With the median shape of the crops.
Size choose_box(const TrainingSet& examples) {
  constexpr double longest = 4;
  std::vector<double> shapes;
  for (const TrainingPose& pose : examples.poses) {
    for (const auto* crops : {&pose.crops, &pose.validation}) {
      for (const Grey& crop : *crops) {
        shapes.push_back(1.0 * crop.size().width / crop.size().height);
        if (shapes.back() <= longest && shapes.back() >= 1 / longest) continue;
        throw ParameterError(concat("a crop of ", pose.name, " is ", crop.size(),
                                    "; one side may be at most ", longest, " times the other"));
      }
    }
  }
  std::ranges::sort(shapes);
  const double shape = shapes[shapes.size() / 2];
  const auto side = [](double share) {
    return std::clamp(faces::nearest(box_side * share), sparse::least_box_side, box_side);
  };
  return {side(shape), side(1 / shape)};
}

/// An odd number of them, so that one is upright.
std::vector<int> choose_rolls(int max_roll) {
  const int count = detail::divide_up(2 * max_roll, widest_roll_step) | 1;
  std::vector<int> rolls;
  for (int i = -count / 2; i <= count / 2; ++i) rolls.push_back(2 * max_roll * i / count);
  return rolls;
}

std::string fingerprint(const Atlas& atlas, const std::vector<PoseRecipes>& poses,
                        const TrainingParameters& parameters) {
  std::string text = concat(parameters.samples, ' ', parameters.max_roll, ' ', parameters.mirror);
  for (const PoseRecipes& pose : poses) text += bytes_of(pose);
  for (const sparse::PictureEntry& entry : atlas.table) text += bytes_of(entry);
  return detail::checksum(text) +
         detail::checksum(
             {reinterpret_cast<const char*>(atlas.pixels.data()), atlas.pixels.size()});
}

}  // namespace

ExampleStore store_examples(Queue& queue, const TrainingSet& examples,
                            const TrainingParameters& parameters) {
  detail::require_range("the number of poses", std::ssize(examples.poses), 1, sparse::most_poses);
  check_images(examples.scenes, "negative images", 2);
  for (const TrainingPose& pose : examples.poses) {
    check_images(pose.crops, "crops of " + pose.name, 2);
    check_images(pose.validation, "validation crops of " + pose.name, 0);
  }
  ExampleStore store{
      choose_box(examples), choose_rolls(parameters.max_roll), {}, {}, {}, {queue.device(), 1},
      {queue.device(), 1}};
  const int roll_jitter = parameters.max_roll / static_cast<int>(store.rolls.size());

  Atlas atlas;
  const std::array scenes{atlas.add_scenes(select(examples.scenes, false)),
                          atlas.add_scenes(select(examples.scenes, true))};
  for (const TrainingPose& pose : examples.poses) {
    const auto recipe = [&](bool held_out) {
      const auto [first, count] =
          atlas.add_crops(pose.validation.empty() ? select(pose.crops, held_out)
                                                  : all_of(held_out ? pose.validation : pose.crops),
                          parameters.margin);
      const std::uint32_t stream = 2 * store.poses.size() + held_out;
      return Recipe{2U * sparse::most_poses * parameters.seed + stream,
                    first,
                    count,
                    scenes[held_out][0],
                    scenes[held_out][1],
                    store.box,
                    parameters.margin,
                    roll_jitter,
                    !held_out};
    };
    store.poses.push_back({recipe(false), recipe(true)});
  }
  for (const Grey* scene : select(examples.scenes, true)) store.held_out_scenes.push_back(*scene);
  store.fingerprint = fingerprint(atlas, store.poses, parameters);
  faces::store(queue, atlas.pixels, store.pixels);
  faces::store(queue, atlas.table, store.pictures);
  return store;
}

}  // namespace bifovea::training
