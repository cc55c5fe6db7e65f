// Giving a device its work: transfers, launches and recordings.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include <bifovea/array.hpp>
#include <bifovea/device.hpp>
#include <bifovea/host_image.hpp>
#include <bifovea/memory.hpp>
#include <bifovea/program.hpp>

namespace bifovea {

namespace backend {
class Event;
class Queue;
}  // namespace backend

namespace detail {

struct RecordingState;
struct QueueLink;
class QueueTurns;
class SharedRegion;

struct HostRegion {
  std::byte* data;
  std::size_t pitch;
  std::size_t row_bytes;
  std::size_t rows;
};

template <class Pixel>
HostRegion host_region(HostView<Pixel> view) {
  return {reinterpret_cast<std::byte*>(const_cast<std::remove_const_t<Pixel>*>(view.row(0))),
          view.pitch(), view.row_bytes(), static_cast<std::size_t>(view.size().height)};
}

template <class T>
HostRegion host_region(std::span<T> values) {
  return {reinterpret_cast<std::byte*>(const_cast<std::remove_const_t<T>*>(values.data())),
          values.size_bytes(), values.size_bytes(), 1};
}

HostRegion host_region(const HostArray& array, int z = 0);

/// The two have one shape.
void copy_rows(const HostRegion& from, const HostRegion& to);

enum class Direction { to_device, to_host };

}  // namespace detail

/// A point in a queue's work.
class Event {
 public:
  /// Blocks until the work before this point is complete.
  void wait() const;
  /// Whether the work before this point is complete. It does not block.
  [[nodiscard]] bool passed() const;

  /// Device time since `earlier`; waits for both. Both must come from queues with Timing::on.
  [[nodiscard]] double milliseconds_since(const Event& earlier) const;

 private:
  friend class Queue;
  Event(Device device, std::shared_ptr<backend::Event> event, bool timed)
      : device_(std::move(device)), event_(std::move(event)), timed_(timed) {}

  Device device_;
  std::shared_ptr<backend::Event> event_;
  bool timed_;
};

/// A fixed run of launches and copies, from Queue::record. It keeps their kernels and memory alive.
class Recording {
 public:
  /// A copy counts as a launch.
  [[nodiscard]] std::size_t launch_count() const;

 private:
  friend class Queue;
  explicit Recording(std::shared_ptr<detail::RecordingState> state) : state_(std::move(state)) {}

  std::shared_ptr<detail::RecordingState> state_;
};

/// For one replay, `with` stands in for `recorded`, which was used while recording. The two have
/// one type and size, and views of the first become views of the second.
class Replacement {
 public:
  template <class T>
  Replacement(const Buffer<T>& recorded, const Buffer<T>& with)
      : recorded_(recorded.region()), with_(with.region()) {}
  template <class Pixel>
  Replacement(const Image<Pixel>& recorded, const Image<Pixel>& with)
      : recorded_(recorded.region()), with_(with.region()) {}
  Replacement(const DeviceArray& recorded, const DeviceArray& with);

  [[nodiscard]] const detail::Region& recorded() const { return recorded_; }
  [[nodiscard]] const detail::Region& with() const { return with_; }

 private:
  detail::Region recorded_;
  detail::Region with_;
};

/// Time stamps slow each launch on some drivers, so a queue takes them only when asked.
enum class Timing { off, on };

/// Work for one device, done in order. One thread at a time may use a queue.
///
///     Queue queue(device);
///     queue.upload(photo, image);
///     queue.launch(invert, Grid{columns, rows}, image, image.size());
///     HostImage<std::uint8_t> negative = queue.download(image);
class Queue {
 public:
  explicit Queue(const Device& device, Timing timing = Timing::off);
  Queue(Device device, std::unique_ptr<backend::Queue> queue, Timing timing);
  Queue(Queue&& other) noexcept;
  Queue& operator=(Queue&& other) noexcept;
  /// Waits for the work that is left.
  ~Queue();

  [[nodiscard]] const Device& device() const { return device_; }

  /// Uploads and downloads return when the copy is complete.
  template <class T>
  void upload(std::type_identity_t<std::span<const T>> from, const Buffer<T>& to) {
    transfer(detail::host_region(from), to.region(), detail::Direction::to_device);
  }
  template <class Pixel>
  void upload(std::type_identity_t<HostView<const Pixel>> from, const Image<Pixel>& to) {
    detail::require_size("the host image", from.size(), to.size());
    transfer(detail::host_region(from), to.region(), detail::Direction::to_device);
  }
  template <class T>
  void download(const Buffer<T>& from, std::type_identity_t<std::span<T>> to) {
    transfer(detail::host_region(to), from.region(), detail::Direction::to_host);
  }
  template <class Pixel>
  void download(const Image<Pixel>& from, std::type_identity_t<HostView<Pixel>> to) {
    detail::require_size("the host image", to.size(), from.size());
    transfer(detail::host_region(to), from.region(), detail::Direction::to_host);
  }
  template <class T>
  [[nodiscard]] std::vector<T> download(const Buffer<T>& from) {
    std::vector<T> values(from.size());
    download(from, values);
    return values;
  }
  template <class Pixel>
  [[nodiscard]] HostImage<Pixel> download(const Image<Pixel>& from) {
    HostImage<Pixel> image(from.size());
    download(from, image.view());
    return image;
  }

