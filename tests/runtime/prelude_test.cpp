#include <cmath>

#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/random_images.hpp"

namespace bifovea::test {
namespace {

constexpr int items = 256;

constexpr const char* prelude_kernels = R"(
#define START                                  \
  const int x = group_x() * 128 + item_id();   \
  const uint a = ROW(in, 0)[x], b = ROW(in, 1)[x], c = ROW(in, 2)[x]

KERNEL(128) packed(IMAGE(const uint, in), IMAGE(uint, out)) {
  START;
  ROW(out, 0)[x] = byte_distances(a, b);
  ROW(out, 1)[x] = add_byte_distances(c, a, b);
  ROW(out, 2)[x] = word_at_byte(a, b, x & 3);
  ROW(out, 3)[x] = pair_bytes(a, b, x & 3);
  ROW(out, 4)[x] = pair_small_bytes(a & 0x7f7f7f7fu, b & 0x7f7f7f7fu, x & 3);
  ROW(out, 5)[x] = min3_halves(a, b, c);
  ROW(out, 6)[x] = small_byte_distances(a & 0x7f7f7f7fu, b & 0x7f7f7f7fu);
  ROW(out, 7)[x] = add_small_byte_distances(c, a & 0x7f7f7f7fu, b & 0x7f7f7f7fu);
}

LANE_KERNEL(128) lanes(IMAGE(const uint, in), IMAGE(uint, out)) {
  LANE_SCRATCH(scratch, 128);
  START;
  ROW(out, 0)[x] = lane_shuffle(scratch, a, b % LANE_COUNT);
  ROW(out, 1)[x] = lane_ballot(scratch, c & 1);
  ROW(out, 2)[x] = lane_min(scratch, a);
  ROW(out, 3)[x] = lane_sum(scratch, a);
}

KERNEL(128) floats(IMAGE(const float, in), IMAGE(float, out)) {
  const int x = group_x() * 128 + item_id();
  ROW(out, 0)[x] = ROW(in, 0)[x] * ROW(in, 1)[x] + ROW(in, 2)[x];
}

KERNEL(128) quotients(IMAGE(const float, in), IMAGE(float, out)) {
  const int x = group_x() * 128 + item_id();
  ROW(out, 0)[x] = divide_exactly(ROW(in, 0)[x], ROW(in, 1)[x]);
  ROW(out, 1)[x] = divide_in_software(ROW(in, 0)[x], ROW(in, 1)[x]);
})";

using Table = HostImage<std::uint32_t>;

template <class Value>
HostImage<Value> run(Queue& queue, const char* kernel, const HostImage<Value>& in, int rows) {
  const Image<Value> input(queue.device(), in.size());
  const Image<Value> output(queue.device(), {items, rows});
  queue.upload(in, input);
  queue.launch(Program(queue.device(), "test", prelude_kernels).kernel(kernel), {items / 128, 1},
               input, output);
  return queue.download(output);
}

std::uint32_t byte_of(std::uint32_t word, int index) {
  return word >> (8 * index) & 0xff;
}

std::uint32_t distance(std::uint32_t a, std::uint32_t b) {
  return std::max(a, b) - std::min(a, b);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(runtime_prelude)

BOOST_AUTO_TEST_CASE(packed_arithmetic) {
  const Table in = noise<std::uint32_t>({items, 3}, 1);
  Table expected({items, 8});
  for (int x = 0; x < items; ++x) {
    const std::uint32_t a = in(x, 0);
    const std::uint32_t b = in(x, 1);
    const std::uint32_t c = in(x, 2);
    expected(x, 1) = expected(x, 7) = c;
    for (int i = 0; i < 4; ++i) {
      const std::uint32_t whole = distance(byte_of(a, i), byte_of(b, i));
      const std::uint32_t small = distance(byte_of(a, i) % 128, byte_of(b, i) % 128);
      expected(x, 0) |= whole << (8 * i);
      expected(x, 1) += whole;
      expected(x, 6) |= small << (8 * i);
      expected(x, 7) += small;
    }
    expected(x, 2) = static_cast<std::uint32_t>((std::uint64_t{b} << 32 | a) >> (8 * (x % 4)));
    expected(x, 3) = byte_of(a, x % 4) | byte_of(b, x % 4) << 16;
    expected(x, 4) = expected(x, 3) & 0x7f007f;
    expected(x, 5) =
        std::min({a & 0xffff, b & 0xffff, c & 0xffff}) | (std::min({a, b, c}) & 0xffff0000);
  }
  on_every_device(
      [&](Queue& queue) { BOOST_TEST(same_pixels(run(queue, "packed", in, 8), expected)); });
}

BOOST_AUTO_TEST_CASE(shuffle_ballot_and_reductions) {
  const Table in = noise<std::uint32_t>({items, 3}, 2);
  on_every_device([&](Queue& queue) {
    const int lanes = queue.device().info().lane_count;
    Table expected({items, 4});
    for (int x = 0; x < items; ++x) {
      const int team = x / lanes * lanes;
      expected(x, 0) = in(team + static_cast<int>(in(x, 1) % lanes), 0);
      expected(x, 2) = *std::min_element(&in(team, 0), &in(team, 0) + lanes);
      for (int lane = 0; lane < lanes; ++lane) {
        expected(x, 1) |= (in(team + lane, 2) & 1) << lane;
        expected(x, 3) += in(team + lane, 0);
      }
    }
    BOOST_TEST(same_pixels(run(queue, "lanes", in, 4), expected));
  });
}

BOOST_AUTO_TEST_CASE(multiply_and_add_are_not_fused) {
  Random random(3);
  HostImage<float> in({items, 3});
  std::generate_n(in.data(), in.size().area(),
                  [&] { return static_cast<float>(random.between(-99999, 99999)) / 997; });
  HostImage<float> expected({items, 1});
  int would_differ = 0;
  for (int x = 0; x < items; ++x) {
    expected(x, 0) = in(x, 0) * in(x, 1) + in(x, 2);
    would_differ += static_cast<int>(expected(x, 0) != std::fma(in(x, 0), in(x, 1), in(x, 2)));
  }
  BOOST_TEST_REQUIRE(would_differ > 10);
  on_every_device(
      [&](Queue& queue) { BOOST_TEST(same_pixels(run(queue, "floats", in, 1), expected)); });
}

BOOST_AUTO_TEST_CASE(division_is_exact_in_hardware_and_software) {
  Random random(4);
  for (int round = 0; round < 40; ++round) {
    HostImage<float> in({items, 2});
    std::generate_n(in.data(), in.size().area(), [&] {
      return std::ldexp(static_cast<float>(random.between(1, round == 0 ? 4 : 1 << 24)),
                        random.between(-40, 10));
    });
    in(0, 0) = 0;
    HostImage<float> expected({items, 2});
    for (int x = 0; x < items; ++x) expected(x, 0) = expected(x, 1) = in(x, 0) / in(x, 1);
    on_every_device(
        [&](Queue& queue) { BOOST_TEST(same_pixels(run(queue, "quotients", in, 2), expected)); });
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
