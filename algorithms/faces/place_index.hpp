#pragma once

#include <algorithm>
#include <vector>

#include <bifovea/geometry.hpp>

namespace bifovea::faces {

/// Lists, for each square of the photo, what reaches into it. It keeps a crowd's time linear.
class PlaceIndex {
 public:
  explicit PlaceIndex(Size photo)
      : squares_{photo.width / side + 1, photo.height / side + 1}, lists_(squares_.area()) {}

  [[nodiscard]] const std::vector<int>& at(int x, int y) const { return lists_[square(x, y)]; }

  /// Calls `visit` with the list of each square that `area` touches.
  template <class Visit>
  void visit_lists(Rect area, Visit visit) {
    const int columns = square(area.right(), area.y) - square(area.x, area.y);
    for (int row = square(area.x, area.y); row <= square(area.x, area.bottom());
         row += squares_.width) {
      for (int column = 0; column <= columns; ++column) visit(lists_[row + column]);
    }
  }

  void add(Rect area, std::size_t item) {
    visit_lists(area, [&](std::vector<int>& list) { list.push_back(static_cast<int>(item)); });
  }

 private:
  static constexpr int side = 32;

  [[nodiscard]] int square(int x, int y) const {
    return std::clamp(y / side, 0, squares_.height - 1) * squares_.width +
           std::clamp(x / side, 0, squares_.width - 1);
  }

  Size squares_;
  std::vector<std::vector<int>> lists_;
};

}  // namespace bifovea::faces
