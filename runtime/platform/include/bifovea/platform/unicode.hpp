// Text in the encodings that Windows tools save.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bifovea::system {

/// UTF-16 with a byte-order mark, as UTF-8. Nothing if it is not valid.
std::optional<std::string> utf8_from_utf16(std::string_view bytes);

}  // namespace bifovea::system
