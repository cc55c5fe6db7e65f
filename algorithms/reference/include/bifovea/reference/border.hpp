// An image that goes on without end, by the rule of an operation's `border` and `border_value`.
#pragma once

#include <bifovea/reference/operations.hpp>

namespace bifovea::reference {

class Bordered {
 public:
  /// `image` must outlive it.
  Bordered(const HostArray& image, std::string rule, double value = 0);
  /// The call's first input, with the call's border.
  explicit Bordered(const Call& call);

  /// At any place, however far outside.
  double operator()(int x, int y, int channel) const;

 private:
  /// The place inside that stands for this one, or -1 where the constant does.
  [[nodiscard]] int inside(int place, int length) const;

  const HostArray* image_;
  std::string rule_;
  double value_;
};

}  // namespace bifovea::reference
