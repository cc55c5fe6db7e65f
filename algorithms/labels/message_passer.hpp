// The host's side of kernels_cl/labels/messages.cl.
#pragma once

#include "labels/expander.hpp"

namespace bifovea::labels {

class MessagePasser {
 public:
  static constexpr std::size_t bytes_for_each_cost = 10;

  MessagePasser(const Device& device, Size size, int labels);

  /// Waits, and throws a ParameterError if a weight is negative or a pair could cost too much.
  void prepare(Queue& queue, const TableEnergy& energy);
  /// After that.
  void run(Queue& queue, const TableEnergy& energy, const Image<std::int32_t>& labels,
           const MinimiseOptions& options) const;

 private:
  /// The kernels' Scale.
  struct Scale {
    int labels;
    int up = 0, down = 0, reach = 0, taps = 0, greatest = 0;
  };

  Size size_;
  int span_;
  Scale scale_;
  Program program_;
  Kernel find_weights_, start_, pass_, choose_;
  Buffer<std::int32_t> weight_range_, tables_;
  Buffer<std::uint16_t> costs_;
  Buffer<std::uint64_t> messages_;
};

}  // namespace bifovea::labels
