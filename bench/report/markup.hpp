// HTML and SVG, built so that text can never become markup.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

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

using Cells = std::vector<Markup>;

/// `cell` is "td" or "th".
Markup row_of(const char* cell, const Cells& contents);

// These are empty if they have no content.
Markup table(const Cells& titles, const std::vector<Cells>& rows);
Markup folded(const std::string& title, const Markup& content);
Markup term(const char* name, const std::optional<std::string>& meaning);

/// One label under each of a track's evenly spaced lines.
Markup axis_of(const std::vector<std::string>& labels);

}  // namespace bifovea::bench
