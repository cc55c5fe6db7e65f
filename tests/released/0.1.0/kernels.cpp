// A user's own kernels, written with every name that the prelude documents.
#include <bifovea/program.hpp>
#include <bifovea/runtime.hpp>

#include "expect.hpp"
#include "scenes.hpp"

namespace released {
namespace {

constexpr const char* image_source = R"(
KERNEL(128) invert(IMAGE(uchar, image), Size size) {
  const int x = group_x() * 128 + item_id();
  if (x < size.width) ROW(image, group_y())[x] ^= 255;
}

typedef struct {
  int whole;
  float part;
} Shift;

// A colour image comes as its channels.
KERNEL(32) weigh(IMAGE(const uchar, photo), IMAGE(float, sums), Rect area, uint channel, float gain,
                 Shift shift, int extra) {
  const int x = group_x() * 32 + item_id(), y = group_y();
  const float sample = ROW(photo, y)[3 * x + channel];
  ROW(sums, y)[x] = rect_contains(area, x, y) ? sample * gain + shift.whole + shift.part + extra
                                              : (float)groups_across();
})";

constexpr const char* including_source = R"(
#include "imaging/grey.h"
KERNEL(1) grey_of_red(GLOBAL uint* out) { *out = weigh_colour(255, 0, 0); })";

constexpr const char* group_source = R"(
INLINE uint twice(uint value) { return 2 * value; }

KERNEL(ITEMS) cooperate(GLOBAL uint* out, int count) {
  GROUP_VOTES(votes);
  LOCAL_ARRAY uint totals[1];
  LOCAL uint* total = totals;
  const uint item = item_id();
  if (group_x() >= count) return;
  if (item == 0) *total = 0;
  local_barrier();
  atomic_add(total, item);
  atomic_add(&out[0], twice(item));
  atomic_min(&out[1], item + 5);
  atomic_max(&out[2], item);
  atomic_or(&out[3], 1u << (item % 4));
  atomic_cmpxchg(&out[4], 0u, 77u);
  global_barrier();
  const bool one = group_any(&votes, item == 9);
  local_barrier();
  const bool none = group_any(&votes, false);
  if (item == 0) {
    out[5] = read_contended_local(total);
    out[6] = read_contended(&out[2]);
    out[7] = 10 * one + none;
  }
  closing_barrier();
}

KERNEL(1) compute(GLOBAL uint* out, GLOBAL float* quotient, uint a, uint b) {
  uint sum = 0;
  UNROLLED
  for (int i = 0; i < 2; ++i) sum += 1;
  ROLLED
  for (int i = 0; i < hidden_count(2); ++i) sum += afresh(10, i);
  SPARING_LOOP
  for (int i = 0; i < 2; ++i) sum += 100;
  SPARINGLY_UNROLLED
  for (int i = 0; i < 2; ++i) sum += 1000;
  out[0] = sum;
  out[1] = clamp((int)a, 3, 9);
  out[2] = popcount(a);
  out[3] = clz(a);
  out[4] = byte_distances(a, b);
  out[5] = small_byte_distances(a, b);
  out[6] = add_byte_distances(100, a, b);
  out[7] = add_small_byte_distances(200, a, b);
  out[8] = word_at_byte(a, b, 1);
  out[9] = pair_bytes(a, b, 1);
  out[10] = pair_small_bytes(a, b, 2);
  out[11] = min3_halves(a, b, 0x7fff7fffu);
  out[12] = add_min_halves(a, b, 0x00017fffu);
  out[13] = join_halves(a & 255, b & 255);
  out[14] = least_half_twice(a);
  out[15] = MANY_REGISTERS | SUB_GROUP_TEAMS | 1;
  *quotient = divide_exactly((float)(a & 255), 3.0f);
}

LANE_KERNEL(32) exchange(GLOBAL uint* out) {
  LANE_SCRATCH(scratch, 32);
  warm_cache(out);
  const uint value = pinned(10 + lane_id());
  const uint third = lane_shuffle(scratch, value, 3);
  const uint odd = lane_ballot(scratch, lane_id() < 8 && value % 2 == 1);
  const uint least = lane_min(scratch, value);
  const uint sum = lane_sum(scratch, 2);
  if (team_id() == 0 && lane_id() == 1) {
    out[0] = third;
    out[1] = odd;
    out[2] = least;
    out[3] = sum;
    out[4] = LANE_COUNT;
  }
})";

