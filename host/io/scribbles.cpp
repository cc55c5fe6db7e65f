#include <bifovea/scribbles.hpp>
#include <unordered_map>

#include "host/io/picture_frames.hpp"

namespace bifovea {
namespace {

// Squared distances in RGB.
constexpr int near_a_stroke = 60 * 60;  ///< Takes in soft edges, JPEG, and pure white and red.
constexpr int unchanged = 24 * 24;      ///< What saving again may do to an unpainted pixel.

constexpr Rgb black{0, 0, 0};
constexpr Rgb white{255, 255, 255};
constexpr int half_opaque = 128;

int distance(Rgb a, Rgb b) {
  const auto square = [](int value) { return value * value; };
  return square(a.red - b.red) + square(a.green - b.green) + square(a.blue - b.blue);
}

enum class Ground { black_sheet, white_sheet, photo, transparency };

class Sheet {
 public:
  Sheet(const Picture& painted, HostView<const Rgb> photo)
      : colours_(io::to_rgb(painted, painted.bits)), alpha_(io::alpha_of(painted)), photo_(photo) {
    std::size_t most = 0;
    Ground likeliest = Ground::black_sheet;
    for (const Ground ground :
         {Ground::transparency, Ground::photo, Ground::black_sheet, Ground::white_sheet}) {
      ground_ = ground;
      const std::size_t count = bare_pixels();
      if (count <= most) continue;
      most = count;
      likeliest = ground;
    }
    ground_ = likeliest;
  }

  /// Nothing where the ground shows.
  [[nodiscard]] std::optional<Rgb> paint(int x, int y, const ScribbleColours& strokes) const {
    if (alpha_(x, y) < half_opaque) return std::nullopt;
    const Rgb colour = colours_(x, y);
    const int from_ground = distance_from_ground(x, y);
    const bool is_exact = colour == strokes.object || colour == strokes.background;
    return from_ground > (is_exact ? 0 : unchanged) ? std::optional(colour) : std::nullopt;
  }

  [[nodiscard]] int distance_from_ground(int x, int y) const {
    if (ground_ == Ground::transparency)
      return alpha_(x, y) < half_opaque ? 0 : distance(black, white);
    return distance(colours_(x, y), ground_ == Ground::photo         ? photo_(x, y)
                                    : ground_ == Ground::white_sheet ? white
                                                                     : black);
  }

 private:
  /// Of a sample, on a large photo.
  [[nodiscard]] std::size_t bare_pixels() const {
    const int step = 1 + std::min(photo_.size().width, photo_.size().height) / 256;
    std::size_t count = 0;
    for (int y = 0; y < photo_.size().height; y += step) {
      for (int x = 0; x < photo_.size().width; x += step) {
        const bool is_hidden = ground_ != Ground::transparency && alpha_(x, y) < half_opaque;
        if (!is_hidden && distance_from_ground(x, y) <= unchanged) ++count;
      }
    }
    return count;
  }

  HostImage<Rgb> colours_;
  HostImage<std::uint8_t> alpha_;
  HostView<const Rgb> photo_;
  Ground ground_ = Ground::black_sheet;
};

/// Counts paint of neither colour, in coarse bins.
class Strays {
 public:
  void add(Rgb colour) {
    Bin& bin = bins_[colour.red / 32 * 64 + colour.green / 32 * 8 + colour.blue / 32];
    bin.example = colour;
    if (++bin.count > commonest_.count) commonest_ = bin;
  }

  [[nodiscard]] std::optional<Rgb> commonest_if_over(std::size_t count) const {
    return commonest_.count > count ? std::optional(commonest_.example) : std::nullopt;
  }

 private:
  struct Bin {
    std::size_t count = 0;
    Rgb example;
  };

  std::unordered_map<int, Bin> bins_;
  Bin commonest_;
};

}  // namespace

Scribbles find_scribbles(const Picture& painted, HostView<const Rgb> photo,
                         const ScribbleColours& colours) {
  detail::require_size("the picture of scribbles", painted.size, photo.size());
  if (colours.object == colours.background) {
    throw ParameterError("the object's and the background's colours must differ");
  }
  const Sheet sheet(painted, photo);
  Scribbles found{HostImage<Mark>(painted.size)};
  Strays strays;
  for (int y = 0; y < painted.size.height; ++y) {
    for (int x = 0; x < painted.size.width; ++x) {
      const std::optional<Rgb> paint = sheet.paint(x, y, colours);
      if (!paint) continue;
      const int from_object = distance(*paint, colours.object);
      const int from_background = distance(*paint, colours.background);
      const int nearer = std::min(from_object, from_background);
      if (nearer > near_a_stroke) strays.add(*paint);
      if (nearer > near_a_stroke || nearer >= sheet.distance_from_ground(x, y)) continue;
      found.marks(x, y) = nearer == from_object ? Mark::object : Mark::background;
      ++(nearer == from_object ? found.object_pixels : found.background_pixels);
    }
  }
  found.stray_colour =
      strays.commonest_if_over((found.object_pixels + found.background_pixels) / 4);
  return found;
}

}  // namespace bifovea
