#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"

namespace bifovea::test {
namespace {

constexpr const char* argument_kernels = R"(
#if DEEP && !defined(NEVER)
typedef ushort Sample;
#else
typedef uchar Sample;
#endif
#define Gain float
typedef struct { float x, y; } Point;
#define FILLER(name, type) KERNEL(32) fill_##name(GLOBAL type* values, type value) { \
  values[item_id()] = value; }
FILLER(floats, float)
FILLER(words, unsigned int)

KERNEL(32) brighten(IMAGE(Sample, image), /* int, */ Gain gain, uint bias) {
  ROW(image, 0)[item_id()] = (Sample)(ROW(image, 0)[item_id()] * gain + bias);
}
KERNEL(32) measure(GLOBAL float* sums, Size size, Point point) {
  sums[item_id()] = size.width + point.y;
}
KERNEL(32) count(IMAGE(uint, counts)) { ROW(counts, 0)[item_id()] += 1; }
KERNEL(32) copy_words(GLOBAL const uint* from, GLOBAL uint* to) { to[item_id()] = from[item_id()]; }

// Only the driver's compiler knows which this is.
#if defined(__OPENCL_VERSION__) || defined(__CUDACC__)
typedef float Either;
#else
typedef int Either;
#endif
KERNEL(32) fill_either(GLOBAL Either* values, Either value) { values[item_id()] = value; }
)";

constexpr Size row{32, 1};

struct Launcher {
  explicit Launcher(Queue& on, int deep = 0)
      : queue(on), program(on.device(), "arguments.cl", argument_kernels, {{"DEEP", deep}}) {}

  template <class... Arguments>
  void run(const char* kernel, const Arguments&... arguments) {
    queue.launch(program.kernel(kernel), {}, arguments...);
  }

  template <class... Arguments>
  auto refuses(const std::string& parameter, const char* kernel, const Arguments&... arguments) {
    return fails_with<ParameterError>([&] { run(kernel, arguments...); }, {kernel, parameter});
  }

  template <class Pixel>
  Image<Pixel> image(Pixel value = {}) {
    const Image<Pixel> made(queue.device(), row);
    queue.upload(HostImage<Pixel>(row, value), made);
    return made;
  }

  Queue& queue;
  Program program;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(runtime_arguments)

BOOST_AUTO_TEST_CASE(a_number_of_the_wrong_kind_names_its_parameter) {
  on_every_device([](Queue& queue) {
    Launcher kernels(queue);
    const auto grey = kernels.image<std::uint8_t>();
    const Buffer<float> floats(queue.device(), 32);
    BOOST_TEST(kernels.refuses("float gain", "brighten", grey, 2, 1));
    BOOST_TEST(kernels.refuses("uint bias", "brighten", grey, 2.0F, 1.0F));
    BOOST_TEST(kernels.refuses("uint bias", "brighten", grey, 2.0F, std::int64_t{1}));
    BOOST_TEST(kernels.refuses("float value", "fill_floats", floats, 7));
    BOOST_TEST(kernels.refuses("Point point", "measure", floats, row, row));
    BOOST_TEST(kernels.refuses("Size size", "measure", floats, std::array{1.F, 2.F},
                               std::array{1.F, 2.F}));
  });
}

BOOST_AUTO_TEST_CASE(memory_of_the_wrong_type_names_its_parameter) {
  on_every_device([](Queue& queue) {
    Launcher kernels(queue);
    const Buffer<std::int32_t> integers(queue.device(), 32);
    BOOST_TEST(
        kernels.refuses("IMAGE(Sample, image)", "brighten", kernels.image<std::int32_t>(), 2.F, 1));
    BOOST_TEST(kernels.refuses("16-bit", "brighten", kernels.image<std::uint16_t>(), 2.F, 1));
    BOOST_TEST(
        Launcher(queue, 1).refuses("8-bit", "brighten", kernels.image<std::uint8_t>(), 2.F, 1));
    BOOST_TEST(kernels.refuses("IMAGE(uint, counts)", "count", kernels.image<float>()));
    BOOST_TEST(kernels.refuses("float* values", "fill_floats", integers, 1.F));
    BOOST_TEST(kernels.refuses("float* values", "fill_floats", 1.F, 1.F));
    BOOST_TEST(kernels.refuses("unsigned int value", "fill_words", integers, integers));
  });
}

BOOST_AUTO_TEST_CASE(what_gives_a_right_result_is_accepted) {
  on_every_device([](Queue& queue) {
    Launcher kernels(queue);
    const auto colour = kernels.image(Rgb{1, 2, 3});
    kernels.run("brighten", colour, 2.F, 5);
    BOOST_TEST((queue.download(colour)(0, 0) == Rgb{7, 9, 11}));
    kernels.run("brighten", colour, 0, 0.F);
    BOOST_TEST((queue.download(colour)(0, 0) == Rgb{}));
    const auto deep = kernels.image<std::uint16_t>(300);
    Launcher(queue, 1).run("brighten", deep, 2.F, 1U);
    BOOST_TEST(queue.download(deep)(31, 0) == 601);
    const auto counts = kernels.image<std::int32_t>(-3);
    kernels.run("count", counts);
    BOOST_TEST(queue.download(counts)(0, 0) == -2);

    const Buffer<std::uint8_t> bytes(queue.device(), 128);
    kernels.run("fill_words", bytes, 0x01010101);
    BOOST_TEST(queue.download(bytes)[127] == 1);
    const Buffer<float> from(queue.device(), 32);
    const Buffer<float> to(queue.device(), 32);
    kernels.run("fill_either", from, 1.5F);
    kernels.run("copy_words", from, to);
    BOOST_TEST(queue.download(to)[31] == 1.5F);
    kernels.run("measure", to, row, std::array{1.F, 0.5F});
    BOOST_TEST(queue.download(to)[0] == 32.5F);
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
