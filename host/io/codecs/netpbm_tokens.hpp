// The text that PNM and PFM share: words apart by white space, and comments from # to the line's
// end.
#pragma once

#include "io/reader.hpp"

namespace bifovea::io {

void skip_blanks(Reader& reader);

std::string take_word(Reader& reader);

/// `what` names the number in the message if it is not one.
std::uint64_t take_number(Reader& reader, const char* what);

Size take_size(Reader& reader);

/// Moves past the white space that ends a header, before `data_bytes` bytes of binary data.
void end_header(Reader& reader, std::size_t data_bytes);

}  // namespace bifovea::io
