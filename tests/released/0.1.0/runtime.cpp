// Devices, memory and queues, and the caller's own OpenCL and CUDA objects.
#include <bifovea/cuda_interop.hpp>
#include <bifovea/device.hpp>
#include <bifovea/error.hpp>
#include <bifovea/geometry.hpp>
#include <bifovea/host_image.hpp>
#include <bifovea/memory.hpp>
#include <bifovea/opencl_interop.hpp>
#include <bifovea/pixels.hpp>
#include <bifovea/queue.hpp>
#include <bifovea/shared_image.hpp>

#include "expect.hpp"
#include "scenes.hpp"

namespace released {
namespace {

static_assert(max_image_side >= 32768 && max_image_pixels >= std::size_t{1} << 28);
static_assert(std::is_base_of_v<std::runtime_error, Error>);
static_assert(sizeof(Rgb) == 3 && sizeof(Rgb16) == 6 && std::is_same_v<Rgb, Colour<std::uint8_t>>);

void errors(Queue& /*queue*/) {
  expect_throw<Error>([] { throw ParameterError("a"); });
  expect_throw<Error>([] { throw FileError(std::string("b")); });
  expect_throw<Error>([] { throw DeviceError("c"); });
  expect_throw<Error>([] { throw Cancelled("d"); });
  expect(std::string(Error("e").what()) == "e");
}

void geometry(Queue& /*queue*/) {
  constexpr Size size{.width = 3, .height = 2};
  const auto [columns, rows] = size;
  const std::size_t area = size.area();
  expect(columns == 3 && rows == 2 && area == 6 && size == Size{3, 2} && size != Size{});

  constexpr Rect rect{.x = 1, .y = 2, .width = 3, .height = 4};
  const auto [x, y, width, height] = rect;
  expect(Rect{x, y, width, height} == rect && rect.right() == 4 && rect.bottom() == 6);
  expect(rect.size() == Size{3, 4} && !rect.empty() && Rect{}.empty());
  std::ostringstream text;
  text << size << ' ' << rect;
  expect(text.str() == "3x2 3x4 at 1,2");

  const auto [red, green, blue] = Rgb{.red = 1, .green = 2, .blue = 3};
  expect(Rgb{red, green, blue} == Rgb{1, 2, 3} && Rgb16{} == Rgb16{0, 0, 0});
}

void host_images(Queue& /*queue*/) {
  std::array<std::int16_t, 8> memory{1, 2, 3, 0, 4, 5, 6, 0};
  const HostView<std::int16_t> padded(memory.data(), {3, 2}, 8);
  const HostView<const std::int16_t> read_only = padded;
  const std::size_t pitch = padded.pitch(), row_bytes = padded.row_bytes();
  expect(padded.size() == Size{3, 2} && pitch == 8 && row_bytes == 6);
  padded(2, 0) = 9;
  expect(memory[2] == 9 && read_only.row(1) == &memory[4] && padded.view({1, 1, 2, 1})(1, 0) == 6);
  expect(HostView<std::int16_t>{memory.data(), {4, 2}}.pitch() == 8);

  HostImage<std::int16_t> image(read_only);
  const HostImage<std::int16_t> copy = image;
  const std::vector<std::int16_t>& pixels = copy.pixels();
  expect(pixels == std::vector<std::int16_t>{1, 2, 9, 4, 5, 6} && copy == image);
  const HostView<std::int16_t> writable = image;
  const HostView<const std::int16_t> of_copy = copy;
  writable(0, 0) = 7;
  image(1, 0) = 8;
  image.view()(2, 0) = 0;
  expect(image.data()[0] == 7 && image.data()[1] == 8 && image(2, 0) == 0 && copy != image);
  expect(copy(0, 0) == 1 && copy.view()(1, 0) == 2 && of_copy.size() == copy.size());
  expect(Grey({2, 2})(1, 1) == 0 && moved(Grey({2, 2}, 5))(1, 1) == 5);
  expect_throw<ParameterError>([&] { (void)padded.view({2, 0, 2, 1}); });
}

void device_descriptions(Queue& queue) {
  const DeviceInfo& info = queue.device().info();
  expect(info.id.starts_with(info.backend + ':') && !info.name.empty());
  expect(!info.vendor.empty() && !info.driver.empty());
  expect(info.kind == DeviceKind::gpu || info.kind == DeviceKind::cpu ||
         info.kind == DeviceKind::other);
  expect(info.compute_units >= 1 && info.max_group_size >= 64 && info.local_memory_bytes >= 1024);
  expect(info.memory_bytes >= info.max_allocation_bytes && info.max_allocation_bytes > 0);
  expect(info.lane_support == LaneSupport::local_memory ||
         info.lane_support == LaneSupport::khronos_sub_groups ||
         info.lane_support == LaneSupport::intel_sub_groups ||
         info.lane_support == LaneSupport::nvidia_warps);
  expect(info.lane_count >= 8 && info.registers_per_item > 0);
  expect(info.backend != "cuda" || info.compute_capability > 0);
  expect(find_device().unified_memory == info.unified_memory && DeviceInfo{}.id.empty());

  const DeviceList list = list_devices();
  const auto& [devices, missing] = list;
  expect(std::ranges::count(list.devices, info.id, &DeviceInfo::id) == 1);
  for (const auto& [name, reason] : missing) {
    expect(!reason.empty() && std::ranges::count(devices, name, &DeviceInfo::backend) == 0);
  }
  for (const MissingBackend& one : list.missing) expect(one.backend != one.reason);
  expect(find_device().id == info.id && find_device(info.id).name == info.name);
  expect(find_device(info.backend).backend == info.backend && !find_device("auto").id.empty());
  expect(find_device(info.name).name == info.name);
  expect_throw<DeviceError>([] { find_device("no such device"); });
}

void opening_devices(Queue& queue) {
  const std::string id = queue.device().info().id;
  Device device = Device::open(id, {.kernels = KernelChoice::portable});
  expect(device.info().id == id && DeviceOptions{}.kernels == KernelChoice::fastest);
  expect(Device::open(id, DeviceOptions{KernelChoice::native}).info().id == id);
  device = queue.device();
  expect(device == queue.device() && Device::open(id).info().id == id);

  const std::size_t before = device.allocated_bytes();
  const Buffer<float> buffer(device, 1000);
  expect(device.allocated_bytes() >= before + 4000);
  const std::optional<std::size_t> free = device.free_bytes();
  expect(free.value_or(1) > 0);
  device.require_memory(1000, "a small job");
  expect_throw<DeviceError>([&] { device.require_memory(std::size_t{1} << 60, "a huge job"); });
  expect_throw<DeviceError>([] { Device::open("no such device"); });
}

void transfers(Queue& given) {
  const Device& device = given.device();
  Queue queue = moved(Queue(device));
  const std::vector<int> values{1, -2, 3};
  const Buffer<int> first(device, 3), second(device, 3);
  queue.upload(values, first);
  queue.copy(first, second);
  std::array<int, 3> back{};
  queue.download(second, back);
  const std::vector<int> downloaded = queue.download(Buffer<int>(second));
  expect(first.size() == 3 && back[1] == -2 && downloaded == values);

  const HostImage<Rgb> photo = colour_noise();
  const Image<Rgb> image(device, scene_size), part(device, {5, 4});
  expect(image.size() == scene_size && image.pitch() >= sizeof(Rgb) * 96);
  queue.upload(photo, image);
  queue.copy(image.view({7, 9, 5, 4}), part);
  const HostImage<Rgb> cut = queue.download(Image<Rgb>(part));
  expect(cut == HostImage<Rgb>(photo.view().view({7, 9, 5, 4})));
  HostImage<Rgb> whole(scene_size);
  queue.download(image, whole);
  expect(whole == photo);
  queue.upload(photo.view().view({0, 0, 5, 4}), part);
  queue.download(part, whole.view().view({1, 1, 5, 4}));
  expect(whole(1, 1) == photo(0, 0));
  expect_throw<ParameterError>([&] { queue.upload(photo, part); });
}

void pinned_images_and_events(Queue& queue) {
  const Device& device = queue.device();
  const PinnedImage<float> from(device, {5, 4}), to(device, {5, 4});
  for (int y = 0; y < 4; ++y) std::fill_n(from.view().row(y), 5, 0.5F * y);
  const std::shared_ptr<std::byte>& memory = from.memory();
  expect(static_cast<void*>(memory.get()) == from.view().row(0));

  Queue timed(device, Timing::on), other(device, Timing::off);
  const Image<float> image(device, {5, 4});
  const Event start = timed.mark();
  const Event sent = timed.start_upload(from, image);
  other.wait_for(sent);
  other.start_download(image, to).wait();
  expect(PinnedImage<float>(to).view()(4, 3) == 1.5F);
  const double milliseconds = timed.mark().milliseconds_since(Event(start));
  expect(milliseconds >= 0);
  timed.finish();
}

void shared_images(Queue& queue) {
  SharedImage<std::uint8_t> shared = moved(SharedImage<std::uint8_t>(queue.device(), scene_size));
  shared.write(queue, [](HostView<std::uint8_t> pixels) {
    for (int y = 0; y < 64; ++y) std::fill_n(pixels.row(y), 96, y);
  });
  const Image<std::uint8_t>& image = std::as_const(shared).image();
  expect(queue.download(image)(95, 63) == 63);
  shared.upload(queue, grey_noise());
  int seen = -1;
  shared.read(queue, [&](HostView<const std::uint8_t> pixels) { seen = pixels(3, 2); });
  expect(seen == noise(3, 2, 0) && shared.download(queue) == grey_noise());
}

void use_opencl_device(cl_device_id handle) {
  cl_context context = clCreateContext(nullptr, 1, &handle, nullptr, nullptr, nullptr);
  cl_command_queue commands = clCreateCommandQueue(context, handle, 0, nullptr);
  std::array<std::uint8_t, 16> bytes{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 16, bytes.data(), nullptr);
  {
    const Device device = opencl::wrap_device(context, handle);
    expect(opencl::wrap_device(context, handle, {KernelChoice::portable}).info().name ==
           device.info().name);
    Queue queue = opencl::wrap_queue(device, commands);
    const Image<std::uint8_t> top = opencl::wrap_image<std::uint8_t>(device, buffer, {3, 2}, 4);
    expect(queue.download(top).pixels() == std::vector<std::uint8_t>{0, 1, 2, 4, 5, 6});
    queue.upload(Grey({2, 2}, 99), opencl::wrap_image<std::uint8_t>(device, buffer, {2, 2}, 4, 9));
    clEnqueueReadBuffer(commands, buffer, CL_TRUE, 0, 16, bytes.data(), 0, nullptr, nullptr);
    expect(bytes[8] == 8 && bytes[9] == 99 && bytes[11] == 11 && bytes[14] == 99);
  }
  clReleaseMemObject(buffer);
  clReleaseCommandQueue(commands);
  clReleaseContext(context);
}

void opencl_objects(Queue& queue) {
  std::array<cl_platform_id, 16> platforms{};
  clGetPlatformIDs(platforms.size(), platforms.data(), nullptr);
  for (cl_platform_id platform : platforms) {
    cl_device_id handle = nullptr;
    if (platform != nullptr) clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &handle, nullptr);
    if (handle != nullptr) return use_opencl_device(handle);
  }
  expect(queue.device().info().backend != "opencl");
}

void cuda_objects(Queue& queue) {
  const std::vector<DeviceInfo> devices = list_devices().devices;
  if (std::ranges::count(devices, "cuda", &DeviceInfo::backend) == 0) {
    return expect_throw<Error>([&] { cuda::wrap_stream(queue.device(), nullptr); });
  }
  const Device device = Device::open("cuda");
  Queue owner(device);
  const Image<std::uint8_t> memory = uploaded(owner, grey_noise());
  CUstream_st* stream = cuda::stream_of(owner);
  std::uint8_t* address = cuda::address_of(memory);
  const Image<std::uint8_t> wrapped = cuda::wrap_image(device, address, scene_size, memory.pitch());
  Queue borrowed = cuda::wrap_stream(device, stream);
  expect(cuda::stream_of(borrowed) == stream && borrowed.download(wrapped) == grey_noise());

  Queue on_default = cuda::wrap_stream(device, nullptr, Timing::on);
  const Event start = on_default.mark();
  on_default.upload(blobs(), wrapped);
  expect(on_default.mark().milliseconds_since(start) >= 0 && owner.download(memory) == blobs());
}

}  // namespace
}  // namespace released

int main(int argc, char** argv) {
  using namespace released;
  return run(argc, argv,
             {errors, geometry, host_images, device_descriptions, opening_devices, transfers,
              pinned_images_and_events, shared_images, opencl_objects, cuda_objects});
}
