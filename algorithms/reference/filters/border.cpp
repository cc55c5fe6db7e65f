#include <bifovea/reference/border.hpp>

#include <algorithm>

namespace bifovea::reference {

Bordered::Bordered(const HostArray& image, std::string rule, double value)
    : image_(&image),
      rule_(std::move(rule)),
      value_(detail::element_at(detail::array_of({{image.shape().pixel.element, 1}, {1, 1}},
                                                 [&](detail::ElementPlace) { return value; }),
                                {})) {}

Bordered::Bordered(const Call& call)
    : Bordered(call.arrays[0], call.get<std::string>("border"), call.get<double>("border_value")) {}

double Bordered::operator()(int x, int y, int channel) const {
  const int column = inside(x, image_->shape().size.width);
  const int row = inside(y, image_->shape().size.height);
  return column < 0 || row < 0 ? value_ : detail::element_at(*image_, {column, row, channel, 0});
}

int Bordered::inside(int place, int length) const {
  if (place >= 0 && place < length) return place;
  if (rule_ == "constant") return -1;
  if (rule_ == "repeat" || length == 1) return std::clamp(place, 0, length - 1);
  const auto within = [place](int period) { return (place % period + period) % period; };
  if (rule_ == "wrap") return within(length);
  if (rule_ == "reflect") return std::min(within(2 * length), 2 * length - 1 - within(2 * length));
  return std::min(within(2 * length - 2), 2 * length - 2 - within(2 * length - 2));
}

}  // namespace bifovea::reference
