#include <algorithm>
#include <cmath>
#include <iomanip>

#include <bifovea/internal/text.hpp>
#include <bifovea/parameter.hpp>

namespace bifovea {
namespace {

using detail::concat;

constexpr int largest_int = std::numeric_limits<int>::max();

std::string number_text(double number) {
  return concat(std::setprecision(10), number);
}

const char* kind_text(ValueKind kind) {
  constexpr std::array words{"true or false",
                             "an integer",
                             "a number",
                             "a name",
                             "a size",
                             "a box",
                             "a list of taps",
                             "a matrix",
                             "a structuring element",
                             "a CleanUp",
                             "a DepthGeometry",
                             "a ChannelWeights",
                             "a background model's parameters"};
  return words.at(static_cast<int>(kind));
}

Value widened(int integer, ValueKind kind) {
  if (kind == ValueKind::number || kind == ValueKind::matrix) return static_cast<double>(integer);
  if (kind == ValueKind::size) return Size{integer, integer};
  if (kind != ValueKind::element) return integer;
  detail::require_range("the side of an element", integer, 1, 255);
  return HostImage<std::uint8_t>({integer, integer}, 1);
}

Value as_one_row(const Value& value) {
  if (value.kind() == ValueKind::number) return NumberRows(1, std::vector{value.as<double>()});
  if (value.kind() != ValueKind::taps) return value;
  const auto taps = value.as<std::vector<float>>();
  return NumberRows(1, std::vector<double>(taps.begin(), taps.end()));
}

void check_matrix(const std::string& noun, const NumberRows& matrix) {
  if (matrix.empty() || matrix[0].empty()) throw ParameterError(noun + " holds no numbers");
  for (const std::vector<double>& row : matrix) {
    if (row.size() != matrix[0].size()) {
      throw ParameterError(concat("the rows of ", noun, " must be of one length, not ",
                                  matrix[0].size(), " and ", row.size()));
    }
    for (const double number : row) {
      if (!std::isfinite(number))
        throw ParameterError(concat(noun, " must hold finite numbers, not ", number));
    }
  }
}

std::string range_text(const Parameter& parameter) {
  if (!parameter.integers.empty()) {
    std::vector<std::string> words;
    for (const int allowed : parameter.integers) words.push_back(std::to_string(allowed));
    return detail::one_of(words);
  }
  if (std::isinf(parameter.lowest)) return "";
  const std::string least = number_text(parameter.lowest);
  if (parameter.highest == largest_int) return least + " or more";
  return concat(parameter.allows_zero ? "0, or " : "", "from ", least, " to ",
                number_text(parameter.highest));
}

}  // namespace

Parameter::Parameter(std::string_view called, Value by_default, std::string_view explained)
    : name(called),
      help(explained),
      kind(by_default.kind()),
      default_value(std::move(by_default)),
      noun(name),
      flag(name) {
  std::ranges::replace(flag, '_', '-');
  const bool starts_on =
      default_value.has_value() && kind == ValueKind::flag && default_value.as<bool>();
  flag.insert(0, starts_on ? "--no-" : "--");
}

Parameter Parameter::required(std::string_view name, ValueKind kind, std::string_view help) {
  Parameter parameter(name, Value(), help);
  parameter.kind = kind;
  parameter.is_required = true;
  return parameter;
}

Parameter Parameter::optional(std::string_view name, ValueKind kind, std::string_view help) {
  Parameter parameter(name, Value(), help);
  parameter.kind = kind;
  parameter.may_be_none = true;
  return parameter;
}

Parameter& Parameter::from(double least, double most) {
  lowest = least;
  highest = most;
  return *this;
}

Parameter& Parameter::at_least(int least) {
  return from(least, largest_int);
}

Parameter& Parameter::or_zero() {
  allows_zero = true;
  return *this;
}

Parameter& Parameter::odd() {
  is_odd = true;
  return *this;
}

Parameter& Parameter::only(std::vector<int> allowed) {
  integers = std::move(allowed);
  return *this;
}

Parameter& Parameter::among(std::vector<std::string> names) {
  choices = std::move(names);
  return *this;
}

Parameter& Parameter::known_as(std::string_view words) {
  noun = words;
  return *this;
}

Parameter& Parameter::with_flag(std::string_view option, std::string_view its_help) {
  flag = option;
  flag_help = its_help;
  return *this;
}

Parameter& Parameter::without_flag() {
  return with_flag("");
}

Parameter& Parameter::by_keyword() {
  is_keyword = true;
  return *this;
}

std::string Parameter::rules() const {
  if (kind == ValueKind::choice) return detail::one_of(choices);
  if (kind == ValueKind::number && !choices.empty())
    return "a number, or " + detail::one_of(choices);
  return (is_odd ? "odd, " : "") + range_text(*this);
}

void Parameter::check_number(double number) const {
  const bool is_in_range = integers.empty() ? number >= lowest && number <= highest
                                            : std::ranges::count(integers, number) > 0;
  if (!is_in_range && !(allows_zero && number == 0)) {
    const std::string range = range_text(*this);
    throw ParameterError(concat(noun, " must be ", range.empty() ? "a number" : range, ", not ",
                                number_text(number)));
  }
  if (is_odd && std::fmod(number, 2) == 0) {
    throw ParameterError(concat(noun, " must be odd, so that it has a centre, not ", number,
                                ": use ", number - 1, " or ", number + 1));
  }
}

Value Parameter::checked(Value value) const {
  if (!value.has_value()) {
    if (may_be_none) return value;
    throw ParameterError(concat(noun, " needs a value"));
  }
  if (value.kind() == ValueKind::integer) value = widened(value.as<int>(), kind);
  if (kind == ValueKind::matrix) value = as_one_row(value);
  if (value.kind() == ValueKind::choice && !choices.empty()) {
    if (std::ranges::count(choices, value.text()) > 0) return value;
    throw ParameterError(concat(noun, " must be ", rules(), ", not \"", value.text(), '"'));
  }
  if (value.kind() != kind) {
    throw ParameterError(
        concat(noun, " must be ", kind_text(kind), ", not ", kind_text(value.kind())));
  }
  if (kind == ValueKind::integer) check_number(value.as<int>());
  if (kind == ValueKind::number) check_number(value.as<double>());
  if (kind == ValueKind::matrix) check_matrix(noun, value.as<NumberRows>());
  if (kind == ValueKind::size) {
    // The sides of "the tile size" are "the tile width" and "the tile height".
    const std::string owner = noun.substr(0, noun.rfind(" size"));
    Parameter(*this).known_as(owner + " width").check_number(value.as<Size>().width);
    Parameter(*this).known_as(owner + " height").check_number(value.as<Size>().height);
  }
  return value;
}

Settings settle(std::string_view owner, const std::vector<Parameter>& parameters, Settings given) {
  Settings settled;
  std::vector<std::string> names;
  for (const Parameter& parameter : parameters) names.push_back(parameter.name);
  for (const auto& setting : given) {
    if (std::ranges::count(names, setting.first) > 0) continue;
    throw ParameterError(concat(owner, " has no parameter \"", setting.first, "\"; it takes ",
                                names.empty() ? "none" : detail::one_of(names)));
  }
  for (const Parameter& parameter : parameters) {
    const auto found = given.find(parameter.name);
    if (found == given.end() && parameter.is_required) {
      throw ParameterError(concat(owner, " needs a value for ", parameter.name));
    }
    settled[parameter.name] =
        parameter.checked(found != given.end() ? found->second : parameter.default_value);
  }
  return settled;
}

}  // namespace bifovea
