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
  int (*on_host)(int a, int b) = nullptr;  ///< The whole chain, where it gives bytes.
  ElementType result = ElementType::u8;
};

constexpr int least_change = 20;

int one_on_host(int a, int b) {
  return std::abs(a - b) > least_change ? 255 : 0;
}

int five_on_host(int a, int b) {
  return 255 - std::clamp(std::abs(a - b) * 3 + 4, least_change, 255) > b ? 255 : 0;
}

BatchReference reference_of(const Chain& chain) {
  if (chain.on_host == nullptr) return {};
  return [on_host = chain.on_host](const std::vector<HostArray>& in) {
    HostArray result(in[0].shape());
    std::ranges::transform(
        in[0].bytes(), in[1].bytes(), result.data(), [&](std::byte a, std::byte b) {
          return static_cast<std::byte>(on_host(static_cast<int>(a), static_cast<int>(b)));
        });
    return result;
  };
}

BatchRun run_of(const Chain& chain) {
  const auto steps = [chain](Queue& queue, const Pipeline::Arrays& in) -> Pipeline::Arrays {
    DeviceArray last = in[0];
    for (const char* text : chain.expressions) {
      const PerPixel step(text, chain.result);
      PerPixel::Operands operands{{"a", last}, {"b", in[1]}, {"t", least_change}};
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
      return batch_job(
          {frames(1), frames(2)}, [=](const Device&) { return run_of(chain); },
          reference_of(chain));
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
       nullptr,
       ElementType::f32});
  exact.named.clear();
  return {chain_algorithm("expression-one", {{"abs(a - b) > t ? 255 : 0"}, one_on_host}),
          chain_algorithm("expression-five",
                          {{"abs(a - b)", "a * 3 + 4", "max(a, t)", "255 - a", "a > b ? 255 : 0"},
                           five_on_host}),
          exact};
}

}  // namespace bifovea::bench
