#include "tests/support/sparse_examples.hpp"

#include <cmath>
#include <numbers>

#include "tests/support/random_images.hpp"

namespace bifovea::test {
namespace {

std::uint32_t random_granule(Random& random) {
  const int scale = random.between(0, 3);
  const auto place = [&] {
    return random.between(0, sparse::window_side - (1 << scale)) & (scale < 2 ? ~0 : ~1);
  };
  const int x = place();
  return x + 32 * place() + 1024 * scale;
}

}  // namespace

sparse::Pose random_pose(const std::vector<int>& stage_lengths, unsigned seed) {
  Random random(seed);
  sparse::Pose pose;
  for (const int length : stage_lengths) {
    sparse::Stage& stage = pose.emplace_back();
    stage = {std::vector<sparse::Weak>(length), random.between(-20, 20)};
    for (sparse::Weak& weak : stage.weaks) {
      for (std::uint32_t& pair : weak.pairs) {
        pair = random_granule(random);
        pair += random_granule(random) << 16;
      }
      weak.coarseness = random.between(0, 3);
      // Opposite bins cancel, so that scores stay near 0.
      for (int bin = 0; bin < sparse::bin_count / 2; ++bin) {
        weak.votes[bin] = static_cast<std::int8_t>(random.between(-127, 127));
        weak.votes[sparse::bin_count - 1 - bin] = static_cast<std::int8_t>(-weak.votes[bin]);
      }
    }
  }
  return pose;
}

HostImage<std::uint8_t> clutter(Size size, unsigned seed) {
  Random random(seed);
  HostImage<std::uint8_t> image(size, 120);
  for (std::size_t i = 0; i < 2 + size.area() / 100; ++i) {
    const Rect rect{random.between(-8, size.width), random.between(-8, size.height),
                    random.between(2, 24), random.between(2, 24)};
    const int value = random.between(0, 240);
    for (int y = std::max(rect.y, 0); y < std::min(rect.bottom(), size.height); ++y) {
      for (int x = std::max(rect.x, 0); x < std::min(rect.right(), size.width); ++x) {
        image(x, y) = static_cast<std::uint8_t>(value + random.between(0, 15));
      }
    }
  }
  return image;
}

void draw_badge(HostImage<std::uint8_t>& image, const Badge& badge) {
  const double cosine = std::cos(badge.roll * std::numbers::pi / 180) / badge.side;
  const double sine = std::sin(badge.roll * std::numbers::pi / 180) / badge.side;
  for (int y = 0; y < image.size().height; ++y) {
    for (int x = 0; x < image.size().width; ++x) {
      const double dx = x + 0.5 - badge.x;
      const double dy = y + 0.5 - badge.y;
      const double u = (dx * cosine + dy * sine) * (badge.mirrored ? -1 : 1);
      const double v = dy * cosine - dx * sine;
      if (std::max(std::abs(u), std::abs(v)) > 0.5) continue;
      const bool stem = std::abs(u + 0.22) < 0.1 && std::abs(v) < 0.36;
      const bool top = std::abs(u) < 0.32 && std::abs(v + 0.27) < 0.09;
      const bool bar = std::abs(u + 0.07) < 0.25 && std::abs(v - 0.08) < 0.08;
      image(x, y) = stem || top || bar ? 40 : 210;
    }
  }
}

TrainingSet badge_examples(int crops, int scenes) {
  TrainingSet examples{{{"badge", {}, {}}}, {}};
  for (int i = 0; i < crops; ++i) {
    // Sizes differ, and some are large enough to be halved.
    const int side = 36 + 6 * (i % 9);
    draw_badge(examples.poses[0].crops.emplace_back(clutter({side, side}, i)),
               {side / 2.0, side / 2.0, side / 1.5});
  }
  for (int i = 0; i < scenes; ++i) examples.scenes.push_back(clutter({140, 130}, 1000 + i));
  return examples;
}

}  // namespace bifovea::test
