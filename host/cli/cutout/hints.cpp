#include "cli/cutout/hints.hpp"

#include "cli/common/console.hpp"
#include "cli/common/numbers.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

std::optional<std::vector<int>> parse_hexadecimal_colour(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  unsigned value = 0;
  const char* last = text.data() + text.size();
  if (text.size() != 6 || std::from_chars(text.data(), last, value, 16).ptr != last)
    return std::nullopt;
  const auto byte = [&](int shift) { return static_cast<int>(value >> shift & 255); };
  return std::vector{byte(16), byte(8), byte(0)};
}

}  // namespace

Rect parse_box(const std::string& text) {
  const auto numbers = parse_integers(text, 4);
  if (!numbers || (*numbers)[2] < 1 || (*numbers)[3] < 1) {
    throw ParameterError(concat(
        "--box must be X,Y,W,H, with W and H at least 1, like 137,63,331,339, not \"", text, '"'));
  }
  return {(*numbers)[0], (*numbers)[1], (*numbers)[2], (*numbers)[3]};
}

Rgb parse_colour(const char* option, const std::string& text) {
  auto numbers = parse_integers(text, 3);
  if (!numbers) numbers = parse_hexadecimal_colour(text);
  if (!numbers ||
      std::ranges::any_of(*numbers, [](int value) { return value < 0 || value > 255; })) {
    throw ParameterError(concat(option, " must be like 0,255,0 or 00ff00, not \"", text, '"'));
  }
  const auto channel = [&](int index) { return static_cast<std::uint8_t>((*numbers)[index]); };
  return {channel(0), channel(1), channel(2)};
}

std::string colour_text(Rgb colour) {
  return concat(+colour.red, ',', +colour.green, ',', +colour.blue);
}

Rect clipped_box(Rect box, Size photo) {
  const auto within = [](std::int64_t place, int length) {
    return static_cast<int>(std::clamp<std::int64_t>(place, 0, length));
  };
  const int left = within(box.x, photo.width);
  const int top = within(box.y, photo.height);
  const Rect clipped{left, top, within(std::int64_t{box.x} + box.width, photo.width) - left,
                     within(std::int64_t{box.y} + box.height, photo.height) - top};
  if (clipped.empty())
    throw ParameterError(concat("--box, ", box, ", lies outside the photo of ", photo));
  if (clipped != box) {
    note(concat("--box reaches past the photo of ", photo, ", so it is cut to ", clipped,
                "; its last two numbers are a width and a height"));
  }
  return clipped;
}

Scribbles scribbles_in(const Picture& painted, const std::string& path, HostView<const Rgb> photo,
                       const ScribbleColours& colours, bool has_box) {
  if (painted.size != photo.size()) {
    throw FileError(concat("the scribbles in ", path, " are ", painted.size, ", but the photo is ",
                           photo.size()));
  }
  Scribbles scribbles = find_scribbles(painted, photo, colours);
  const bool lacks_object = scribbles.object_pixels == 0;
  const bool lacks_background = scribbles.background_pixels == 0;
  const std::string stray =
      scribbles.stray_colour ? "paint of about " + colour_text(*scribbles.stray_colour) : "";
  if (has_box ? lacks_object && lacks_background : lacks_object || lacks_background) {
    const std::string object = concat("--object-colour ", colour_text(colours.object));
    const std::string background = concat("--background-colour ", colour_text(colours.background));
    throw FileError(
        concat(path, " has no strokes of ",
               !lacks_background ? object
               : !lacks_object   ? background
                                 : object + " or of " + background,
               stray.empty() ? "" : ", but has " + stray,
               lacks_object == lacks_background ? "" : "; without --box, both kinds are needed"));
  }
  if (!stray.empty())
    note(concat(path, " has ", stray,
                ", which is neither --object-colour nor --background-colour and marks nothing"));
  return scribbles;
}

}  // namespace bifovea::cli
