#include "saliency/intake.hpp"

namespace bifovea::saliency {
namespace {

/// As in kernels_cl/saliency/planes.cl.
struct Settings {
  int channels, uses_hue, has_flicker, has_previous;
  float per_sum;
  int statistics_words;
};

}  // namespace

Intake::Intake(const Device& device, const Plan& plan)
    : working_(plan.recipe.working),
      uses_hue_(plan.recipe.uses_hue),
      has_flicker_(plan.pyramid.planes > flicker),
      program_(compile(device, "saliency/planes.cl")),
      forget_(program_.kernel("forget_brightest")),
      find_brightest_(program_.kernel("find_brightest")),
      take_(program_.kernel("take_planes")),
      brightest_(device, 1),
      previous_(device, has_flicker_ ? working_.area() : 1) {}

void Intake::run(Queue& queue, const detail::Region& photo, int channels, const Arena& arena) {
  const Image<std::uint8_t> bytes(photo);
  const Size size{bytes.size().width / channels, bytes.size().height};
  if (uses_hue_) {
    queue.launch(forget_, Grid{}, brightest_);
    queue.launch(find_brightest_, Grid{1, size.height}, bytes, size, channels, brightest_);
  }
  const Settings settings{channels,
                          uses_hue_,
                          has_flicker_,
                          has_previous_,
                          static_cast<float>(1 / (255 * static_cast<double>(size.area()))),
                          static_cast<int>(arena.statistics.size())};
  queue.launch(
      take_, Grid{detail::divide_up(static_cast<int>(working_.area()), take_.group_size()), 1},
      bytes, size, working_, settings, brightest_, arena.maps, previous_, arena.statistics);
  has_previous_ = true;
}

std::string Intake::previous(Queue& queue) const {
  std::string bytes(has_previous_ ? previous_bytes() : 0, '\0');
  if (!bytes.empty()) queue.download(Buffer<char>(previous_.region()), std::span(bytes));
  return bytes;
}

void Intake::set_previous(Queue& queue, std::string_view bytes) {
  queue.upload(bytes, Buffer<char>(previous_.region()));
  has_previous_ = true;
}

}  // namespace bifovea::saliency
