#include <bifovea/bench/motion_clip.hpp>

#include <bifovea/internal/samples.hpp>

namespace bifovea::bench {
namespace {

constexpr Size clip_size{768, 576};

Rgb surface_colour(int x, int y, int surface) {
  const int grain = samples::texture(x, y, surface) / 2;
  const auto channel = [&](int c) {
    return static_cast<std::uint8_t>(grain + samples::lattice_value(c, surface, 5) * 7 / 16);
  };
  return {channel(0), channel(1), channel(2)};
}

HostImage<Rgb> still_scene() {
  HostImage<Rgb> scene(clip_size);
  for (int y = 0; y < clip_size.height; ++y) {
    for (int x = 0; x < clip_size.width; ++x) scene(x, y) = surface_colour(x, y, 0);
  }
  return scene;
}

void draw_walker(HostImage<Rgb>& frame, int walker, int walkers, int number) {
  constexpr int half_width = 16;
  constexpr int half_height = 40;
  constexpr int path = clip_size.width + 4 * half_width;
  const int walked = (samples::lattice_value(walker, 0, 6) * 3 + number * (2 + walker % 3)) % path;
  const int centre_x = (walker % 2 == 0 ? walked : path - walked) - 2 * half_width;
  const int centre_y = 70 + 420 * (walker - 1) / (walkers - 1);
  for (int dy = -half_height; dy <= half_height; ++dy) {
    for (int dx = -half_width; dx <= half_width; ++dx) {
      const int x = centre_x + dx;
      if (x < 0 || x >= clip_size.width ||
          25 * dx * dx + 4 * dy * dy > 4 * half_height * half_height)
        continue;
      frame(x, centre_y + dy) = surface_colour(dx + half_width, dy + half_height, walker);
    }
  }
}

/// The two source pixels that a target pixel lies between, and the second's share of 256.
struct Blend {
  int first, second, share;
};

Blend blend_at(int target, int targets, int sources) {
  const int place =
      std::clamp((2 * target + 1) * sources * 128 / targets - 128, 0, (sources - 1) * 256);
  return {place / 256, std::min(place / 256 + 1, sources - 1), place % 256};
}

}  // namespace

HostImage<Rgb> render_clip_frame(int number, int walkers) {
  static const HostImage<Rgb> scene = still_scene();
  HostImage<Rgb> frame = scene;
  for (int walker = 1; walker <= walkers; ++walker) draw_walker(frame, walker, walkers, number);
  for (int y = 0; y < clip_size.height; ++y) {
    for (int x = 0; x < clip_size.width; ++x) {
      const int noise = samples::lattice_value(x, y, 100 + number);
      frame(x, y).red += noise % 8;
      frame(x, y).green += noise / 8 % 4;
      frame(x, y).blue += noise / 32;
    }
  }
  return frame;
}

Clip load_clip(const DataFolder& data, int frames) {
  Clip clip;
  if (!data) {
    for (int number = 0; number < frames; ++number) clip.push_back(render_clip_frame(number));
    return clip;
  }
  const std::filesystem::path folder = data->folder / "motion/vtest";
  const std::string input =
      (std::filesystem::is_directory(folder) ? folder : data->folder / "motion/vtest.avi").string();
  clip = data->read_frames(input, frames);
  if (std::ranges::count(clip, clip_size, &HostImage<Rgb>::size) != frames) {
    throw FileError(detail::concat(input, " must have ", frames, " frames of ", clip_size));
  }
  return clip;
}

void scale_into(const HostImage<Rgb>& source, HostView<Rgb> target) {
  const auto [width, height] = target.size();
  std::vector<Blend> columns(width);
  for (int x = 0; x < width; ++x) columns[x] = blend_at(x, width, source.size().width);
  for (int y = 0; y < height; ++y) {
    const Blend rows = blend_at(y, height, source.size().height);
    const Rgb* upper = &source(0, rows.first);
    const Rgb* lower = &source(0, rows.second);
    Rgb* out = target.row(y);
    for (const Blend& across : columns) {
      const auto channel = [&](std::uint8_t Rgb::*part) {
        const auto along = [&](const Rgb* row) {
          return row[across.first].*part * (256 - across.share) +
                 row[across.second].*part * across.share;
        };
        return static_cast<std::uint8_t>(
            (along(upper) * (256 - rows.share) + along(lower) * rows.share + 32768) >> 16);
      };
      *out++ = {channel(&Rgb::red), channel(&Rgb::green), channel(&Rgb::blue)};
    }
  }
}

}  // namespace bifovea::bench
