// Stereo on the caller's own CUDA stream and memory. It writes what stereo.cpp writes.
#include <cuda_runtime_api.h>

#include <bifovea/cuda_interop.hpp>
#include <bifovea/io.hpp>
#include <bifovea/stereo.hpp>
using namespace bifovea;

void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

int main() {
  const auto left = to_grey(read_picture("left.png")), right = to_grey(read_picture("right.png"));
  const Size size = left.size();
  const auto [width, height] = size;

  // What your program has already: a stream, and pitched memory on card 0.
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  void *left_data = nullptr, *right_data = nullptr, *result_data = nullptr;
  std::size_t pitch = 0, result_pitch = 0;
  check(cudaMallocPitch(&left_data, &pitch, width, height));
  check(cudaMallocPitch(&right_data, &pitch, width, height));
  check(cudaMallocPitch(&result_data, &result_pitch, width * sizeof(std::int16_t), height));

  const BlockMatchParameters search{.disparities = 64, .block = 11};
  HostImage<std::int16_t> result(size);
  {
    const Device device = Device::open("cuda:0");
    BlockMatcher matcher(device, size, search);
    Queue queue = cuda::wrap_stream(device, stream);

    // The stream orders your work and bifovea's: nothing waits until the end.
    check(cudaMemcpy2DAsync(left_data, pitch, &left(0, 0), width, width, height,
                            cudaMemcpyHostToDevice, stream));
    check(cudaMemcpy2DAsync(right_data, pitch, &right(0, 0), width, width, height,
                            cudaMemcpyHostToDevice, stream));
    matcher.run(
        queue, cuda::wrap_image(device, static_cast<std::uint8_t*>(left_data), size, pitch),
        cuda::wrap_image(device, static_cast<std::uint8_t*>(right_data), size, pitch),
        cuda::wrap_image(device, static_cast<std::int16_t*>(result_data), size, result_pitch));
    const std::size_t row_bytes = result.view().row_bytes();
    check(cudaMemcpy2DAsync(result.data(), row_bytes, result_data, result_pitch, row_bytes, height,
                            cudaMemcpyDeviceToHost, stream));
    check(cudaStreamSynchronize(stream));
  }  // The queue ends before the stream that it borrows.

  for (void* data : {left_data, right_data, result_data}) check(cudaFree(data));
  check(cudaStreamDestroy(stream));
  write_disparity("disparity.pfm", to_pixels(result, search.invalid()));
}
