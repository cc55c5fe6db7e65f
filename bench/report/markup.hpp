// HTML and SVG, built so that text can never become markup.
#pragma once

#include <initializer_list>
#include <string>
#include <utility>

namespace bifovea::bench {

/// Whatever is made from a string is text. Only element() makes anything else.
class Markup {
 public:
  using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

  Markup() = default;
  Markup(const std::string& text);
  Markup(const char* text) : Markup(std::string(text)) {}

  Markup& operator+=(const Markup& more) {
    source_ += more.source_;
    return *this;
  }
  friend Markup operator+(Markup first, const Markup& second) { return first += second; }

  [[nodiscard]] bool empty() const { return source_.empty(); }
  [[nodiscard]] const std::string& source() const { return source_; }

  friend Markup element(const char* name, Attributes attributes, const Markup& content);

 private:
  std::string source_;
};

Markup element(const char* name, Markup::Attributes attributes, const Markup& content);

/// With a class, if it is not empty.
Markup tag(const char* name, const Markup& content, const std::string& style_class = {});

}  // namespace bifovea::bench
