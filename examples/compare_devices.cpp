// Times a pipeline of your own on every device, and writes changes.html.
#include <bifovea/compare.hpp>
#include <bifovea/io.hpp>
#include <bifovea/operators.hpp>
#include <bifovea/per_pixel.hpp>
#include <iostream>

using namespace bifovea;

int main() {
  const PerPixel changed("abs(a - b) > t ? 255 : 0", ElementType::u8);
  const auto steps = [&](Queue& queue, const Pipeline::Arrays& in) -> Pipeline::Arrays {
    return {opening(queue, changed.run(queue, {{"a", in[0]}, {"b", in[1]}, {"t", 20}}))};
  };
  const HostArray left(to_grey(read_picture("left.png")));
  const HostArray right(to_grey(read_picture("right.png")));

  const Verdict verdict = compare("changes", steps, {left, right}, {.html = "changes.html"});
  for (const Standing& one : verdict.standings)
    std::cout << one.device.id << ' ' << one.on_device_ms << " ms " << one.error << '\n';
  return verdict.agrees ? 0 : 1;
}
