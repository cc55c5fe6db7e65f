// The XML of cv::FileStorage.
#include "calibration/entries.hpp"
#include "io/xml_element.hpp"

namespace bifovea::calibration {
namespace {

void add_children(const io::XmlElement& parent, const std::string& prefix, Entries& entries) {
  for (const io::XmlElement& element : parent.children()) {
    const std::string key = prefix + shortened(element.name());
    const auto words = (element.has("data") ? element["data"] : element).first_words(most_words);
    if (words.empty() && !element.has("data") && prefix.empty()) {
      add_children(element, key + '.', entries);
      continue;
    }
    add_entry(entries, key, words);
  }
}

}  // namespace

Entries parse_xml(std::string_view text) {
  pugi::xml_document document;
  Entries entries;
  add_children(io::XmlElement::parse(document, text), "", entries);
  return entries;
}

}  // namespace bifovea::calibration
