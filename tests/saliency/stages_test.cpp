// Each stage's output against the reference's for the same input, as the device had it.
#include <bifovea/smoothing.hpp>

#include <bifovea/bench/cut_scene.hpp>
#include "algorithms/saliency/channels.hpp"
#include "algorithms/saliency/intake.hpp"
#include "tests/saliency/fields.hpp"

namespace bifovea::test {
namespace {

using saliency::Job;
using saliency::Launch;
using saliency::Map;

constexpr double tolerance = 2e-5;      ///< Absolute, for maps whose values are about 1.
constexpr double sum_tolerance = 1e-3;  ///< Of a normalised sum's highest value.

class Stages {
 public:
  Stages(Queue& queue, const HostImage<Rgb>& photo, SaliencyModel model)
      : plan(saliency::make_plan(photo.size(), {model})) {
    const saliency::Arena arena(queue.device(), plan);
    queue.upload(std::vector<float>(plan.floats), arena.maps);
    saliency::Intake(queue.device(), plan)
        .run(queue, GuardedImage(queue, photo).image().region(), 3, arena);
    saliency::Channels(queue.device(), plan, 0).run(queue, arena);
    floats_ = queue.download(arena.maps);
  }

  [[nodiscard]] Field at(std::size_t offset, Size size) const {
    return reference::field_of(size, [&](int x, int y) {
      return floats_[offset + Size{size.width, y}.area() + x];
    });
  }
  [[nodiscard]] Field at(const Map& map) const { return at(map.offset, map.size); }
  [[nodiscard]] Field level(int number, int plane) const {
    return at(plan.pyramid.offset(number, plane), plan.pyramid.size(number));
  }

  void check(Launch::Kind kind, const Job& job) const {
    if (kind == Launch::contrast) {
      BOOST_TEST(worst_error(at(job.out), reference::contrast(at(job.a), at(job.b), job.first)) <
                 tolerance);
    } else if (kind == Launch::gabor) {
      for (int angle = 0; angle < job.count; ++angle) {
        const Field expected = job.count == 1 ? reference::corner_energy(at(job.a))
                                              : reference::gabor_energy(at(job.a), angle);
        BOOST_TEST(worst_error(at(job.out.offset + angle * job.out.size.area(), job.out.size),
                               expected) < tolerance);
      }
    } else if (kind == Launch::add) {
      const Field expected = sum_of(job);
      BOOST_TEST(worst_error(at(job.out), expected) <=
                 sum_tolerance * std::ranges::max(expected.pixels()));
    }
  }

  saliency::Plan plan;

 private:
  [[nodiscard]] Field sum_of(const Job& job) const {
    Field sum = job.a.size.width > 0 ? reference::reduce(at(job.a)) : Field(job.out.size);
    for (const saliency::Term& term : std::span(plan.terms).subspan(job.first, job.count)) {
      const Field map = reference::normalised(at(term.offset, sum.size()), 0);
      sum = reference::field_of(sum.size(),
                                [&](int x, int y) { return sum(x, y) + term.weight * map(x, y); });
    }
    return sum;
  }

