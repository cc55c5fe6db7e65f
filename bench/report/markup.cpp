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

Markup row_of(const char* cell, const Cells& contents) {
  Markup cells;
  for (const Markup& content : contents) cells += tag(cell, content);
  return tag("tr", cells);
}

Markup table(const Cells& titles, const std::vector<Cells>& rows) {
  if (rows.empty()) return {};
  Markup body;
  for (const Cells& row : rows) body += row_of("td", row);
  return element("div", {{"class", "scroll lined"}, {"tabindex", "0"}},
                 tag("table", tag("thead", row_of("th", titles)) + tag("tbody", body)));
}

Markup folded(const std::string& title, const Markup& content) {
  return content.empty() ? content : tag("details", tag("summary", title) + content);
}

Markup term(const char* name, const std::optional<std::string>& meaning) {
  return meaning && !meaning->empty() ? tag("dt", name) + tag("dd", *meaning) : Markup();
}

Markup axis_of(const std::vector<std::string>& labels) {
  Markup marks;
  for (const std::string& label : labels) marks += tag("span", label);
  return tag("div", tag("div", marks, "axis"), "row scale");
}

}  // namespace bifovea::bench
