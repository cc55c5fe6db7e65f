// A kernel from one line. docs/guide/pipelines.md shows how, and docs/reference/expressions.md has
// the rules.
//
//     const PerPixel changed("abs(a - b) > t ? 255 : 0", ElementType::u8);
//     DeviceArray mask = changed.run(queue, {{"a", frame}, {"b", background}, {"t", 20}});
#pragma once

#include <variant>

#include <bifovea/queue.hpp>

namespace bifovea {

/// `count` is of the elements that are not 0. `least` and `greatest` pass over NaN.
enum class Reduction { sum, least, greatest, count };

/// The result of a reduction: a double for floats, and otherwise an integer.
using Total = std::variant<std::int64_t, double>;

/// An expression over named arrays and numbers. It is compiled once for each device and set of
/// types, and gives the same bits on all. Copies share the compiled kernels, and any thread may use
/// it.
class PerPixel {
 public:
  using Operand = std::variant<DeviceArray, int, float>;
  using Operands = std::map<std::string, Operand, std::less<>>;

  /// Throws a ParameterError that points at the mistake.
  PerPixel(std::string_view expression, ElementType result);

  /// Its operands, in the order that they first appear.
  [[nodiscard]] const std::vector<std::string>& names() const;
  [[nodiscard]] ArrayShape result_shape(const Operands& operands) const;

  /// Enqueues it, and returns at once. `result` may be an operand of which it reads no neighbours.
  void run(Queue& queue, const Operands& operands, const DeviceArray& result) const;
  [[nodiscard]] DeviceArray run(Queue& queue, const Operands& operands) const;

  /// Waits, and returns a total for each image that run() would give, over all its channels.
  [[nodiscard]] std::vector<Total> reduce(Queue& queue, Reduction reduction,
                                          const Operands& operands) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// Reduces an array directly, with no expression. It waits.
std::vector<Total> reduce(Queue& queue, Reduction reduction, const DeviceArray& array);

}  // namespace bifovea
