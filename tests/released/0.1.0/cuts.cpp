// Maximum flows, and cut-outs.
#include <bifovea/cutout.hpp>
#include <bifovea/graphcut.hpp>
#include <limits>

#include "expect.hpp"
#include "scenes.hpp"

namespace released {
namespace {

using Plane = HostImage<std::int32_t>;

/// Two of terminals, and then six of edges.
std::vector<Plane> planes() {
  std::vector<Plane> all;
  for (int i = 0; i < 8; ++i) {
    all.push_back(drawn<std::int32_t>(
        scene_size, [=](int x, int y) { return noise(x, y, 20 + i) / (i < 2 ? 1 : 8); }));
  }
  return all;
}

std::vector<Image<std::int32_t>> planes_on(Queue& queue) {
  std::vector<Image<std::int32_t>> all;
  for (const Plane& plane : planes()) all.push_back(uploaded(queue, plane));
  return all;
}

void four_neighbours(Queue& queue) {
  const std::vector<Plane> host = planes();
  const std::vector<Image<std::int32_t>> card = planes_on(queue);
  GraphCut solver = moved(GraphCut(queue.device(), scene_size));
  Grey labels(scene_size);
  const Cut cut = solver.solve(queue, {host[0], host[1], host[2], host[3]}, labels);
  expect(cut.flow == 596098 && cut.energy == cut.flow && cut.launches > 0);
  expect_digest(labels, "496d9856");

  const Image<std::uint8_t> on_card(queue.device(), scene_size);
  const auto [flow, energy, launches] =
      solver.solve(queue, {card[0], card[1], card[2], card[3]}, on_card);
  expect(flow == cut.flow && energy == flow && launches > 0 && queue.download(on_card) == labels);

  const Edges<Image<std::int32_t>> right(card[2], card[4]);
  const GridGraph directed{card[0], card[1], {right.forward, right.backward}, {card[3], card[5]}};
  const SolveOptions again{.resume = true, .cancelled = [] { return false; }};
  expect(solver.solve(queue, directed, on_card, again).flow == 595802);

  const Cut least = solver.minimise(queue, {host[0], host[1], host[2], host[3]}, labels);
  expect(least.energy == 596098 && least.flow == 80864);
  const Mrf mrf{.cost0 = card[0], .cost1 = card[1], .right = card[2], .down = card[3]};
  expect(solver.minimise(queue, mrf, on_card).energy == least.energy);
  expect(queue.download(on_card) == labels);
  expect_digest(labels, "496d9856");

  // A quick solve may end before it asks.
  bool asked = false, cancelled = false;
  try {
    solver.minimise(queue, mrf, on_card, {false, [&] { return asked = true; }});
  } catch (const Cancelled&) {
    cancelled = true;
  }
  expect(asked == cancelled);
}

void eight_neighbours(Queue& queue) {
  static_assert(std::is_same_v<HostGridGraph, BasicGridGraph<HostView<const std::int32_t>>>);
  static_assert(std::is_same_v<Mrf, BasicMrf<Image<std::int32_t>>>);
  expect(GraphCutParameters{}.connectivity == 4);
  expect_throw<ParameterError>([] { GraphCutParameters{5}.validate(); });
  const std::vector<Plane> host = planes();
  GraphCut solver(queue.device(), scene_size, {.connectivity = 8});
  Grey labels(scene_size);
  const HostGridGraph graph{.source = host[0],
                            .sink = host[1],
                            .right = host[2],
                            .down = host[3],
                            .down_right = host[4],
                            .down_left = Edges<HostView<const std::int32_t>>(host[5], host[6])};
  expect(solver.solve(queue, graph, labels, {.resume = false}).flow == 670667);
  expect_digest(labels, "407ed3cd");
  const HostMrf mrf{host[0], host[1], host[2], host[3], host[4], host[5]};
  expect(mrf.down_right && mrf.down_left);
  expect(solver.minimise(queue, mrf, labels, SolveOptions{true}).energy == 670215);
}

void quantising(Queue& queue) {
  const auto values = drawn<float>({4, 1}, [](int x, int /*y*/) {
    return std::array{0.25F, 0.75F, -3.0F, std::numeric_limits<float>::infinity()}[x];
  });
  const Quantiser quantiser(queue.device(), 2);
  const Image<std::int32_t> whole(queue.device(), {4, 1});
  Quantiser(quantiser).run(queue, uploaded(queue, values), whole);
  expect(queue.download(whole).pixels() == std::vector<std::int32_t>{0, 2, -6, 2147483647});
}

/// Its outline may be anywhere within two pixels.
bool is_the_disc(const Grey& mask) {
  return mask == drawn<std::uint8_t>(scene_size, [&](int x, int y) {
           const int distance = disc_distance_squared(x, y);
           return distance < 100 ? 255 : distance > 196 ? 0 : mask(x, y);
         });
}

HostImage<Mark> marks() {
  return drawn<Mark>(scene_size, [](int x, int y) {
    if (within({56, 28, 8, 4}, x, y)) return Mark::object;
    return within({5, 5, 20, 50}, x, y) ? Mark::background : Mark::none;
  });
}

constexpr Rect box{40, 10, 40, 40};

void cutouts_on_the_host(Queue& queue) {
  static_assert(sizeof(Mark) == 1 && static_cast<int>(Mark::none) == 0);
  static_assert(static_cast<int>(Mark::background) == 1 && static_cast<int>(Mark::object) == 2);
  const HostImage<Rgb> photo = disc_photo();
  const HostImage<Mark> scribbles = marks();
  Cutout cutout = moved(Cutout(queue.device(), scene_size));
  expect(is_the_disc(cutout.run(queue, photo, {.box = box})));
  const Grey stroked = cutout.add_stroke(queue, {Mark::background, {{58, 30}, {62, 30}}});
  expect(stroked(60, 30) == 0 && stroked(60, 32) == 0);
  expect(is_the_disc(cutout.refine(queue, scribbles)));
  expect(is_the_disc(cutout.run(queue, photo, HostHints{.scribbles = scribbles})));
  expect(is_the_disc(cutout.run(queue, photo, BasicHints<HostView<const Mark>>{box, scribbles})));
  cutout.cancel_when([] { return true; });
  expect_throw<Cancelled>([&] { cutout.run(queue, photo, {box}); });
}

void cutouts_on_the_device(Queue& queue) {
  const CutoutParameters parameters{.iterations = 2, .smoothness = 30, .working_pixels = 1 << 16};
  parameters.validate();
  const CutoutParameters in_order{2, 30, 1 << 16};
  expect(in_order.iterations == 2 && in_order.smoothness == 30);
  expect_throw<ParameterError>([] { CutoutParameters{-1}.validate(); });
  Cutout cutout(queue.device(), scene_size, parameters);
  const Image<std::uint8_t> mask(queue.device(), scene_size);
  const Image<Mark> scribbles = uploaded(queue, marks());
  cutout.run(queue, uploaded(queue, disc_photo()), Hints{.box = box, .scribbles = scribbles}, mask);
  expect(is_the_disc(queue.download(mask)));

  const Stroke::Point point{.x = 44, .y = 14};
  cutout.add_stroke(queue, Stroke{.mark = Mark::object, .points = {point}, .radius = 1}, mask);
  expect(queue.download(mask)(44, 14) == 255);
  expect(Stroke{}.mark == Mark::object && Stroke{}.radius == 3);
  cutout.add_stroke(queue, {Mark::none, {point}, 2}, mask);
  cutout.refine(queue, scribbles, mask);
  expect(queue.download(mask)(60, 30) == 255 && queue.download(mask)(10, 10) == 0);
}

}  // namespace
}  // namespace released

int main(int argc, char** argv) {
  using namespace released;
  return run(
      argc, argv,
      {four_neighbours, eight_neighbours, quantising, cutouts_on_the_host, cutouts_on_the_device});
}
