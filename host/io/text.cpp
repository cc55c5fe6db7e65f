#include "io/text.hpp"

#include <bifovea/platform/unicode.hpp>

namespace bifovea::io {

bool is_utf16(std::string_view start) {
  return start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff");
}

std::string decode_text(const Reader& file, std::string_view bytes) {
  if (!is_utf16(bytes)) return std::string(bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0));
  std::optional<std::string> text = system::utf8_from_utf16(bytes);
  if (!text) file.fail("its UTF-16 is damaged; save it as UTF-8");
  return std::move(*text);
}

}  // namespace bifovea::io
