#include "io/csv_text.hpp"

namespace bifovea::io {

std::string csv_text(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  const bool like_formula = first != std::string_view::npos && text.find_first_of("=+-@") == first;
  std::string quoted = like_formula ? "\"'" : "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace bifovea::io
