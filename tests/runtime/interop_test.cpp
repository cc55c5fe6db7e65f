#include <bifovea/cuda_interop.hpp>
#include <bifovea/opencl_interop.hpp>
#include <bifovea/reference/stereo.hpp>

#include "runtime/device_state.hpp"
#include "runtime/opencl/objects.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/stereo_pairs.hpp"

namespace bifovea::test {
namespace {

constexpr Size wrapped_size{45, 23};
constexpr std::size_t pitch = 47;
constexpr std::size_t offset = 3;
constexpr std::size_t buffer_bytes = offset + 2 * pitch * wrapped_size.height;

/// Matches a pair that lies, one image under the other, in the caller's memory.
void check_matching_in(Queue& queue, const Image<std::uint8_t>& both) {
  const StereoPair pair = patchwork(wrapped_size, 0, 11, 1);
  const auto left = both.view({0, 0, wrapped_size.width, wrapped_size.height});
  const auto right = both.view({0, wrapped_size.height, wrapped_size.width, wrapped_size.height});
  queue.upload(pair.left, left);
  queue.upload(pair.right, right);
  TileMatcher matcher(queue.device(), wrapped_size);
  const Image<std::uint16_t> disparity(queue.device(), matcher.output_size());
  matcher.run(queue, left, right, disparity);
  BOOST_TEST(same_pixels(queue.download(disparity),
                         reference::tile_match(pair.left, pair.right, {11, 11}, 11)));
}

void check_opencl(const Device& listed) {
  const cl::Device handle = dynamic_cast<opencl::Context&>(*listed.state().backend).device();
  const cl::Context context(handle);
  const cl::CommandQueue commands(context, handle);
  const cl::Buffer buffer(context, CL_MEM_READ_WRITE, buffer_bytes);

  const Device device = opencl::wrap_device(context(), handle());
  BOOST_TEST(device.info().id == listed.info().id);
  Queue queue = opencl::wrap_queue(device, commands());
  const Size both{wrapped_size.width, 2 * wrapped_size.height};
  check_matching_in(queue, opencl::wrap_image<std::uint8_t>(device, buffer(), both, pitch, offset));

  std::uint8_t seen = 0;
  commands.enqueueReadBuffer(buffer, CL_TRUE, offset + pitch + 2, 1, &seen);
  BOOST_TEST(seen == patchwork(wrapped_size, 0, 11, 1).left(2, 1));
  BOOST_TEST(fails_with<ParameterError>(
      [&] { opencl::wrap_image<std::uint8_t>(device, buffer(), both, pitch + 1); }, {"has only"}));
  BOOST_TEST(fails_with<ParameterError>([&] { opencl::wrap_queue(listed, commands()); },
                                        {"another context"}));
  BOOST_TEST(
      fails_with<ParameterError>([&] { cuda::wrap_stream(device, nullptr); }, {"not a CUDA"}));
}

void check_cuda(Queue& owner) {
  const Device& device = owner.device();
  const Image<std::uint8_t> memory(device, {static_cast<int>(buffer_bytes), 1});
  const Size both{wrapped_size.width, 2 * wrapped_size.height};
  for (CUstream_st* stream : {cuda::stream_of(owner), static_cast<CUstream_st*>(nullptr)}) {
    Queue queue = cuda::wrap_stream(device, stream);
    BOOST_TEST((cuda::stream_of(queue) == stream));
    check_matching_in(queue,
                      cuda::wrap_image(device, cuda::address_of(memory) + offset, both, pitch));
  }
  BOOST_TEST(owner.download(memory)(offset + pitch + 2, 0) ==
             patchwork(wrapped_size, 0, 11, 1).left(2, 1));
  HostImage<std::uint8_t> on_host(wrapped_size);
  BOOST_TEST(fails_with<ParameterError>(
      [&] { cuda::wrap_image(device, on_host.data(), wrapped_size, wrapped_size.width); },
      {"not to memory of"}));
  BOOST_TEST(
      fails_with<ParameterError>([&] { opencl::wrap_queue(device, nullptr); }, {"not an OpenCL"}));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(runtime_interop)

BOOST_AUTO_TEST_CASE(work_runs_on_the_callers_queue_and_memory) {
  on_every_device([](Queue& queue) {
    if (queue.device().info().backend == "cuda") {
      check_cuda(queue);
    } else {
      check_opencl(queue.device());
    }
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
