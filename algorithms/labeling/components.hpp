#pragma once

#include <cstdint>

#include <bifovea/runtime.hpp>

namespace bifovea::labeling {

/// Finds connected components under the joining rule of a kernel file that includes
/// kernels_cl/labeling/components.h. That file's own kernels then read parents() and areas().
class Components {
 public:
  static constexpr std::size_t scratch_bytes_per_pixel = 2 * sizeof(std::uint32_t);

  /// What the file must be built with.
  static Defines defines();

  Components(const Device& device, Size size, const Program& program);

  template <class Sample, class Rule>
  void run(Queue& queue, const Image<Sample>& image, const Rule& rule) const {
    queue.launch(within_tiles_, tiles_, image, size_, rule, parents_, areas_);
    queue.launch(across_tiles_, tiles_, image, size_, rule, parents_);
    gather(queue);
  }

  [[nodiscard]] const Buffer<std::uint32_t>& parents() const { return parents_; }
  [[nodiscard]] const Buffer<std::uint32_t>& areas() const { return areas_; }

 private:
  void gather(Queue& queue) const;

  Size size_;
  Grid tiles_;
  Kernel within_tiles_;
  Kernel across_tiles_;
  Kernel gather_;
  Buffer<std::uint32_t> parents_;
  Buffer<std::uint32_t> areas_;
};

}  // namespace bifovea::labeling
