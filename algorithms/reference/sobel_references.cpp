#include <bifovea/reference/operations.hpp>

namespace bifovea::reference::sobel_references {
namespace {

constexpr std::array<std::array<int, 3>, 3> taps_of_order{{{1, 2, 1}, {-1, 0, 1}, {1, -2, 1}}};

int reflected(int place, int length) {
  return std::clamp(place < 0 ? 1 : place == length ? length - 2 : place, 0, length - 1);
}

std::vector<HostArray> derivative(const Call& call) {
  const auto& across = taps_of_order.at(call.get<int>("dx"));
  const auto& down = taps_of_order.at(call.get<int>("dy"));
  const Size size = call.input().size;
  return {detail::array_of(call.results[0], [&](detail::ElementPlace at) {
    double sum = 0;
    for (int i = 0; i < 9; ++i) {
      const int x = reflected(at.x + i % 3 - 1, size.width);
      const int y = reflected(at.y + i / 3 - 1, size.height);
      sum +=
          across[i % 3] * down[i / 3] * detail::element_at(call.arrays[0], {x, y, at.channel, 0});
    }
    return sum;
  })};
}

}  // namespace

std::vector<Reference> describe() {
  return {{"sobel", derivative}};
}

}  // namespace bifovea::reference::sobel_references
