#pragma once

#include "io/reader.hpp"

namespace bifovea::io {

/// Throws a FileError for a JPEG that would take far longer to decode than its length suggests.
/// Each scan is a pass over the whole image, and may be only a few bytes long. `rest` is the file
/// from the data of its first scan on.
void check_jpeg_scans(const Reader& reader, Size size, std::string_view rest);

}  // namespace bifovea::io
