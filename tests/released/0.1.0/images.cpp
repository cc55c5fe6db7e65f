// Grey conversion, resizing, integrals, warping, smoothing, morphology and labelling.
#include <bifovea/frame.hpp>
#include <bifovea/imaging.hpp>
#include <bifovea/labeling.hpp>
#include <bifovea/morphology.hpp>
#include <bifovea/remap.hpp>
#include <bifovea/smoothing.hpp>
#include <numeric>

#include "expect.hpp"
#include "scenes.hpp"

namespace released {
namespace {

void frames(Queue& queue) {
  const FrameFormat format{.size = {4, 3}, .channels = 1, .bits = 12};
  format.validate();
  expect(format == FrameFormat{{4, 3}, 1, 12} && FrameFormat{{4, 3}} == FrameFormat{{4, 3}, 3, 8});
  std::ostringstream text;
  text << format;
  expect(text.str() == "4x3 12-bit grey");
  expect_throw<ParameterError>([] { FrameFormat{{4, 3}, 0}.validate(); });

  const Device& device = queue.device();
  const Frame deep = make_frame<Image>(device, format);
  expect(std::get<Image<std::uint16_t>>(deep).size() == format.size);
  const PinnedFrame pinned = make_frame<PinnedImage>(device, {{4, 3}, 3, 16});
  expect(std::holds_alternative<PinnedImage<Rgb16>>(pinned));
  const AnyPixel<SharedImage> shared = make_frame<SharedImage>(device, {{4, 3}, 1});
  expect(std::holds_alternative<SharedImage<std::uint8_t>>(shared));
  const HostImage<Rgb> photo({4, 3});
  const HostFrame on_host = photo;
  const ConstHostView<Rgb> view = std::get<HostView<const Rgb>>(on_host);
  expect(view.row(0) == &photo(0, 0));
  expect(std::visit([](const auto& image) { return image.size(); }, deep) == view.size());
}

void grey_and_resizing(Queue& queue) {
  const Device& device = queue.device();
  const GreyConverter converter(device);
  const Grey grey = converter.run(queue, colour_noise());
  expect_digest(grey, "dc9cbec7");
  const Image<std::uint8_t> result(device, scene_size);
  GreyConverter(device, GreyConverter::rgb).run(queue, uploaded(queue, colour_noise()), result);
  expect(queue.download(result) == grey &&
         GreyConverter(converter).run(queue, colour_noise()) == grey);
  const GreyConverter::Order order = GreyConverter::Order::bgr;
  expect_digest(GreyConverter(device, order).run(queue, colour_noise()), "1b3845cd");

  const Resizer resizer = moved(Resizer(device, scene_size, {40, 33}));
  const Grey small = resizer.run(queue, grey_noise());
  expect_digest(small, "7768fc0d");
  const Image<std::uint8_t> corner = result.view({1, 1, 40, 33});
  resizer.run(queue, uploaded(queue, grey_noise()), corner);
  expect(queue.download(corner) == small);
}

void integrals(Queue& queue) {
  const Device& device = queue.device();
  Integrator integrator = moved(Integrator(device, scene_size));
  const Size size = std::as_const(integrator).table_size();
  expect(size == Size{97, 65});
  const Integrals tables = integrator.run(queue, grey_noise());
  expect_digest<std::uint32_t>(tables.sums, "9a390b85");
  expect_digest<std::uint64_t>(tables.squares, "5a40031e");
  expect_digest<std::uint32_t>(tables.tilted, "8223f5e7");

  const Image<std::uint8_t> image = uploaded(queue, grey_noise());
  const Image<std::uint32_t> sums(device, size), tilted(device, size);
  const Image<std::uint64_t> squares(device, size);
  integrator.sums(queue, image, sums);
  integrator.squares(queue, image, squares);
  integrator.tilted(queue, sums, tilted);
  const auto& [first, second, third] = tables;
  expect(queue.download(sums) == first && queue.download(squares) == second);
  expect(queue.download(tilted) == third);
}

void warping(Queue& queue) {
  static_assert(Remapper::thirty_seconds == 5 && Remapper::fine == 15 && sizeof(MapPoint) == 8);
  const auto [across, down] = MapPoint{.x = 1, .y = 2};
  expect(MapPoint{across, down} == MapPoint{1, 2} && MapPoint{} == MapPoint{0, 0});
  const auto map = drawn<MapPoint>({60, 50}, [](int x, int y) {
    return MapPoint{(217 * x + 13 * y - 384) / 128.0F, (191 * y - 9 * x) / 128.0F};
  });
  const Remapper remapper(queue.device(), {scene_size, 3, 8});
  const HostImage<Rgb> warped = remapper.run(queue, colour_noise(), map);
  expect_digest(warped, "a8746f97");
  const Image<Rgb> result(queue.device(), map.size());
  Remapper(remapper).run(queue, uploaded(queue, colour_noise()), uploaded(queue, map), result);
  expect(queue.download(result) == warped);
  const Remapper::Precision precision = Remapper::fine;
  const Remapper fine(queue.device(), {scene_size}, precision);
  expect_digest(fine.run(queue, colour_noise(), map), "cb7727f8");
}

void smoothing(Queue& queue) {
  const Device& device = queue.device();
  const std::vector<float> taps = gaussian_taps(1.0);
  expect(taps.size() == 7);
  expect_near(taps.at(3), 0.39905);
  expect_near(std::accumulate(taps.begin(), taps.end(), 0.0), 1);

  // These taps leave nothing to round in floats, so the order of the sums does not matter.
  const SeparableFilter filter =
      moved(SeparableFilter(device, scene_size, {0.25F, 0.5F, 0.25F}, {0.125F, 0, 0.875F}));
  const auto floats = drawn<float>(scene_size, [](int x, int y) { return noise(x, y, 0); });
  const Image<float> filtered(device, scene_size);
  filter.run(queue, uploaded(queue, floats), filtered);
  expect_digest(queue.download(filtered), "a6624d6d");
  const Image<std::uint8_t> bytes = uploaded(queue, grey_noise());
  filter.run(queue, bytes, bytes);
  expect_digest(queue.download(bytes), "981fee93");

  const GaussianPyramid pyramid = moved(GaussianPyramid(device, scene_size, 3));
  pyramid.run(queue, uploaded(queue, grey_noise()));
  const Image<float> half = pyramid.level(1);
  expect(queue.download(pyramid.level(0)) == floats && pyramid.level(2).size() == Size{24, 16});
  expect_digest(queue.download(half), "4ddb4f91");
  const auto ramp = drawn<float>(scene_size, [](int x, int /*y*/) { return x; });
  for (const GaussianPyramid::Sampling sampling :
       {GaussianPyramid::even, GaussianPyramid::centred}) {
    const GaussianPyramid sampled(device, scene_size, 3, sampling);
    sampled.run(queue, uploaded(queue, ramp));
    expect_near(queue.download(sampled.level(1))(10, 10),
                sampling == GaussianPyramid::even ? 20 : 20.5);
  }
}

/// By both of its calls.
Grey filtered_by(Queue& queue, Filter&& given, const Grey& input) {
  Filter filter = moved<Filter>(std::move(given));
  const Image<std::uint8_t> output(queue.device(), input.size());
  filter.run(queue, uploaded(queue, input), output);
  Grey result = filter.run(queue, input);
  expect(queue.download(output) == result);
  return result;
}

void morphology(Queue& queue) {
  const Device& device = queue.device();
  const Element ellipse = ellipse_element({7, 5});
  expect_digest(ellipse, "1cd6d5ea");
  expect_digest(cross_element({3, 5}), "d28f3ac9");
  expect(rectangle_element({2, 3}) == Element({2, 3}, 1));
  const auto by = [&](Morphology::Operation operation) {
    return filtered_by(queue, Morphology(device, scene_size, operation, ellipse), grey_noise());
  };
  expect_digest(by(Morphology::erode), "ea8f39cc");
  expect_digest(by(Morphology::dilate), "2c90d5ca");
  expect_digest(by(Morphology::open), "3964e10d");
  expect_digest(by(Morphology::close), "a3738d8");
  Morphology square = moved(Morphology(device, scene_size, Morphology::Operation::erode));
  expect_digest(square.run(queue, grey_noise()), "e6d8d024");
  expect_digest(moved(MedianFilter(device, scene_size)).run(queue, grey_noise()), "88d0ec8");
  expect_digest(filtered_by(queue, MedianFilter(device, scene_size, 5), grey_noise()), "d04b409");
}

void cleaning(Queue& queue) {
  static_assert(CleanUp::most_steps >= 12 && CleanUp::most_reach >= 31);
  const Device& device = queue.device();
  const CleanUp classic = CleanUp::classic();
  const CleanUp::Operation first = classic.steps.at(0).operation;
  expect(first == CleanUp::erode && !classic.fill_holes);
  expect_digest(moved(MaskCleaner(device, scene_size, classic)).run(queue, blobs()), "54df48a5");

  const CleanUp::Step step{.operation = CleanUp::median, .side = 5};
  const CleanUp own{.steps = {step, {CleanUp::dilate, 3}}, .fill_holes = true};
  own.validate();
  expect_digest(filtered_by(queue, MaskCleaner(device, scene_size, own), blobs()), "1699cf88");
  const Grey filled = moved(HoleFiller(device, scene_size)).run(queue, blobs());
  expect_digest(filled, "5ae3c27c");
  expect(filtered_by(queue, MaskCleaner(device, scene_size, {{}, true}), blobs()) == filled);
  expect_throw<ParameterError>([] { CleanUp{{{CleanUp::median, 4}}}.validate(); });
}

void labelling(Queue& queue) {
  const Device& device = queue.device();
  expect(LabelParameters{}.connectivity == 8 && LabelParameters{}.min_area == 1);
  expect(LabelParameters{4, 20}.min_area == 20);
  expect_throw<ParameterError>([] { LabelParameters{5}.validate(); });
  const Labeling all = Labeler(device, scene_size).run(queue, blobs());
  expect_digest<std::int32_t>(all.labels, "be0b7ddf");
  expect(std::ssize(all.components) == std::ranges::max(all.labels.pixels()));

  Labeler labeler = moved(Labeler(device, scene_size, {.connectivity = 4, .min_area = 20}));
  const auto [labels, components] = labeler.run(queue, blobs());
  expect_digest(labels, "ce5afb39");
  const Image<std::int32_t> on_device(device, scene_size);
  labeler.run(queue, uploaded(queue, blobs()), on_device);
  expect(labeler.components(queue) == components && queue.download(on_device) == labels);

  const auto one_box = [](int x, int y) { return within({10, 20, 6, 5}, x, y); };
  const Image<std::uint8_t> mask = uploaded(queue, drawn<std::uint8_t>(scene_size, one_box));
  labeler.run(queue, mask);
  const std::vector<Component> found = labeler.components(queue);
  const Component wanted{.box = {10, 20, 6, 5}, .area = 30, .centre_x = 12.5, .centre_y = 22};
  expect(found == std::vector{wanted} && Component{{10, 20, 6, 5}, 30}.area == wanted.area);
}

}  // namespace
}  // namespace released

int main(int argc, char** argv) {
  using namespace released;
  return run(
      argc, argv,
      {frames, grey_and_resizing, integrals, warping, smoothing, morphology, cleaning, labelling});
}
