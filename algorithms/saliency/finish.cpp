#include "saliency/finish.hpp"

#include <cmath>

#include <bifovea/internal/exact_maths.hpp>

namespace bifovea::saliency {
namespace {

// As shares of the photo's or the face's sides.
constexpr double centre_sigma = 0.3;
constexpr double face_sigma = 0.4;
constexpr double focus_radius = 1.0 / 6;

constexpr int enlarged_rows = 8;
constexpr std::uint32_t no_fixation = 0xffffffff;
constexpr int faces_channel = static_cast<int>(SaliencyChannel::faces);

}  // namespace

Finish::Finish(const Device& device, Size photo, const Plan& plan,
               const SaliencyParameters& parameters)
    : photo_(photo),
      sum_(plan.sum),
      faces_(plan.conspicuity[faces_channel].value_or(Map{})),
      saliency_(plan.saliency),
      spare_(plan.spare),
      program_(compile(device, "saliency/finish.cl")),
      paint_(program_.kernel("paint_face")),
      shape_(program_.kernel("shape_map")),
      enlarge_(program_.kernel("enlarge_map")),
      attend_(program_.kernel("attend")),
      winners_(device, most_fixations) {
  const Recipe& recipe = plan.recipe;
  const auto axis = [](int small, int full) {
    const double ratio = static_cast<double>(small) / full;
    return Axis{static_cast<float>(ratio), static_cast<float>(ratio / 2 - 0.5)};
  };
  placement_ = {axis(sum_.size.width, photo.width), axis(sum_.size.height, photo.height)};

  const double side = std::sqrt(static_cast<double>(sum_.size.area()));
  const double rim =
      std::min(recipe.fade * side, std::min(sum_.size.width, sum_.size.height) / 4.0);
  shaping_ = {blob_on({0, 0, photo.width, photo.height}, centre_sigma), parameters.centre_prior,
              rim > 0 ? static_cast<float>(1 / rim) : 0,
              parameters.weights.faces * recipe.gains[faces_channel]};
  if (recipe.blur > 0) {
    const std::vector<float> taps = gaussian_taps(recipe.blur * side);
    blur_.emplace(device, sum_.size, taps, taps);
  }
}

Finish::Blob Finish::blob_on(Rect box, double sigma) const {
  const auto centre = [](Axis axis, int first, int length) {
    return static_cast<float>((first + (length - 1) / 2.0) * axis.scale + axis.shift);
  };
  // No narrower than a pixel of the map, or a small face could fall between them.
  const auto sharpness = [&](Axis axis, int length) {
    return static_cast<float>(0.5 / exact::square(std::max(sigma * length * axis.scale, 1.0)));
  };
  return {centre(placement_.x, box.x, box.width), centre(placement_.y, box.y, box.height),
          sharpness(placement_.x, box.width), sharpness(placement_.y, box.height)};
}

void Finish::paint_faces(Queue& queue, const Arena& arena, std::span<const Face> faces) const {
  const Grid grid{groups_for(faces_), 1};
  queue.launch(paint_, grid, arena.maps, arena.statistics, faces_, Blob{}, 1);
  for (const Face& face : faces)
    queue.launch(paint_, grid, arena.maps, arena.statistics, faces_, blob_on(face.box, face_sigma),
                 0);
}

void Finish::shape(Queue& queue, const Arena& arena) const {
  if (blur_) blur_->run(queue, arena.image(sum_), arena.image(sum_));
  queue.launch(shape_, Grid{groups_for(saliency_), 1}, arena.maps, arena.statistics, sum_, faces_,
               shaping_, saliency_);
}

void Finish::enlarge(Queue& queue, const Arena& arena, const Map& map, int top_word,
                     const Image<std::uint8_t>& picture) const {
  const Grid grid{detail::divide_up(photo_.width, enlarge_.group_size()),
                  detail::divide_up(photo_.height, enlarged_rows)};
  queue.launch(enlarge_, grid, arena.maps, arena.statistics, map,
               map.number * statistics_words + top_word, placement_, picture, photo_);
}

std::vector<Fixation> Finish::attend(Queue& queue, const Arena& arena, int count) const {
  const double radius = focus_radius * std::min(photo_.width * double{placement_.x.scale},
                                                photo_.height * double{placement_.y.scale});
  queue.launch(attend_, Grid{}, arena.maps, saliency_, spare_, static_cast<int>(radius * radius),
               count, winners_);
  detail::Region first = winners_.region();
  first.pitch = first.row_bytes = count * sizeof(std::uint32_t);

  const auto in_photo = [](Axis axis, int place, int length) {
    return std::clamp(static_cast<int>(std::lround((place - double{axis.shift}) / axis.scale)), 0,
                      length - 1);
  };
  std::vector<Fixation> fixations;
  for (const std::uint32_t winner : queue.download(Buffer<std::uint32_t>(first))) {
    if (winner == no_fixation) break;
    const int row = static_cast<int>(winner) / saliency_.size.width;
    const int column = static_cast<int>(winner) % saliency_.size.width;
    fixations.push_back(
        {in_photo(placement_.x, column, photo_.width), in_photo(placement_.y, row, photo_.height)});
  }
  return fixations;
}

}  // namespace bifovea::saliency
