#include <bifovea/reference/border.hpp>

namespace bifovea::reference::sobel_references {
namespace {

constexpr std::array<std::array<int, 3>, 3> taps_of_order{{{1, 2, 1}, {-1, 0, 1}, {1, -2, 1}}};

std::vector<HostArray> derivative(const Call& call) {
  const auto& across = taps_of_order.at(call.get<int>("dx"));
  const auto& down = taps_of_order.at(call.get<int>("dy"));
  const Bordered image(call);
  return {detail::array_of(call.results[0], [&](detail::ElementPlace at) {
    double sum = 0;
    for (int i = 0; i < 9; ++i)
      sum += across[i % 3] * down[i / 3] * image(at.x + i % 3 - 1, at.y + i / 3 - 1, at.channel);
    return sum;
  })};
}

}  // namespace

std::vector<Reference> describe() {
  return {{"sobel", derivative}};
}

}  // namespace bifovea::reference::sobel_references
