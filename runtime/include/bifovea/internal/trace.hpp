// What a Pipeline is made of, for a caller that keeps the traces itself.
#pragma once

#include <bifovea/pipeline.hpp>

namespace bifovea::detail {

class Trace {
 public:
  /// Calls the steps once, on a queue of their own.
  Trace(const Device& device, const Pipeline::Arrays& inputs, const Pipeline::Steps& steps);

  /// Equal for inputs that one trace can serve.
  static std::vector<std::uint32_t> layout_of(const Device& device, const Pipeline::Arrays& inputs);

  /// In these three, the inputs have the layout of those that it was made with.
  ///
  /// Whether one is also memory that the steps hold themselves, and either is written. They took
  /// the two for separate, so they must then run untraced.
  [[nodiscard]] bool clashes_with(const Pipeline::Arrays& inputs) const;
  /// For each input, whether a kernel may write to its memory.
  [[nodiscard]] std::vector<bool> writes_to(const Pipeline::Arrays& inputs) const;
  Pipeline::Arrays replay(Queue& queue, const Pipeline::Arrays& inputs) const;

  [[nodiscard]] std::size_t launch_count() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace bifovea::detail
