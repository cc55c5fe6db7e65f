// What the words of `cutout` say about the object.
#pragma once

#include <bifovea/scribbles.hpp>
#include <string>

namespace bifovea::cli {

/// These throw a ParameterError that names the option.
Rect parse_box(const std::string& text);
Rgb parse_colour(const char* option, const std::string& text);

std::string colour_text(Rgb colour);

/// The part that lies in the photo, with a note if that is not all.
Rect clipped_box(Rect box, Size photo);

/// Throws a FileError if the file lacks the marks that are needed.
Scribbles scribbles_in(const Picture& painted, const std::string& path, HostView<const Rgb> photo,
                       const ScribbleColours& colours, bool has_box);

}  // namespace bifovea::cli
