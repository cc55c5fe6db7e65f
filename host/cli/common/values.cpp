#include "cli/common/values.hpp"

#include <bifovea/internal/text.hpp>
#include <bifovea/morphology.hpp>

#include "cli/common/numbers.hpp"

namespace bifovea::cli {
namespace {

[[noreturn]] void refuse_value(const std::string& what, std::string_view expected,
                               std::string_view text) {
  throw ParameterError(detail::concat(what, " must be ", expected, ", not \"", text, '"'));
}

double parse_number(const std::string& what, std::string_view text,
                    std::string_view expected = "a number") {
  if (const auto value = parse_decimal(text)) return *value;
  refuse_value(what, expected, text);
}

/// Rows between slashes: 1,0,5/0,1,3.
NumberRows parse_matrix(const std::string& what, std::string_view text) {
  NumberRows rows;
  for (const std::string_view row : split(text, '/')) {
    rows.emplace_back();
    for (const std::string_view word : split(row, ','))
      rows.back().push_back(parse_number(what, word));
  }
  return rows;
}

/// SIZE, or a shape and then SIZE: 5, 7x3, ellipse-5.
Element parse_element(const std::string& what, std::string_view text) {
  using Shape = std::pair<std::string_view, Element (*)(Size)>;
  Shape shape{"", rectangle_element};
  for (const Shape& named : {Shape{"rectangle-", rectangle_element}, Shape{"cross-", cross_element},
                             Shape{"ellipse-", ellipse_element}}) {
    if (text.starts_with(named.first)) shape = named;
  }
  if (text.find_first_not_of("0123456789xX", shape.first.size()) != std::string_view::npos)
    refuse_value(what, "like 5, 7x3, cross-3 or ellipse-5", text);
  const Size size = parse_size(what.c_str(), text.substr(shape.first.size()));
  for (const int side : {size.width, size.height})
    detail::require_range("the side of an element", side, 1, 255);
  return shape.second(size);
}

/// Such as erode-3,median-5,fill-holes.
CleanUp parse_clean_up(const std::string& what, std::string_view text) {
  constexpr std::array<std::string_view, 3> names{"erode-", "dilate-", "median-"};
  CleanUp clean_up;
  for (const std::string_view word : split(text, ',')) {
    if (with_dashes(std::string(word)) == "fill-holes" && text.ends_with(word)) {
      clean_up.fill_holes = true;
      continue;
    }
    const auto* name = std::ranges::find_if(names, [&](auto one) { return word.starts_with(one); });
    const auto side = name != names.end() ? parse_integer(word.substr(name->size())) : std::nullopt;
    if (!side) refuse_value(what, "like erode-3,median-3,dilate-5,fill-holes", text);
    clean_up.steps.push_back({static_cast<CleanUp::Operation>(name - names.begin()), *side});
  }
  clean_up.validate();
  return clean_up;
}

}  // namespace

Value parse_value(const Parameter& parameter, const std::string& what, std::string_view text) {
  switch (parameter.kind) {
    case ValueKind::flag:
      if (text != "true" && text != "false") refuse_value(what, "true or false", text);
      return text == "true";
    case ValueKind::integer:
      if (const auto value = parse_integer(text)) return *value;
      refuse_value(what, "a whole number of a usable size", text);
    case ValueKind::number:
      if (parameter.choices.empty()) return parse_number(what, text);
      if (std::ranges::count(parameter.choices, text) > 0) return std::string(text);
      return parse_number(what, text, parameter.rules());
    case ValueKind::choice: {
      std::string name = with_underscores(std::string(text));
      if (std::ranges::count(parameter.choices, name) == 0)
        refuse_value(what, with_dashes(parameter.rules()), text);
      return name;
    }
    case ValueKind::size:
      return parse_size(what.c_str(), text);
    case ValueKind::taps: {
      std::vector<float> taps;
      for (const std::string_view word : split(text, ','))
        taps.push_back(static_cast<float>(parse_number(what, word)));
      return taps;
    }
    case ValueKind::matrix:
      return parse_matrix(what, text);
    case ValueKind::element:
      return parse_element(what, text);
    case ValueKind::clean_up:
      return parse_clean_up(what, text);
    default:
      throw ParameterError(what + " cannot be given on the command line");
  }
}

std::string form_of(const Parameter& parameter) {
  std::string choices;
  for (const std::string& name : parameter.choices)
    choices += (choices.empty() ? "" : "|") + with_dashes(name);
  switch (parameter.kind) {
    case ValueKind::flag:
      return "true|false";
    case ValueKind::integer:
      return "INT";
    case ValueKind::number:
      return choices.empty() ? "FLOAT" : "FLOAT|" + choices;
    case ValueKind::size:
      return "N|WxH";
    case ValueKind::taps:
      return "A,B,C";
    case ValueKind::matrix:
      return "A,B,C[/D,E,F]";
    case ValueKind::element:
      return "[cross-|ellipse-]N|WxH";
    case ValueKind::clean_up:
      return "erode-N,median-N,dilate-N,fill-holes";
    default:
      return choices;
  }
}

std::string with_dashes(std::string name) {
  std::ranges::replace(name, '_', '-');
  return name;
}

std::string with_underscores(std::string name) {
  std::ranges::replace(name, '-', '_');
  return name;
}

}  // namespace bifovea::cli
