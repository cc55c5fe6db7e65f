#include "io/xml_element.hpp"

#include <algorithm>
#include <bifovea/error.hpp>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include "io/reader.hpp"

namespace bifovea::io {
namespace {

using detail::concat;

constexpr std::string_view blanks = " \t\r\n";
/// Of tags and attributes in a file, and of words in an element. Each takes far more memory than
/// text.
constexpr std::size_t most_parts = std::size_t{1} << 22;

std::string line_at(std::string_view text, std::ptrdiff_t offset) {
  const std::string_view before = text.substr(0, std::max<std::ptrdiff_t>(offset, 0));
  return concat("line ", 1 + std::count(before.begin(), before.end(), '\n'));
}

std::string in_quotes(std::string_view word) {
  constexpr std::size_t longest = 40;
  return concat('"', word.substr(0, longest), '"');
}

class NestingCheck final : public pugi::xml_tree_walker {
 public:
  bool for_each(pugi::xml_node& /*node*/) override { return depth() <= most_nesting; }
};

}  // namespace

XmlElement XmlElement::parse(pugi::xml_document& document, std::string_view text) {
  if (std::cmp_greater(std::ranges::count(text, '<') + std::ranges::count(text, '='), most_parts)) {
    throw ParameterError(concat("the XML has more than ", most_parts, " tags and attributes"));
  }
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (NestingCheck check; !document.traverse(check)) {
    throw ParameterError(concat("the XML is nested more than ", most_nesting, " deep"));
  }
  if (result) return {document.document_element(), text};
  const bool at_end = text.find('>', result.offset + 1) == std::string_view::npos;
  throw ParameterError(concat(line_at(text, result.offset), ": the XML is ",
                              at_end ? "truncated" : "damaged", " (", result.description(), ')'));
}

XmlElement XmlElement::operator[](const char* child) const {
  if (!has(child)) fail(concat("has no <", child, '>'));
  return {node_.child(child), text_};
}

std::vector<XmlElement> XmlElement::children() const {
  std::vector<XmlElement> elements;
  for (const pugi::xml_node child : node_) {
    if (child.type() == pugi::node_element) elements.emplace_back(child, text_);
  }
  return elements;
}

std::vector<std::string_view> XmlElement::first_words(std::size_t most) const {
  std::vector<std::string_view> found;
  for (const pugi::xml_node child : node_) {
    const std::string_view text = child.value();
    for (std::size_t start = text.find_first_not_of(blanks); start != std::string_view::npos;) {
      if (found.size() == most) return found;
      const std::size_t end = text.find_first_of(blanks, start);
      found.push_back(text.substr(start, end - start));
      start = text.find_first_not_of(blanks, end);
    }
  }
  return found;
}

std::vector<std::string_view> XmlElement::words() const {
  std::vector<std::string_view> found = first_words(most_parts + 1);
  if (found.size() > most_parts) fail(concat("has more than ", most_parts, " values"));
  return found;
}

std::vector<std::string_view> XmlElement::words(std::size_t count) const {
  std::vector<std::string_view> found = words();
  if (found.size() != count) fail(concat("has ", found.size(), " values, but needs ", count));
  return found;
}

double XmlElement::number(std::string_view word) const {
  const char* end = word.data() + word.size();
  double value = 0;
  const auto result = std::from_chars(word.data() + word.starts_with('+'), end, value);
  if (result.ec != std::errc() || result.ptr != end ||
      !(std::abs(value) <= std::numeric_limits<float>::max())) {
    fail(concat("holds ", in_quotes(word), ", which is not a finite number"));
  }
  return value;
}

int XmlElement::integer(std::string_view word) const {
  const double value = number(word);
  if (value != std::floor(value) || value < std::numeric_limits<int>::min() ||
      value > std::numeric_limits<int>::max()) {
    fail(concat("holds ", in_quotes(word), ", which is not a whole number of 32 bits"));
  }
  return static_cast<int>(value);
}

float XmlElement::real(std::string_view word) const {
  return static_cast<float>(number(word));
}

void XmlElement::fail(const std::string& reason) const {
  throw ParameterError(concat(line_at(text_, node_.offset_debug()), ": <", name(), "> ", reason));
}

}  // namespace bifovea::io
