// With BIFOVEA_AS_IGPU set, as in CI, a loan or a transfer that would abort Intel's driver throws.
#include <bifovea/internal/activity.hpp>

#include <bifovea/internal/host_loan.hpp>
#include <bifovea/motion.hpp>
#include <bifovea/platform/environment.hpp>
#include <bifovea/platform/machine.hpp>
#include <bifovea/stereo_pipeline.hpp>

#include "runtime/device_state.hpp"
#include "tests/support/cascades.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"

namespace bifovea::test {
namespace {

using Grey = HostImage<std::uint8_t>;
using View = HostView<const std::uint8_t>;

constexpr Size loan_size{256, 67};

struct Canvas {
  const Grey all = patchy_photo({2 * loan_size.width, 3 * loan_size.height}, 1);

  [[nodiscard]] View at(int x, int y) const {
    return all.view().view({x, y, loan_size.width, loan_size.height});
  }
  /// One packed image after another, as in an array of shape (N, H, W).
  [[nodiscard]] View packed(int number) const {
    return {all.pixels().data() + number * loan_size.area(), loan_size};
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(runtime_loans, Canvas)

BOOST_AUTO_TEST_CASE(the_stand_in_is_as_strict_as_intels_driver) {
  if (!system::environment("BIFOVEA_AS_IGPU")) return;
  on_every_device([](Queue& queue) {
    if (queue.device().info().backend != "opencl") return;
    const std::size_t page = system::page_bytes();
    backend::Device& driver = *queue.device().state().backend;
    const auto pages = driver.allocate_pinned(4 * page);
    const Buffer<std::byte> target(queue.device(), 4 * page);
    auto first = driver.borrow_pages(pages.get(), 2 * page);
    const auto borrow_next = [&] { return driver.borrow_pages(pages.get() + page, 2 * page); };
    BOOST_TEST(fails_with<DeviceError>(borrow_next, {"overlap"}));
    BOOST_TEST(fails_with<DeviceError>(
        [&] {
          queue.upload({pages.get(), 4 * page}, target);
        },
        {"overlap"}));
    first.reset();
    BOOST_TEST((borrow_next() != nullptr));
  });
}

BOOST_AUTO_TEST_CASE(a_pair_that_shares_pages_is_one_loan) {
  on_every_device([&](Queue& queue) {
    BlockMatcher matcher(queue.device(), loan_size);
    StereoPipeline pipeline(queue.device(), {loan_size, 1}, {loan_size, 1});
    const Image<std::int16_t> disparity(queue.device(), loan_size);
    for (const auto& [left, right] : {std::pair{packed(0), packed(1)},
                                      {packed(3), packed(2)},
                                      {at(0, 0), at(loan_size.width, 0)},
                                      {at(0, 5), at(3, 0)},
                                      {at(1, 1), at(1, 1)}}) {
      const auto expected = matcher.run(queue, Grey(left), Grey(right));
      BOOST_TEST(same_pixels(matcher.run(queue, left, right), expected));
      const detail::ActivityWatch watch(queue.device());
      pipeline.run(queue, HostFrame(left), HostFrame(right), disparity);
      if (queue.device().info().unified_memory)
        BOOST_TEST(watch.activity().uploads.bytes + watch.activity().maps.bytes == 0U);
      BOOST_TEST(same_pixels(queue.download(disparity), expected));
    }
  });
}

BOOST_AUTO_TEST_CASE(pages_that_another_call_has_are_copied) {
  on_every_device([&](Queue& queue) {
    const auto held = detail::lend_in_place(queue.device(), at(0, 0));
    BOOST_TEST(!detail::lend_in_place(queue.device(), at(0, 30)).has_value());
    BOOST_TEST(
        !detail::lend_in_place(Device::open(queue.device().info().id), at(0, 30)).has_value());
    const Image<std::uint8_t> image(queue.device(), loan_size);
    queue.upload(at(0, 30), image);
    BOOST_TEST(same_pixels(queue.download(image), Grey(at(0, 30))));
  });
}

BOOST_AUTO_TEST_CASE(pending_frames_may_share_pages) {
  on_every_device([&](Queue& queue) {
    const MotionParameters parameters{Mog2Parameters{}};
    MotionStream stream(queue.device(), {loan_size, 1}, parameters, {false, true});
    BackgroundModel model(queue.device(), {loan_size, 1}, Mog2Parameters{});
    for (const int first : {0, 3}) {
      for (int i = 0; i < MotionStream::depth; ++i) stream.submit(HostFrame(packed(first + i)));
      for (int i = 0; i < MotionStream::depth; ++i)
        BOOST_TEST(same_pixels(*stream.collect().raw_mask,
                               model.run(queue, HostFrame(packed(first + i)))));
    }
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
