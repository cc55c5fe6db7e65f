// The one path that arrays take to an algorithm and back.
//
//     Call call(session);
//     const Operand& image = call.input(object, "image", forms::grey, size);
//     const Operand& result = call.output(out, forms::grey, size);
//     call.run([&](Queue& queue) { filter.run(queue, image, result); });
//     return result.result;
#pragma once

#include "python/core/session.hpp"

namespace bifovea::python {

/// An argument or a result. Within Call::run it converts to an image on the device.
struct Operand {
  Array array;
  bool is_output = false;
  bool is_bgr = false;    ///< Kernels get it with red and blue exchanged.
  bool is_fresh = false;  ///< The call allocated it.
  nb::object result = {};
  detail::Region region = {};

  template <class Pixel>
  operator Image<Pixel>() const {
    return Image<Pixel>(region);
  }
  template <class Pixel>
  [[nodiscard]] Image<Pixel> image() const {
    return *this;
  }
  [[nodiscard]] Frame frame() const;
};

/// Holds the session's lock. With DeviceArrays the work goes on their device's shared queue, and
/// with CUDA arrays on their library's current stream; the call then returns at once. With anything
/// else, or a mix, it waits.
class Call {
 public:
  explicit Call(Session& session);

  /// Name every input before the first output, which is made in the inputs' library.
  Operand& input(nb::handle object, const char* name, Forms forms, std::optional<Size> size = {});
  /// `out` is the caller's array, or None.
  Operand& output(nb::handle out, PixelType form, Size size);

  /// Calls `work` without the GIL, and then completes the outputs.
  void run(const std::function<void(Queue&)>& work);

 private:
  static constexpr std::size_t most_operands = 20;

  Operand& add(Array array, const char* name);
  void order_streams(Queue& queue, std::size_t first);
  void lend_inputs(const Device& device);
  void place_operands(Queue& queue);
  void enqueue(Queue& queue, const std::function<void(Queue&)>& work);
  void enqueue_shared(Queue& queue, const std::function<void(Queue&)>& work);
  void enqueue_own(const std::function<void(Queue&)>& work);
  void settle_flights();

  Session& session_;
  // Before the lock: dropping an array can run any Python code, which may call the object again.
  std::vector<Operand> operands_;
  std::vector<Session::Flight> landed_;
  std::lock_guard<Turn> turn_;
  std::optional<Home> home_;
  std::vector<CUstream_st*> streams_;  ///< The arrays' streams. The work goes on the first.
  std::vector<std::optional<detail::Region>> loans_;  ///< Kept until the kernels have run.
  SharedQueue* shared_ = nullptr;
  bool waits_ = false;
  std::optional<Event> done_;
  std::size_t flights_over_ = 0;
};

}  // namespace bifovea::python
