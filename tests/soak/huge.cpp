#include <bifovea/background.hpp>
#include <bifovea/cutout.hpp>
#include <bifovea/imaging.hpp>
#include <bifovea/io.hpp>
#include <bifovea/morphology.hpp>
#include <bifovea/saliency.hpp>
#include <bifovea/smoothing.hpp>
#include <bifovea/stereo.hpp>
#include <cmath>
#include <numeric>

#include <bifovea/internal/activity.hpp>
#include <bifovea/internal/samples.hpp>

#include <bifovea/bench/cut_scene.hpp>
#include <bifovea/bench/stereo_scene.hpp>
#include "bench/workloads/face_cascade.hpp"
#include "bench/workloads/face_scene.hpp"
#include "bench/workloads/image_job.hpp"
#include "host/io/cascades/face_model_bytes.hpp"
#include "tests/soak/soak.hpp"
#include "tests/soak/tiling.hpp"

namespace bifovea::soak {
namespace {

using namespace bench;
using Bytes = Image<std::uint8_t>;

constexpr Rgb ground{90, 110, 90};
constexpr Rect spot{64, 64, 128, 128};

bool holds(Rect rect, int x, int y) {
  return x >= rect.x && x < rect.right() && y >= rect.y && y < rect.bottom();
}

template <class Pixel>
HostImage<Pixel> spotted(Pixel inside, Pixel outside) {
  return samples::painted(tile_size,
                          [&](int x, int y) { return holds(spot, x, y) ? inside : outside; });
}

/// Plain, but for one tile at its far end.
template <class Pixel>
Image<Pixel> with_far_tile(Queue& queue, const HostImage<Pixel>& tile, Pixel plain, Size size) {
  Image<Pixel> image = tiled(queue, HostImage<Pixel>(tile_size, plain), size);
  queue.upload(tile, image.view(far_tile(size)));
  return image;
}

template <class Matcher, class Parameters>
bool matches(Queue& queue, Size size, const Parameters& parameters) {
  const StereoPair pair = render_stereo_scene(tile_size, 48);
  const Image<std::int16_t> disparity(queue.device(), size);
  Matcher matcher(queue.device(), size, parameters);
  matcher.run(queue, tiled(queue, pair.left, size), tiled(queue, pair.right, size), disparity);
  if (!repeats(queue, disparity)) return false;
  DisparityFiller(queue.device(), size, parameters.invalid()).run(queue, disparity);
  return repeats(queue, disparity);
}

bool block_matching(Queue& queue, Size size) {
  return matches<BlockMatcher>(
      queue, size,
      BlockMatchParameters{.left_right_check = 1, .speckle_size = 50, .speckle_range = 16});
}

bool semi_global_matching(Queue& queue, Size size) {
  return matches<SemiGlobalMatcher>(queue, size, SemiGlobalParameters{});
}

template <class Parameters>
bool background(Queue& queue, Size size) {
  BackgroundModel model(queue.device(), {size}, Parameters{});
  const Bytes mask(queue.device(), size);
  const Image<Rgb> still = tiled(queue, HostImage<Rgb>(tile_size, ground), size);
  for (int frame = 0; frame < 12; ++frame) model.run(queue, still, mask);
  model.run(queue, tiled(queue, spotted(Rgb{250, 20, 20}, ground), size), mask);
  return repeats(queue, mask);
}

bool labelling(Queue& queue, Size size) {
  const Bytes mask = tiled(queue, spotted<std::uint8_t>(255, 0), size);
  const Bytes clean(queue.device(), size);
  MaskCleaner(queue.device(), size, {{}, true}).run(queue, mask, clean);
  Labeler labeler(queue.device(), size);
  const Image<std::int32_t> labels(queue.device(), size);
  labeler.run(queue, clean, labels);
  const std::vector<Component> found = labeler.components(queue);
  const Rect last = tile_at(size.width / period - 1, size.height / period - 1);
  return found.size() == size.area() / tile_size.area() &&
         found.back().box == Rect{last.x + spot.x, last.y + spot.y, spot.width, spot.height} &&
         queue.download(labels.view(last))(spot.x, spot.y) == std::ssize(found);
}

/// No edge joins two tiles, so each is cut as one alone would be.
bool graph_cut(Queue& queue, Size size) {
  GridEnergy tile = scene_energy(render_cut_scene(tile_size, 0), true);
  for (int i = 0; i < period; ++i) tile.right(period - 1, i) = tile.down(i, period - 1) = 0;
  const auto solve = [&](const Bytes& labels) {
    const auto plane = [&](const auto& values) { return tiled(queue, values, labels.size()); };
    const Mrf mrf{plane(tile.cost0), plane(tile.cost1), plane(tile.right), plane(tile.down)};
    return GraphCut(queue.device(), labels.size()).minimise(queue, mrf, labels).flow;
  };
  const auto tiles = static_cast<std::int64_t>(size.area() / tile_size.area());
  const Bytes labels(queue.device(), size);
  return solve(labels) == tiles * solve({queue.device(), tile_size}) && repeats(queue, labels);
}

bool cut_out(Queue& queue, Size size) {
  const Rect object{period, period, size.width - 2 * period, size.height - 2 * period};
  const Image<Rgb> photo = tiled(queue, HostImage<Rgb>(tile_size, ground), size);
  queue.copy(tiled(queue, HostImage<Rgb>(tile_size, {250, 20, 20}), {object.width, object.height}),
             photo.view(object));
  const Bytes mask(queue.device(), size);
  const Rect box{period / 2, period / 2, size.width - period, size.height - period};
  Cutout(queue.device(), size).run(queue, photo, {box}, mask);
  const auto corner =
      queue.download(mask.view({object.right() - 64, object.bottom() - 64, 128, 128}));
  return corner(60, 60) == 255 && corner(68, 60) == 0 && corner(60, 68) == 0;
}

bool finds_far_face(Queue& queue, Size size, const Cascade& cascade) {
  HostImage<std::uint8_t> tile(tile_size, 128);
  draw_head(tile, {96, 96, 64, 64}, 0);
  const Bytes photo = with_far_tile<std::uint8_t>(queue, tile, 128, size);
  // At the default scale, the pyramid of the largest image stays below 2^31 bytes.
  const std::vector<Face> found =
      FaceDetector(queue.device(), cascade, {.scale = 1.06}).run(queue, photo);
  return !found.empty() && std::ranges::all_of(found, [&](const Face& face) {
    return holds(far_tile(size), face.box.x + face.box.width / 2, face.box.y + face.box.height / 2);
  });
}

bool find_faces(Queue& queue, Size size) {
  const Cascade haar = faces::make_cascade(drawn_face_cascade(Classifiers::haar_stumps));
  return finds_far_face(queue, size, haar) &&
         (io::face_model_bytes().empty() || finds_far_face(queue, size, built_in_cascade()));
}

bool saliency(Queue& queue, Size size) {
  const Image<Rgb> photo = with_far_tile(queue, spotted(Rgb{250, 20, 20}, ground), ground, size);
  Saliency model(queue.device(), size, {SaliencyModel::itti98});
  model.run(queue, photo, Bytes(queue.device(), size));
  const std::vector<Fixation> path = model.fixations(queue, 1);
  return !path.empty() && holds(far_tile(size), path[0].x, path[0].y);
}

bool integrals(Queue& queue, Size size) {
  const HostImage<std::uint8_t> tile = render_backdrop(tile_size, 0);
  Integrator integrator(queue.device(), size);
  const Image<std::uint64_t> table(queue.device(), integrator.table_size());
  integrator.squares(queue, tiled(queue, tile, size), table);
  const auto& values = tile.pixels();
  return queue.download(table.view({size.width, size.height, 1, 1}))(0, 0) ==
         size.area() / tile_size.area() *
             std::inner_product(values.begin(), values.end(), values.begin(), std::uint64_t{0});
}

bool filters(Queue& queue, Size size) {
  const Bytes image = tiled(queue, render_backdrop(tile_size, 0), size);
  const GaussianPyramid pyramid(queue.device(), size, 2);
  pyramid.run(queue, image);
  const std::vector<float> taps = gaussian_taps(1);
  SeparableFilter(queue.device(), size, taps, taps).run(queue, pyramid.level(0), pyramid.level(0));
  return repeats(queue, pyramid.level(0)) && repeats(queue, pyramid.level(1));
}

struct Case {
  const char* name;
  int bytes_per_pixel;  ///< Roughly, to choose the size by.
  bool (*is_right)(Queue&, Size);
};

constexpr Case cases[] = {{"stereo-bm", 28, block_matching},
                          {"stereo-sgm", 160, semi_global_matching},
                          {"mog2", 110, background<Mog2Parameters>},
                          {"gmm", 70, background<GmmParameters>},
                          {"adaptive", 100, background<AdaptiveParameters>},
                          {"label", 9, labelling},
                          {"maxflow", 32, graph_cut},
                          {"cutout", 40, cut_out},
                          {"faces", 10, find_faces},
                          {"saliency-itti98", 29, saliency},
                          {"integral", 10, integrals},
                          {"pyramid and blur", 11, filters}};

Size square_of(std::size_t pixels) {
  constexpr int fewest_tiles = 6;  // Half of them, for a pyramid, leave one off the border.
  // Below the limit, since an integral image is a pixel wider and higher.
  const double side =
      std::sqrt(static_cast<double>(std::min<std::size_t>(pixels, max_image_pixels - 1)));
  const int tiles = std::max(static_cast<int>(side) / period, fewest_tiles);
  return {tiles * period, tiles * period};
}

}  // namespace

bool check_huge(const Device& device, std::size_t bytes) {
  bool passed = true;
  for (const auto& [name, bytes_per_pixel, is_right] : cases) {
    const Size size = square_of(bytes / bytes_per_pixel);
    const detail::ActivityWatch watch(device);
    Queue queue(device);
    const bool right = is_right(queue, size);
    const std::size_t peak = watch.activity().peak_bytes;
    passed &= report(right, name,
                     detail::concat(size, ", ", peak, " bytes",
                                    peak >> 31 == 0 ? ", which is not past 2^31" : ""));
  }
  return passed;
}

}  // namespace bifovea::soak
