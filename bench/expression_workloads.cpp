// Users' own expressions on a batch: one alone, five joined by a pipeline, and every exact
// function.
#include <bifovea/bench/catalogue.hpp>
#include <bifovea/per_pixel.hpp>
#include <bifovea/pipeline.hpp>

#include <bifovea/internal/samples.hpp>

#include "batch_trial.hpp"

namespace bifovea::bench {
namespace {

/// Each takes the result of the one before as `a`, the second input as `b`, and perhaps `t`.
struct Chain {
  std::vector<const char*> expressions;
  ElementType result = ElementType::u8;
};

BatchRun run_of(const Chain& chain) {
  const auto steps = [chain](Queue& queue, const Pipeline::Arrays& in) -> Pipeline::Arrays {
    DeviceArray last = in[0];
    for (const char* text : chain.expressions) {
      const PerPixel step(text, chain.result);
      PerPixel::Operands operands{{"a", last}, {"b", in[1]}, {"t", 20}};
      std::erase_if(operands, [&](const auto& one) {
        return std::ranges::count(step.names(), one.first) == 0;
      });
      last = step.run(queue, operands);
    }
    return {last};
  };
  return [pipeline = std::make_shared<Pipeline>(steps)](Queue& queue, const std::vector<Batch>& in,
                                                        BatchResult& result) {
    result.images = {};
    result.images = pipeline->run(queue, {in[0].stack().value(), in[1].stack().value()})[0];
  };
}

Algorithm chain_algorithm(const char* name, const Chain& chain) {
  const auto workload = [chain](const char* called, Size size, int count) {
    return batch_workload(called, size, count, {}, [=](const DataFolder&) {
      const auto frames = [&](int seed) {
        return std::vector(count, HostArray(samples::painted(size, [&](int x, int y) {
                             return static_cast<std::uint8_t>(samples::texture(x, y, seed));
                           })));
      };
      return batch_job({frames(1), frames(2)}, [=](const Device&) { return run_of(chain); });
    });
  };
  return {name,
          2 + bytes_in(chain.result),
          {photo_sizes.front()},
          [=](Size size) { return workload("", size, 2); },
          {workload(name, {1920, 1080}, 64)}};
}

}  // namespace

std::vector<Algorithm> expression_algorithms() {
  Algorithm exact = chain_algorithm(
      "expression-exact",
      {{"exp(a / 40.0) + log(b + 0.5) + pow(a / 255.0, 2.2) * sin(a - b) + sqrt(a(1, -1)) * "
        "cos(b * 0.37) + atan2(a - 128, b - 128) + round(a * 0.5) + a / (b - 128) % 7"},
       ElementType::f32});
  exact.named.clear();
  return {chain_algorithm("expression-one", {{"abs(a - b) > t ? 255 : 0"}}),
          chain_algorithm("expression-five",
                          {{"abs(a - b)", "a * 3 + 4", "max(a, t)", "255 - a", "a > b ? 255 : 0"}}),
          exact};
}

}  // namespace bifovea::bench
