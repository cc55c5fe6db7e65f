#include <bifovea/reference/sparse.hpp>

#include <numeric>
#include <tuple>

#include <bifovea/reference/faces.hpp>

#include "faces/scales.hpp"
#include "faces/sparse_layout.hpp"

namespace bifovea::reference {
namespace {

using Grey = HostImage<std::uint8_t>;
using sparse::Granule;
using sparse::window_side;

int granule_mean(const Grey& window, Granule granule) {
  if (granule.scale == 0) return window(granule.x, granule.y);
  const int half = 1 << (granule.scale - 1);
  int sum = 0;
  for (const int y : {granule.y, granule.y + half}) {
    for (const int x : {granule.x, granule.x + half}) {
      sum += granule_mean(window, {x, y, granule.scale - 1});
    }
  }
  return (sum + 2) / 4;
}

int gain_of(const Grey& window, Size box) {
  const auto spacing = [](int side) { return side >= 20 ? 4 : 2; };
  std::vector<int> means;
  for (int y = -2; y <= 2; ++y) {
    for (int x = -2; x <= 2; ++x) {
      means.push_back(
          granule_mean(window, {14 + x * spacing(box.width), 14 + y * spacing(box.height), 2}));
    }
  }
  const int sum = std::accumulate(means.begin(), means.end(), 0);
  int deviation = 0;
  for (const int mean : means) deviation += std::abs(25 * mean - sum);
  return deviation < 625 ? 0 : 625 * 16384 / (deviation + 2 * 625);
}

int bin_of(const Grey& window, int gain, const sparse::Weak& weak) {
  int value = 0;
  for (const std::uint32_t pair : weak.pairs) {
    value += granule_mean(window, Granule::unpack(pair)) -
             granule_mean(window, Granule::unpack(pair >> 16));
  }
  return std::clamp((value * gain >> (11 + weak.coarseness)) + 16, 0, 31);
}

/// At a place in 256ths of a pixel.
std::uint8_t sample(const Grey& image, int x, int y) {
  int sum = 32768;
  for (const int down : {0, 1}) {
    for (const int across : {0, 1}) {
      const int weight = (across ? x & 255 : 256 - (x & 255)) * (down ? y & 255 : 256 - (y & 255));
      sum += weight * image(std::clamp((x >> 8) + across, 0, image.size().width - 1),
                            std::clamp((y >> 8) + down, 0, image.size().height - 1));
    }
  }
  return static_cast<std::uint8_t>(sum >> 16);
}

std::vector<Grey> octaves_of(const Grey& photo, int last) {
  std::vector<Grey> octaves{photo};
  for (int octave = 1; octave <= last; ++octave) {
    const auto reduced = [&](int side) {
      return std::max(faces::nearest(std::ldexp(side, -octave)), 1);
    };
    Grey next = resize(photo, {reduced(photo.size().width), reduced(photo.size().height)});
    for (int y = 0; octave > 1 && y < next.size().height; ++y) {
      for (int x = 0; x < next.size().width; ++x) {
        next(x, y) = sample(octaves.back(), 512 * x + 128, 512 * y + 128);
      }
    }
    octaves.push_back(next);
  }
  return octaves;
}

/// The window of a tile that starts at this cell, and its mirror image; or none, if it is not
/// tried.
std::vector<Grey> cut_window(const Grey& octave, const sparse::TileJob& job, int left, int top) {
  const auto place = [&](int x, int y) {
    x += 2 * left;
    y += 2 * top;
    return std::pair(job.x + ((x * job.across_x + y * job.down_x) >> 8),
                     job.y + ((x * job.across_y + y * job.down_y) >> 8));
  };
  const auto [centre_x, centre_y] = place(window_side / 2, window_side / 2);
  const Rect tried = job.centres;
  if (centre_x < tried.x || centre_x >= tried.right()) return {};
  if (centre_y < tried.y || centre_y >= tried.bottom()) return {};
  std::vector<Grey> windows(2, Grey({window_side, window_side}));
  for (int y = 0; y < window_side; ++y) {
    for (int x = 0; x < window_side; ++x) {
      const auto [at_x, at_y] = place(x, y);
      windows[0](x, y) = windows[1](window_side - 1 - x, y) = sample(octave, at_x, at_y);
    }
  }
  return windows;
}

}  // namespace

int sparse_bin(const Grey& window, Size box, const sparse::Weak& weak) {
  return bin_of(window, gain_of(window, box), weak);
}

std::optional<int> sparse_score(const Grey& window, Size box, const sparse::Pose& pose) {
  const int gain = gain_of(window, box);
  if (gain == 0) return std::nullopt;
  int score = 0;
  for (const sparse::Stage& stage : pose) {
    for (const sparse::Weak& weak : stage.weaks) score += weak.votes[bin_of(window, gain, weak)];
    if (score < stage.threshold) return std::nullopt;
  }
  return score;
}

std::vector<faces::Candidate> sparse_candidates(const sparse::Model& model, const Grey& photo,
                                                const FaceParameters& parameters) {
  const auto layers = sparse::lay_out_layers(photo.size(), model, parameters);
  if (layers.empty()) return {};
  const std::vector<Grey> octaves = octaves_of(photo, layers.back().octave);
  std::vector<faces::Level> levels(octaves.size());
  for (std::size_t i = 0; i < octaves.size(); ++i) levels[i].size = octaves[i].size();

  std::vector<faces::Candidate> found;
  const int sides = model.mirrored ? 2 : 1;
  for (const sparse::TileJob& job :
       sparse::lay_out_tiles(layers, photo.size(), model.box, levels)) {
    for (int cell = 0; cell < sparse::tile_across * sparse::tile_across; ++cell) {
      const int left = cell % sparse::tile_across;
      const int top = cell / sparse::tile_across;
      const auto windows = cut_window(octaves[layers[job.layer].octave], job, left, top);
      for (int view = 0; !windows.empty() && view < sides * std::ssize(model.poses); ++view) {
        const sparse::Pose& pose = model.poses[view / sides];
        if (const auto score = sparse_score(windows[view % sides], model.box, pose)) {
          found.push_back({static_cast<std::uint16_t>(job.left + left),
                           static_cast<std::uint16_t>(job.top + top),
                           static_cast<std::uint16_t>(job.layer), static_cast<std::uint16_t>(view),
                           *score - pose.back().threshold});
        }
      }
    }
  }
  std::ranges::sort(found, {}, [](const faces::Candidate& one) {
    return std::tuple(one.level, one.view, one.y, one.x);
  });
  return found;
}

}  // namespace bifovea::reference
