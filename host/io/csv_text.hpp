#pragma once

#include <string>
#include <string_view>

namespace bifovea::io {

/// A quoted field. It gets an apostrophe in front if a spreadsheet would take it for a formula.
std::string csv_text(std::string_view text);

}  // namespace bifovea::io
