// Histograms, and the two kinds of equalisation.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <bifovea/reference/operations.hpp>

namespace bifovea::reference::histogram_references {
namespace {

using detail::element_at;
using detail::ElementPlace;
using Counts = std::vector<int>;

std::vector<HostArray> histogram(const Call& call) {
  const auto [pixel, size, depth] = call.input();
  const char kind = kind_of(pixel.element);
  const double values = std::pow(256.0, bytes_in(pixel.element));
  const double least = kind == 'i' ? -values / 2 : 0;
  const auto given_high = call.get<std::optional<double>>("high");
  const double low = call.get<std::optional<double>>("low").value_or(least);
  const double high = given_high.value_or(kind == 'f' ? 1 : least + values);
  const Size result = call.results[0].size;
  const int bins = static_cast<int>(result.area()) / pixel.channels;

  std::vector<double> edges(bins);
  for (int bin = 0; bin < bins; ++bin) edges[bin] = low + (high - low) * bin / bins;
  Counts counts(result.area());
  for (int y = 0; y < size.height; ++y) {
    for (int i = 0; i < size.width * pixel.channels; ++i) {
      const double value =
          element_at(call.arrays[0], {i / pixel.channels, y, i % pixel.channels, 0});
      if (value >= low && (value < high || (value == high && !given_high))) {
        const auto bin = std::ranges::upper_bound(edges, value) - edges.begin() - 1;
        ++counts[bin * pixel.channels + i % pixel.channels];
      }
    }
  }
  return {detail::array_of(call.results[0],
                           [&](ElementPlace at) { return counts[at.y * result.width + at.x]; })};
}

int reflected(int place, int length) {
  const int period = std::max(2 * length - 2, 1);
  return std::min(place % period, period - place % period);
}

/// A count for each level. Beyond its edges the image is mirrored.
Counts count_levels(const HostArray& image, int channel, Rect box) {
  const Size size = image.shape().size;
  Counts counts(image.shape().pixel.element == ElementType::u8 ? 256 : 65536);
  for (int y = box.y; y < box.y + box.height; ++y) {
    for (int x = box.x; x < box.x + box.width; ++x) {
      const ElementPlace at{reflected(x, size.width), reflected(y, size.height), channel, 0};
      ++counts[static_cast<int>(element_at(image, at))];
    }
  }
  return counts;
}

/// The running sums, scaled so that the last is the highest level.
Counts curve_of(Counts counts) {
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  const float scale = static_cast<float>(counts.size() - 1) / static_cast<float>(counts.back());
  for (int& count : counts) count = static_cast<int>(std::lrint(static_cast<float>(count) * scale));
  return counts;
}

std::vector<HostArray> equalised(const Call& call) {
  const auto [pixel, size, depth] = call.input();
  std::vector<Counts> curves;
  for (int channel = 0; channel < pixel.channels; ++channel) {
    Counts counts = count_levels(call.arrays[0], channel, {0, 0, size.width, size.height});
    const auto darkest = std::ranges::find_if(counts, [](int count) { return count > 0; });
    if (std::exchange(*darkest, 0) == size.width * size.height) {
      std::iota(counts.begin(), counts.end(), 0);
      curves.push_back(counts);
    } else {
      curves.push_back(curve_of(counts));
    }
  }
  return {detail::array_of(call.results[0], [&](ElementPlace at) {
    return curves[at.channel][static_cast<int>(element_at(call.arrays[0], at))];
  })};
}

Counts limited(Counts counts, double clip, int pixels) {
  const int bins = static_cast<int>(counts.size());
  const int limit = static_cast<int>(std::clamp<double>(clip * pixels / bins, 1, pixels));
  int excess = 0;
  for (const int count : counts) excess += std::max(count - limit, 0);
  for (int& count : counts) count = std::min(count, limit) + excess / bins;
  for (int i = 0; i < excess % bins; ++i) ++counts[i * (bins / (excess % bins))];
  return counts;
}

std::vector<HostArray> equalised_by_tiles(const Call& call) {
  const Size size = call.input().size, tiles = call.get<Size>("tiles");
  const int channels = call.input().pixel.channels;
  const auto clip = call.get<double>("clip");
  Size padded = size;
  if (size.width % tiles.width != 0 || size.height % tiles.height != 0) {
    padded.width += tiles.width - size.width % tiles.width;
    padded.height += tiles.height - size.height % tiles.height;
  }
  const Size tile{padded.width / tiles.width, padded.height / tiles.height};
  std::vector<Counts> curves;
  for (int i = 0; i < tiles.width * tiles.height * channels; ++i) {
    const int across = i / channels % tiles.width, down = i / channels / tiles.width;
    const Counts counts =
        count_levels(call.arrays[0], i % channels,
                     {across * tile.width, down * tile.height, tile.width, tile.height});
    curves.push_back(curve_of(clip > 0 ? limited(counts, clip, tile.width * tile.height) : counts));
  }
  return {detail::array_of(call.results[0], [&](ElementPlace at) {
    const float x = static_cast<float>(at.x) * (1.0F / static_cast<float>(tile.width)) - 0.5F;
    const float y = static_cast<float>(at.y) * (1.0F / static_cast<float>(tile.height)) - 0.5F;
    const auto tone = [&](int right, int below) {
      const int across = std::clamp(static_cast<int>(std::floor(x)) + right, 0, tiles.width - 1);
      const int down = std::clamp(static_cast<int>(std::floor(y)) + below, 0, tiles.height - 1);
      const Counts& curve = curves[(down * tiles.width + across) * channels + at.channel];
      return static_cast<float>(curve[static_cast<int>(element_at(call.arrays[0], at))]);
    };
    const auto blend = [](float first, float second, float place) {
      const float share = place - std::floor(place);
      return first * (1 - share) + second * share;
    };
    return blend(blend(tone(0, 0), tone(1, 0), x), blend(tone(0, 1), tone(1, 1), x), y);
  })};
}

}  // namespace

std::vector<Reference> describe() {
  return {{"histogram", histogram}, {"equalise", equalised}, {"clahe", equalised_by_tiles}};
}

}  // namespace bifovea::reference::histogram_references
