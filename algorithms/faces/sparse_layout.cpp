#include "faces/sparse_layout.hpp"

#include <numbers>

#include "faces/scales.hpp"

namespace bifovea::sparse {
namespace {

using faces::nearest;

/// How far inside the photo a window's centre stays, as a share of the box.
constexpr double centre_inset = 0.3;

/// By its series, because libraries differ in the last bit.
double sine_of(int degrees) {
  const double angle = degrees * std::numbers::pi / 180;
  double sum = 0;
  double term = angle;
  for (int power = 1; power < 40; power += 2) {
    sum += term;
    term *= -angle * angle / ((power + 1) * (power + 2));
  }
  return sum;
}

/// A minimum size below the box enlarges the photo, at most twice.
std::vector<float> layer_scales(Size photo, Size box, const FaceParameters& parameters) {
  std::vector<float> scales = faces::window_scales(photo, box, parameters);
  if (!parameters.min_size) return scales;
  for (double scale = 1 / parameters.scale; scale >= 0.5; scale /= parameters.scale) {
    const Size size = faces::box_size(box, static_cast<float>(scale));
    if (size.width < parameters.min_size->width || size.height < parameters.min_size->height) break;
    if (size.width > photo.width || size.height > photo.height) continue;
    scales.insert(scales.begin(), static_cast<float>(scale));
  }
  return scales;
}

TileJob tile_job(const Layer& layer, Size photo, Size box, const faces::Level& octave, int left,
                 int top) {
  const double shrink_x = static_cast<double>(octave.size.width) / photo.width;
  const double shrink_y = static_cast<double>(octave.size.height) / photo.height;
  const auto [x, y] = layer.in_photo(2 * left + 0.5, 2 * top + 0.5, photo);
  const double step = 65536 * layer.scale;
  const int inset_x = nearest(256 * centre_inset * box.width * layer.scale * shrink_x);
  const int inset_y = nearest(256 * centre_inset * box.height * layer.scale * shrink_y);
  return {{octave.offset, octave.pitch, octave.size},
          nearest(256 * (x * shrink_x - 0.5)),
          nearest(256 * (y * shrink_y - 0.5)),
          nearest(step * layer.cosine * shrink_x),
          nearest(step * layer.sine * shrink_y),
          nearest(-step * layer.sine * shrink_x),
          nearest(step * layer.cosine * shrink_y),
          {inset_x, inset_y, 256 * octave.size.width - 2 * inset_x,
           256 * octave.size.height - 2 * inset_y},
          0,
          left,
          top};
}

/// By the bounds of the tile's centres, so it may say yes in vain.
bool may_hold_a_window(const TileJob& job) {
  const auto overlaps = [](int origin, int across, int down, int first, int end) {
    const int middle = origin + (across + down) * (window_cells + tile_across - 1) / 256;
    const int reach = (std::abs(across) + std::abs(down)) * tile_across / 256;
    return middle + reach >= first && middle - reach < end;
  };
  return overlaps(job.x, job.across_x, job.down_x, job.centres.x, job.centres.right()) &&
         overlaps(job.y, job.across_y, job.down_y, job.centres.y, job.centres.bottom());
}

}  // namespace

std::array<double, 2> Layer::in_photo(double x, double y, Size photo) const {
  const double across = scale * (x - (windows.width - 1 + window_cells));
  const double down = scale * (y - (windows.height - 1 + window_cells));
  return {0.5 * photo.width + across * cosine - down * sine,
          0.5 * photo.height + across * sine + down * cosine};
}

std::vector<Layer> lay_out_layers(Size photo, const Model& model,
                                  const FaceParameters& parameters) {
  std::vector<Layer> layers;
  for (const double scale : layer_scales(photo, model.box, parameters)) {
    const double width = std::max(photo.width / scale - 2 * centre_inset * model.box.width, 0.0);
    const double height = std::max(photo.height / scale - 2 * centre_inset * model.box.height, 0.0);
    for (const int roll : model.rolls) {
      const double cosine = sine_of(90 - std::abs(roll));
      const double sine = sine_of(roll);
      const auto windows = [&](double along, double other) {
        return nearest((along * std::abs(cosine) + other * std::abs(sine)) / 2) + 1;
      };
      layers.push_back({scale,
                        roll,
                        cosine,
                        sine,
                        std::max(std::ilogb(scale), 0),
                        {windows(width, height), windows(height, width)}});
    }
  }
  // A candidate names its layer in 16 bits.
  if (layers.size() > 0xffff) {
    throw ParameterError(detail::concat("a scale of ", parameters.scale, " makes ", layers.size(),
                                        " sizes and rolls to scan, of at most 65535; raise it"));
  }
  return layers;
}

std::vector<TileJob> lay_out_tiles(std::span<const Layer> layers, Size photo, Size box,
                                   std::span<const faces::Level> octaves) {
  std::vector<TileJob> jobs;
  // The coarse layers hold more of the slow tiles, which had better not be the last to start.
  for (int index = static_cast<int>(layers.size()) - 1; index >= 0; --index) {
    const Layer& layer = layers[index];
    for (int top = 0; top < layer.windows.height; top += tile_across) {
      for (int left = 0; left < layer.windows.width; left += tile_across) {
        TileJob job = tile_job(layer, photo, box, octaves[layer.octave], left, top);
        job.layer = index;
        if (may_hold_a_window(job)) jobs.push_back(job);
      }
    }
  }
  return jobs;
}

TileJob tile_about(Rect found, int roll, Size photo, Size box,
                   std::span<const faces::Level> octaves) {
  const double scale = static_cast<double>(found.width) / box.width;
  const int last = static_cast<int>(octaves.size()) - 1;
  const faces::Level& octave = octaves[std::clamp(std::ilogb(scale), 0, last)];
  const Layer centred{scale,         roll, sine_of(90 - std::abs(roll)),
                      sine_of(roll), 0,    {tile_across, tile_across}};
  TileJob job = tile_job(centred, photo, box, octave, 0, 0);
  const int x = nearest(256 * (found.x + 0.5 * found.width) * octave.size.width / photo.width);
  const int y = nearest(256 * (found.y + 0.5 * found.height) * octave.size.height / photo.height);
  job.x += x - 128 * octave.size.width;
  job.y += y - 128 * octave.size.height;
  const int reach = nearest(256 * 4 * scale / octave.scale);
  job.centres = {x - reach, y - reach, 2 * reach, 2 * reach};
  return job;
}

}  // namespace bifovea::sparse
