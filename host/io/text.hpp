// Text files are UTF-8, or UTF-16 as Windows saves it, with a byte-order mark.
#pragma once

#include <string>
#include <string_view>

#include "io/reader.hpp"

namespace bifovea::io {

bool is_utf16(std::string_view start);

/// Bytes from `file` as UTF-8 with no byte-order mark. Only UTF-8 may come a piece at a time.
std::string decode_text(const Reader& file, std::string_view bytes);

}  // namespace bifovea::io
