#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace bifovea::io {

/// An element of an XML file. Whatever it lacks is a ParameterError that gives its line.
class XmlElement {
 public:
  /// `text` is the whole file, and must outlive this.
  XmlElement(pugi::xml_node node, std::string_view text) : node_(node), text_(text) {}

  /// The document's top element.
  static XmlElement parse(pugi::xml_document& document, std::string_view text);

  [[nodiscard]] std::string_view name() const { return node_.name(); }
  [[nodiscard]] bool has(const char* child) const { return !node_.child(child).empty(); }
  [[nodiscard]] XmlElement operator[](const char* child) const;
  [[nodiscard]] std::vector<XmlElement> children() const;

  /// Its text, split at blanks and comments. With a count, there must be that many.
  [[nodiscard]] std::vector<std::string_view> words() const;
  [[nodiscard]] std::vector<std::string_view> words(std::size_t count) const;
  [[nodiscard]] std::vector<std::string_view> first_words(std::size_t most) const;

  /// Of one of its words; or of its only one.
  [[nodiscard]] int integer(std::string_view word) const;
  [[nodiscard]] int integer() const { return integer(words(1)[0]); }
  [[nodiscard]] float real(std::string_view word) const;
  [[nodiscard]] float real() const { return real(words(1)[0]); }

  [[noreturn]] void fail(const std::string& reason) const;

 private:
  [[nodiscard]] double number(std::string_view word) const;

  pugi::xml_node node_;
  std::string_view text_;
};

}  // namespace bifovea::io
