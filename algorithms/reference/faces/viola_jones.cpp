#include <cmath>
#include <tuple>

#include <bifovea/reference/faces.hpp>

namespace bifovea::reference {
namespace {

using faces::ViolaJones;

template <class Real>
int rounded(Real value) {
  return static_cast<int>(std::lrint(value));
}

Size scaled(Size window, float scale) {
  return {rounded(window.width * scale), rounded(window.height * scale)};
}

std::vector<float> scales_of(Size photo, Size window, const FaceParameters& parameters) {
  const Size least = parameters.min_size.value_or(Size{});
  const Size most = parameters.max_size.value_or(photo);
  std::vector<float> scales;
  std::vector<float> nearest;
  double nearest_distance = HUGE_VAL;
  for (int i = 0;; ++i) {
    double power = 1;
    for (int j = 0; j < i; ++j) power *= parameters.scale;
    if (rounded(window.width * power) > photo.width) break;
    if (rounded(window.height * power) > photo.height) break;
    const auto [width, height] = scaled(window, static_cast<float>(power));
    if (width >= least.width && height >= least.height && width <= most.width &&
        height <= most.height) {
      scales.push_back(static_cast<float>(power));
    }
    const double distance = std::hypot(width - least.width, height - least.height);
    if (distance < nearest_distance) nearest = {static_cast<float>(power)};
    nearest_distance = std::min(nearest_distance, distance);
  }
  return scales.empty() ? nearest : scales;
}

struct Window {
  const ViolaJones& cascade;
  const Integrals& tables;
  int x, y;
  float contrast = 0;

  template <class Entry>
  [[nodiscard]] Entry upright(const HostImage<Entry>& table, Rect rect) const {
    return table(x + rect.x, y + rect.y) - table(x + rect.right(), y + rect.y) -
           table(x + rect.x, y + rect.bottom()) + table(x + rect.right(), y + rect.bottom());
  }

  [[nodiscard]] std::uint32_t tilted(Rect rect) const {
    const auto at = [&](int u, int v) { return tables.tilted(x + rect.x + u, y + rect.y + v); };
    const int a = rect.width;
    const int b = rect.height;
    return at(0, 0) - at(-b, b) - at(a, a) + at(a - b, a + b);
  }

  [[nodiscard]] int code(Rect cell) const {
    const auto sum = [&](int column, int row) {
      return upright(tables.sums, {cell.x + column * cell.width, cell.y + row * cell.height,
                                   cell.width, cell.height});
    };
    int bits = 0;
    for (const auto& [column, row] :
         {std::pair{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}}) {
      bits = 2 * bits + (sum(column, row) >= sum(1, 1) ? 1 : 0);
    }
    return bits;
  }

  [[nodiscard]] bool goes_left(const ViolaJones::Node& node) const {
    const ViolaJones::Feature& feature = cascade.features[node.feature];
    if (cascade.kind == Cascade::lbp) {
      const int bit = code(feature.rects[0].rect);
      return (node.left_codes[bit / 32] >> bit % 32 & 1) != 0;
    }
    float value = 0;
    for (const auto& [rect, weight] : feature.rects) {
      value += weight * (feature.tilted ? tilted(rect) : upright(tables.sums, rect));
    }
    return value * contrast < node.threshold;
  }

  /// -1 if it is too flat to be tried.
  int stages_passed() {
    if (cascade.kind == Cascade::haar) {
      const Rect inside{1, 1, cascade.window.width - 2, cascade.window.height - 2};
      const double area = inside.width * inside.height;
      const double sum = upright(tables.sums, inside);
      const double spread = area * upright(tables.squares, inside) - sum * sum;
      if (spread <= 0) return -1;
      contrast = static_cast<float>(1 / std::sqrt(spread));
      if (area * contrast >= 0.1) return -1;
    }
    int passed = 0;
    for (const ViolaJones::Stage& stage : cascade.stages) {
      double sum = 0;
      for (const ViolaJones::Tree& tree : stage.trees) {
        int at = 0;
        do {
          at = goes_left(tree.nodes[at]) ? tree.nodes[at].left : tree.nodes[at].right;
        } while (at > 0);
        sum += tree.leaves[-at];
      }
      if (sum < stage.threshold - 1e-5F) break;
      ++passed;
    }
    return passed;
  }
};

std::vector<Rect> scan(const ViolaJones& cascade, const HostImage<std::uint8_t>& photo,
                       const FaceParameters& parameters) {
  std::vector<Rect> boxes;
  int stripes = 0;
  for (const float scale : scales_of(photo.size(), cascade.window, parameters)) {
    const Size size{rounded(photo.size().width / scale), rounded(photo.size().height / scale)};
    const Integrals tables = integrate(resize(photo, size));
    const int across = size.width - cascade.window.width + 1;
    const int down = size.height - cascade.window.height + 1;
    if (across < 1 || down < 1) continue;
    const int step = scale < 2 ? 2 : 1;
    if (stripes == 0) stripes = (across + 31) / 32;
    const int stripe_rows = step * std::max(1, (down / step + stripes - 1) / stripes);
    const auto [width, height] = scaled(cascade.window, scale);
    for (int y = 0; y < std::min(down, stripes * stripe_rows); y += step) {
      for (int x = 0; x < across; x += step) {
        const int passed = Window{cascade, tables, x, y}.stages_passed();
        if (passed == std::ssize(cascade.stages)) {
          boxes.push_back({rounded(x * scale), rounded(y * scale), width, height});
        }
        if (passed == 0) x += step;
      }
    }
  }
  return boxes;
}

}  // namespace

std::vector<Face> find_faces(const ViolaJones& cascade, const HostImage<std::uint8_t>& photo,
                             const FaceParameters& parameters) {
  std::vector<Face> faces = group_boxes(scan(cascade, photo, parameters), parameters.neighbors);
  for (Face& face : faces) {
    face.box.width = std::min(face.box.right(), photo.size().width) - face.box.x;
    face.box.height = std::min(face.box.bottom(), photo.size().height) - face.box.y;
  }
  std::sort(faces.begin(), faces.end(), [](const Face& a, const Face& b) {
    return std::tie(b.score, a.box.y, a.box.x, a.box.width, a.box.height) <
           std::tie(a.score, b.box.y, b.box.x, b.box.width, b.box.height);
  });
  return faces;
}

}  // namespace bifovea::reference
