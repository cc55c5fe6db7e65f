// An algorithm of your own, written once and run on every device: a histogram of photo.jpg.
#include <iostream>

#include <bifovea/io.hpp>
#include <bifovea/runtime.hpp>
using namespace bifovea;

constexpr const char* source = R"(
KERNEL(LEVELS) clear_counts(GLOBAL uint* counts) { counts[item_id()] = 0; }

// A group counts one row in local memory, and then adds that to the whole.
KERNEL(LEVELS) count_rows(IMAGE(const uchar, image), int width, GLOBAL uint* counts) {
  LOCAL_ARRAY uint of_row[LEVELS];
  const int item = item_id();
  of_row[item] = 0;
  local_barrier();
  for (int x = item; x < width; x += LEVELS) atomic_add(&of_row[ROW(image, group_y())[x]], 1u);
  local_barrier();
  atomic_add(&counts[item], of_row[item]);
})";

class Histogram {
 public:
  static constexpr int levels = 256;

  explicit Histogram(const Device& device)
      : program_(device, "histogram.cl", source, {{"LEVELS", levels}}) {}

  // Enqueues the work, and returns at once.
  void run(Queue& queue, const Image<std::uint8_t>& image, const Buffer<std::uint32_t>& counts) {
    if (counts.size() != levels) throw ParameterError("a histogram needs room for 256 counts");
    queue.launch(clear_, Grid{1, 1}, counts);
    queue.launch(count_, Grid{1, image.size().height}, image, image.size().width, counts);
  }

 private:
  Program program_;
  Kernel clear_ = program_.kernel("clear_counts");
  Kernel count_ = program_.kernel("count_rows");
};

std::vector<std::uint32_t> plain_histogram(const HostImage<std::uint8_t>& image) {
  std::vector<std::uint32_t> counts(Histogram::levels);
  for (const std::uint8_t level : image.pixels()) ++counts[level];
  return counts;
}

int main() {
  const auto photo = to_grey(read_picture("photo.jpg"));
  const std::vector<DeviceInfo> devices = list_devices().devices;
  bool all_right = !devices.empty();
  for (const DeviceInfo& info : devices) {
    const Device device = Device::open(info.id);
    Queue queue(device);
    const Image<std::uint8_t> image(device, photo.size());
    const Buffer<std::uint32_t> counts(device, Histogram::levels);
    queue.upload(photo, image);
    Histogram(device).run(queue, image, counts);
    const bool right = queue.download(counts) == plain_histogram(photo);
    std::cout << info.id << (right ? " is right\n" : " is WRONG\n");
    all_right = all_right && right;
  }
  return all_right ? 0 : 1;
}
