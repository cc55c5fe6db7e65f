#include "report/markup.hpp"

#include <bifovea/bench/figures.hpp>

namespace bifovea::bench {

Markup::Markup(const std::string& text) {
  for (const char letter : printable(text)) {
    if (std::string_view("&<>\"'").find(letter) == std::string_view::npos) {
      source_ += letter;
    } else {
      source_ += "&#" + std::to_string(letter) + ';';
    }
  }
}

Markup element(const char* name, Markup::Attributes attributes, const Markup& content) {
  Markup made;
  made.source_ = std::string("<") + name;
  for (const auto& [key, value] : attributes) {
    made.source_.append(" ").append(key).append("=\"").append(Markup(value).source_).append("\"");
  }
  made.source_.append(">").append(content.source_).append("</").append(name).append(">");
  for (const std::string_view ends_a_line : {"tr", "figure", "section"}) {
    if (name == ends_a_line) made.source_ += '\n';
  }
  return made;
}

Markup tag(const char* name, const Markup& content, const std::string& style_class) {
  return style_class.empty() ? element(name, {}, content)
                             : element(name, {{"class", style_class}}, content);
}

}  // namespace bifovea::bench
