#include <array>
#include <charconv>

#include <bifovea/calibration.hpp>
#include <bifovea/motion.hpp>
#include <bifovea/parameter.hpp>
#include <bifovea/saliency.hpp>

namespace bifovea {
namespace {

template <class Number>
std::string shortest_digits(Number number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

double with_same_digits(float number) {
  const std::string digits = shortest_digits(number);
  double widened = number;
  std::from_chars(digits.data(), digits.data() + digits.size(), widened);
  return widened;
}

std::string matrix_text(const NumberRows& matrix) {
  std::string text;
  for (const std::vector<double>& row : matrix) {
    for (std::size_t i = 0; i < row.size(); ++i)
      text += (i > 0 ? "," : text.empty() ? "" : "/") + shortest_digits(row[i]);
  }
  return text;
}

}  // namespace

Value::Value(bool flag) : held_(flag) {}
Value::Value(int integer) : kind_(ValueKind::integer), held_(integer) {}
Value::Value(double number) : kind_(ValueKind::number), held_(number) {}
Value::Value(float number) : Value(with_same_digits(number)) {}
Value::Value(std::string choice) : kind_(ValueKind::choice), held_(std::move(choice)) {}
Value::Value(Size size) : kind_(ValueKind::size), held_(size) {}
Value::Value(Rect box) : kind_(ValueKind::box), held_(box) {}
Value::Value(std::vector<float> taps) : kind_(ValueKind::taps), held_(std::move(taps)) {}
Value::Value(NumberRows matrix) : kind_(ValueKind::matrix), held_(std::move(matrix)) {}
Value::Value(const Element& element) : kind_(ValueKind::element), held_(element) {}
Value::Value(const CleanUp& clean_up) : kind_(ValueKind::clean_up), held_(clean_up) {}
Value::Value(const DepthGeometry& geometry) : kind_(ValueKind::geometry), held_(geometry) {}
Value::Value(const ChannelWeights& weights) : kind_(ValueKind::weights), held_(weights) {}
Value::Value(const BackgroundParameters& model) : kind_(ValueKind::model), held_(model) {}

std::string Value::text() const {
  if (!has_value()) return "";
  switch (kind_) {
    case ValueKind::flag:
      return as<bool>() ? "true" : "false";
    case ValueKind::integer:
      return std::to_string(as<int>());
    case ValueKind::number:
      return shortest_digits(as<double>());
    case ValueKind::choice:
      return as<std::string>();
    case ValueKind::size:
      return detail::concat(as<Size>());
    case ValueKind::matrix:
      return matrix_text(as<NumberRows>());
    default:
      return "";
  }
}

}  // namespace bifovea
