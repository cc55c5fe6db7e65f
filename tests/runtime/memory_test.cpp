#include <numeric>

#include "tests/support/devices.hpp"
#include "tests/support/guarded_image.hpp"

namespace bifovea::test {

BOOST_AUTO_TEST_SUITE(runtime_memory)

BOOST_AUTO_TEST_CASE(a_buffer_goes_up_across_and_down) {
  on_every_device([](Queue& queue) {
    std::vector<int> values(1001);
    std::iota(values.begin(), values.end(), -5);
    const Buffer<int> first(queue.device(), values.size());
    const Buffer<int> second(queue.device(), values.size());
    queue.upload(values, first);
    queue.copy(first, second);
    BOOST_TEST(queue.download(second) == values);
  });
}

BOOST_AUTO_TEST_CASE(transfers_and_copies_keep_to_their_views) {
  on_every_device([](Queue& queue) {
    for (const Size size : {Size{1, 1}, {1, 9}, {64, 3}, {131, 67}}) {
      const auto padded = noise<std::int16_t>({size.width + 5, size.height + 1}, 1);
      const auto part = padded.view().view({2, 1, size.width, size.height});
      const GuardedImage<std::int16_t> first(queue, size);
      const Image<std::int16_t> second(queue.device(), size);
      const GuardedImage<std::int16_t> third(queue, size);
      queue.upload(part, first.image());
      queue.copy(first.image(), second);
      queue.copy(second, third.image());
      BOOST_TEST(same_pixels(third.read(queue), HostImage<std::int16_t>(part)));
      BOOST_TEST(same_pixels(queue.download(first.image()), HostImage<std::int16_t>(part)));
    }
  });
}

BOOST_AUTO_TEST_CASE(a_view_may_end_where_its_image_does) {
  on_every_device([](Queue& queue) {
    const auto pixels = noise({128, 8}, 2);
    const Image<std::uint8_t> image(queue.device(), pixels.size());
    const Image<std::uint8_t> corner = image.view({100, 4, 28, 4});
    const HostImage<std::uint8_t> expected(pixels.view().view({1, 0, 28, 4}));
    queue.upload(pixels, image);
    queue.copy(image.view({1, 0, 28, 4}), corner);
    BOOST_TEST(same_pixels(queue.download(corner), expected));
    queue.upload(noise({28, 4}, 3), corner);
    BOOST_TEST(same_pixels(queue.download(corner), noise({28, 4}, 3)));
  });
}

BOOST_AUTO_TEST_CASE(a_pinned_image_outlives_its_transfer) {
  on_every_device([](Queue& queue) {
    const auto pixels = noise({1001, 503}, 4);
    const Image<std::uint8_t> image(queue.device(), pixels.size());
    const PinnedImage<std::uint8_t> back(queue.device(), pixels.size());
    {
      const PinnedImage<std::uint8_t> pinned(queue.device(), pixels.size());
      for (int y = 0; y < 503; ++y) std::copy_n(&pixels(0, y), 1001, pinned.view().row(y));
      queue.start_upload(pinned, image);
    }
    queue.start_download(image, back).wait();
    BOOST_TEST(same_pixels(HostImage<std::uint8_t>(back.view()), pixels));
  });
}

BOOST_AUTO_TEST_CASE(a_shared_image_carries_each_frame_both_ways) {
  on_every_device([](Queue& queue) {
    const Size size{77, 31};
    SharedImage<std::uint8_t> in(queue.device(), size);
    SharedImage<std::uint8_t> out(queue.device(), size);
    BOOST_CHECK_THROW(in.write(queue, [](auto) { throw std::range_error("camera"); }),
                      std::range_error);
    for (unsigned frame = 0; frame < 3; ++frame) {
      in.upload(queue, noise(size, frame));
      queue.copy(in.image(), out.image());
      in.upload(queue, noise(size, 99));
      BOOST_TEST(same_pixels(out.download(queue), noise(size, frame)));
    }
  });
}

BOOST_AUTO_TEST_CASE(misuse_is_refused_by_name) {
  on_every_device([](Queue& queue) {
    const Device& device = queue.device();
    const Image<std::uint8_t> image(device, {10, 10});
    const Image<std::uint8_t> foreign(Device::open(device.info().id), {10, 10});
    const auto refused = [](const std::function<void()>& action, const std::string& part) {
      return fails_with<ParameterError>(action, {part});
    };
    BOOST_TEST(refused([&] { Image<float>(device, {0, 5}); }, "0x5"));
    BOOST_TEST(refused([&] { Image<float>(device, {32769, 1}); }, "32768"));
    BOOST_TEST(refused([&] { Image<float>(device, {32768, 8193}); }, "268435456"));
    BOOST_TEST(refused([&] { Buffer<float>(device, 0); }, "0 elements"));
    BOOST_TEST(refused([&] { std::ignore = image.view({5, 0, 6, 1}); }, "6x1 at 5,0"));
    BOOST_TEST(refused([&] { queue.upload(noise({10, 9}, 0), image); }, "10x9"));
    BOOST_TEST(refused([&] { queue.upload(std::vector<int>(3), Buffer<int>(device, 4)); }, "16"));
    BOOST_TEST(refused([&] { queue.copy(foreign, image); }, "another Device"));
    BOOST_TEST(refused(
        [&] {
          queue.copy(image.view({1, 0, 5, 5}), image.view({0, 4, 5, 5}));
        },
        "overlap"));
  });
}

BOOST_AUTO_TEST_CASE(a_buffer_too_large_is_refused_with_both_figures) {
  on_every_device([](Queue& queue) {
    const std::size_t most = queue.device().info().max_allocation_bytes;
    BOOST_TEST(fails_with<DeviceError>([&] { Buffer<char>(queue.device(), most + 1); },
                                       {std::to_string(most + 1), std::to_string(most)}));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