using Words = std::vector<std::uint32_t>;

Buffer<std::uint32_t> buffer_of(Queue& queue, const Words& words) {
  Buffer<std::uint32_t> buffer(queue.device(), words.size());
  queue.upload(words, buffer);
  return buffer;
}

void launches_and_recordings(Queue& queue) {
  const Kernel invert = Program(queue.device(), "images.cl", image_source).kernel("invert");
  const std::string& name = invert.name();
  expect(name == "invert" && invert.group_size() == 128);
  const Image<std::uint8_t> image = uploaded(queue, grey_noise());
  const Image<std::uint8_t> part = image.view({3, 2, 10, 5});
  const auto inverted_part = drawn<std::uint8_t>(scene_size, [](int x, int y) {
    return noise(x, y, 0) ^ (within({3, 2, 10, 5}, x, y) ? 255 : 0);
  });
  queue.launch(invert, Grid{1, 5}, part, part.size());
  expect(queue.download(image) == inverted_part);

  const Recording recording = queue.record([&] {
    expect(queue.is_recording());
    queue.launch(Kernel(invert), {.x = 1, .y = 5}, part, part.size());
  });
  const std::size_t launches = recording.launch_count();
  expect(launches == 1 && !queue.is_recording() && queue.download(image) == inverted_part);
  queue.replay(recording);
  expect(queue.download(image) == grey_noise());
  queue.replay(Recording(recording));
  expect(queue.download(image) == inverted_part);
  expect_throw<Error>([&] { queue.launch(invert, Grid{-1, 1}, image, image.size()); });
}

void arguments(Queue& queue) {
  struct Shift {
    int whole;
    float part;
  };
  const Program program(queue.device(), "images.cl", image_source);
  const Image<float> sums(queue.device(), scene_size);
  const auto [across, down] = Grid{3, 64};
  // An int stands for the uint, and an unsigned for the int.
  queue.launch(program.kernel("weigh"), {across, down}, uploaded(queue, colour_noise()), sums,
               Rect{40, 8, 4, 4}, 2, 0.5F, Shift{100, 0.25F}, 1000U);
  const HostImage<float> found = queue.download(sums);
  expect(found(41, 9) == 0.5F * noise(41, 9, 2) + 1100.25F && found(0, 0) == 3);
}

void the_prelude(Queue& queue) {
  const Defines defines{{"ITEMS", 64}};
  const Program program(queue.device(), "groups.cl", group_source, defines);
  const auto together = buffer_of(queue, {0, 999, 0, 0, 0, 0, 0, 0});
  queue.launch(program.kernel("cooperate"), Grid{2}, together, 1);
  expect(queue.download(together) == Words{4032, 5, 63, 15, 77, 2016, 63, 10});

  const auto computed = buffer_of(queue, Words(16));
  const Buffer<float> quotient(queue.device(), 1);
  queue.launch(program.kernel("compute"), {}, computed, quotient, 0x01200340U, 0x10023004U);
  expect(queue.download(computed) == Words{2222, 9, 5, 7, 0x0f1e2d3c, 0x0f1e2d3c, 250, 350,
                                           0x04012003, 0x00300003, 0x00020020, 0x01200340,
                                           0x00013344, 0x00040040, 0x01200120, 1});
  expect(queue.download(quotient)[0] == 64.0F / 3);

  const auto exchanged = buffer_of(queue, Words(5));
  queue.launch(program.kernel("exchange"), Grid{1, 1}, exchanged);
  const auto lanes = static_cast<std::uint32_t>(queue.device().info().lane_count);
  expect(queue.download(exchanged) == Words{13, 0xaa, 10, 2 * lanes, lanes});
}

void the_library_files(Queue& queue) {
  const Device& device = queue.device();
  const Program grey = Program::built_in(device, "imaging/grey.cl", {{"GROUP_SIZE", 128}});
  expect_throw<Error>([&] { (void)grey.kernel("no_such_kernel"); });
  expect_throw<Error>([&] { Program::built_in(device, "no/such/file.cl"); });

  const Program including(device, "including.cl", including_source);
  const auto out = buffer_of(queue, {0});
  queue.launch(including.kernel("grey_of_red"), Grid{}, out);
  expect(queue.download(out)[0] == 76);
}

}  // namespace
}  // namespace released

int main(int argc, char** argv) {
  using namespace released;
  return run(argc, argv, {launches_and_recordings, arguments, the_prelude, the_library_files});
}