  void upload(const HostArray& from, const DeviceArray& to);
  [[nodiscard]] DeviceArray upload(const HostArray& from);
  [[nodiscard]] HostArray download(const DeviceArray& from);

  /// These return at once. Do not change or read the pinned image until the event has passed.
  template <class Pixel>
  Event start_upload(const PinnedImage<Pixel>& from, const Image<Pixel>& to) {
    detail::require_size("the pinned image", from.view().size(), to.size());
    return start_transfer(detail::host_region(from.view()), from.memory(), to.region(),
                          detail::Direction::to_device);
  }
  template <class Pixel>
  Event start_download(const Image<Pixel>& from, const PinnedImage<Pixel>& to) {
    detail::require_size("the pinned image", to.view().size(), from.size());
    return start_transfer(detail::host_region(to.view()), to.memory(), from.region(),
                          detail::Direction::to_host);
  }

  /// Copies on the device, and returns at once. The two must not overlap.
  template <class T>
  void copy(const Buffer<T>& from, const Buffer<T>& to) {
    copy_region(from.region(), to.region(), CopyOf::buffers);
  }
  template <class Pixel>
  void copy(const Image<Pixel>& from, const Image<Pixel>& to) {
    detail::require_size("the copy's target", to.size(), from.size());
    copy_region(from.region(), to.region(), CopyOf::pixels);
  }
  void copy(const DeviceArray& from, const DeviceArray& to);

  /// Checks the grid and the arguments against the kernel, enqueues it, and returns at once.
  template <class... Arguments>
  void launch(const Kernel& kernel, Grid grid, const Arguments&... arguments) {
    std::array<detail::Argument, (detail::argument_count<Arguments> + ... + 0)> all;
    [[maybe_unused]] detail::Argument* next = all.data();
    ((detail::pass(arguments, next), next += detail::argument_count<Arguments>), ...);
    launch_checked(kernel, grid, all);
  }

  /// Collects the launches and copies that `work` makes on this queue, without running them.
  /// `work` may do nothing else with the queue. Replaying costs less than launching one by one.
  [[nodiscard]] Recording record(const std::function<void()>& work);
  void replay(const Recording& recording);
  /// Replays it on other inputs or outputs, as in `replay(recording, {{frame, next_frame}})`. One
  /// that the recording does not use, or that overlaps other memory of the recording, is refused.
  void replay(const Recording& recording, const std::vector<Replacement>& replacements);
  [[nodiscard]] bool is_recording() const { return recording_ != nullptr; }

  [[nodiscard]] Event mark();
  /// Makes this queue's later work wait for an event of the same device. The host does not block.
  void wait_for(const Event& event);
  /// Blocks until all work is complete.
  void finish();

  /// Keeps host-side state, such as a frame count, in step with the launches. It calls `step` now
  /// or, if the queue is recording, each time that the recording is replayed. It gets the queue
  /// that the launches run on.
  template <class Step>
  void whenever_it_runs(const Step& step) {
    is_recording() ? at_each_replay(step) : step(*this);
  }

  /// The back end's queue, for the runtime's own use. Refused while recording.
  [[nodiscard]] backend::Queue& live(const char* action) const;
  /// Throws a ParameterError unless the memory was made on this queue's device.
  void require_own(const detail::Allocation* allocation, const char* what) const;
  /// The same, and notes that the work which is enqueued next uses it.
  void use(detail::Allocation* allocation, const char* what) const;

 private:
  friend class detail::QueueTurns;
  friend class detail::SharedRegion;
  friend struct detail::Internals;

  enum class CopyOf { buffers, pixels };

  struct PendingTransfer {
    Event done;
    std::shared_ptr<std::byte> pinned;
  };

  void enqueue_transfer(const detail::HostRegion& host, const detail::Region& region,
                        detail::Direction direction);
  void transfer(const detail::HostRegion& host, const detail::Region& region,
                detail::Direction direction);
  Event start_transfer(const detail::HostRegion& host, std::shared_ptr<std::byte> pinned,
                       const detail::Region& region, detail::Direction direction);
  void copy_region(const detail::Region& from, const detail::Region& to, CopyOf kind);
  void copy_by_kernel(const detail::Region& from, const detail::Region& to, CopyOf kind);
  void at_each_replay(std::function<void(Queue&)> step);
  void close() noexcept;
  void launch_checked(const Kernel& kernel, Grid grid, std::span<detail::Argument> arguments);
  void enqueue_launch(backend::Kernel& kernel, Grid grid,
                      std::span<const detail::Argument> arguments);

  Device device_;
  Timing timing_;
  std::shared_ptr<detail::RecordingState> recording_;
  std::vector<PendingTransfer> pending_;
  std::unique_ptr<backend::Queue> queue_;
  std::shared_ptr<detail::QueueLink> link_;
};

}  // namespace bifovea