  std::vector<float> floats_;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(saliency_stages)

BOOST_AUTO_TEST_CASE(planes_pyramids_gabors_contrasts_and_sums) {
  const HostImage<Rgb> photo = bench::render_cut_scene({523, 301}, 1).photo;
  on_every_device([&](Queue& queue) {
    for (const SaliencyModel model : {SaliencyModel::itti98, SaliencyModel::tuned}) {
      const Stages stages(queue, photo, model);
      const saliency::Plan& plan = stages.plan;
      const auto planes = model == SaliencyModel::itti98
                              ? reference::hue_planes(photo)
                              : reference::linear_planes(photo, plan.recipe.working);
      for (int plane = 0; plane < 3; ++plane) {
        BOOST_TEST(worst_error(stages.level(0, plane), planes.at(plane)) < tolerance);
        for (int level = 1; level < plan.recipe.levels; ++level) {
          BOOST_TEST(worst_error(stages.level(level, plane),
                                 reference::reduce(stages.level(level - 1, plane))) < tolerance);
        }
      }
      for (const Launch& launch : plan.launches) {
        for (const Job& job : launch.jobs) stages.check(launch.kind, job);
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(the_published_model_has_nine_levels_and_42_maps) {
  const saliency::Plan plan = saliency::make_plan({1024, 768}, {SaliencyModel::itti98});
  BOOST_TEST(plan.pyramid.size(plan.recipe.levels - 1) == (Size{4, 3}));
  BOOST_TEST(std::ranges::find(plan.launches, Launch::contrast, &Launch::kind)->jobs.size() == 42);
  BOOST_TEST(plan.saliency.size == (Size{64, 48}));
}

BOOST_AUTO_TEST_CASE(both_models_from_end_to_end_with_every_option) {
  const std::vector<Face> faces{{{30, 40, 50, 50}}, {{300, -5, 12, 12}}};
  for (const SaliencyModel model : {SaliencyModel::itti98, SaliencyModel::tuned}) {
    const HostImage<Rgb> large = bench::render_cut_scene({451, 333}, 2).photo;
    check_saliency(large, large, {model});
    const HostImage<Rgb> photo = bench::render_cut_scene({333, 171}, 3).photo;
    const HostImage<Rgb> previous = bench::render_cut_scene({333, 171}, 4).photo;
    check_saliency(previous, photo, {model, {0.5F, 0, 3, 2, 1, 0.5F}, 0.8F}, faces);
    check_saliency(photo, photo, {.model = model, .iterative_rounds = 3});
  }
}

BOOST_AUTO_TEST_CASE(public_pyramids_and_filters) {
  on_every_device([](Queue& queue) {
    for (const Size size : {Size{1, 1}, {2, 90}, {301, 67}}) {
      const auto bytes = noise(size, 1);
      HostImage<float> floats(size);
      std::ranges::copy(bytes.pixels(), floats.data());
      const GaussianPyramid of_bytes(queue.device(), size, 10);
      const GaussianPyramid of_floats(queue.device(), size, 10);
      of_bytes.run(queue, GuardedImage(queue, bytes).image());
      of_floats.run(queue, GuardedImage(queue, floats).image());
      Field expected = reference::field_of(bytes);
      for (int level = 0; level < 10; ++level, expected = reference::reduce(expected, false)) {
        BOOST_TEST(worst_error(queue.download(of_bytes.level(level)), expected) < 1e-3);
        BOOST_TEST(same_pixels(queue.download(of_floats.level(level)),
                               queue.download(of_bytes.level(level))));
      }

      const std::vector<float> slope{-2, 1, 3};
      const SeparableFilter filter(queue.device(), size, slope, gaussian_taps(2));
      const GuardedImage filtered_floats(queue, floats);
      const GuardedImage<std::uint8_t> filtered_bytes(queue, size);
      filter.run(queue, filtered_floats.image(), filtered_floats.image());
      filter.run(queue, GuardedImage(queue, bytes).image(), filtered_bytes.image());
      expected = reference::separable(reference::field_of(bytes), slope, gaussian_taps(2));
      BOOST_TEST(worst_error(filtered_floats.read(queue), expected) < 1e-3);
      const Field held = reference::field_of(
          size, [&](int x, int y) { return std::clamp(expected(x, y), 0.0, 255.0); });
      BOOST_TEST(worst_error(filtered_bytes.read(queue), held) < 0.501);
    }
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          SeparableFilter(queue.device(), {5, 5}, {1, 1}, {1});
        },
        {"rows", "odd"}));
  });
  BOOST_TEST(std::abs(gaussian_taps(2).at(6) - 0.19967) < 1e-4);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(tiny_saliency)

BOOST_AUTO_TEST_CASE(every_kernel) {
  const HostImage<Rgb> photo = noise<Rgb>({35, 18}, 1);
  check_saliency(noise<Rgb>({35, 18}, 2), photo, {SaliencyModel::tuned, {0, 0, 0, 1, 1, 1}, 1},
                 {{{5, 5, 9, 9}}});
  check_saliency(photo, photo, {SaliencyModel::itti98, {1, 0, 0}, 0, 1});
  on_every_device([](Queue& queue) {
    const auto bytes = noise({9, 5}, 1);
    const GaussianPyramid pyramid(queue.device(), bytes.size(), 2, GaussianPyramid::centred);
    pyramid.run(queue, GuardedImage(queue, bytes).image());
    BOOST_TEST(worst_error(queue.download(pyramid.level(1)),
                           reference::reduce(reference::field_of(bytes))) < 1e-3);
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
