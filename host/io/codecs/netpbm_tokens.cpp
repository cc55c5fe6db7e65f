#include "io/codecs/netpbm_tokens.hpp"

#include <charconv>

namespace bifovea::io {
namespace {

constexpr std::size_t longest_word = 64;

bool next_is_one_of(Reader& reader, std::string_view letters) {
  return reader.peek(1).find_first_of(letters) == 0;
}

/// Stops before the line's end.
void skip_comment(Reader& reader) {
  if (reader.peek(1) != "#") return;
  while (!reader.peek(1).empty() && !next_is_one_of(reader, "\r\n")) reader.take(1);
}

}  // namespace

void skip_blanks(Reader& reader) {
  for (skip_comment(reader); next_is_one_of(reader, " \t\r\n\v\f"); skip_comment(reader)) {
    reader.take(1);
  }
}

std::string take_word(Reader& reader) {
  skip_blanks(reader);
  std::string word(reader.take(1));
  while (word.size() < longest_word && !reader.peek(1).empty() &&
         !next_is_one_of(reader, " \t\r\n\v\f#")) {
    word += reader.take(1);
  }
  return word;
}

std::uint64_t take_number(Reader& reader, const char* what) {
  const std::string word = take_word(reader);
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error == std::errc::result_out_of_range) reader.fail(detail::concat(what, " is too large"));
  if (end != word.data() + word.size()) reader.fail(detail::concat(what, " is not a whole number"));
  return value;
}

Size take_size(Reader& reader) {
  const std::uint64_t width = take_number(reader, "the width");
  return reader.checked_size(width, take_number(reader, "the height"));
}

void end_header(Reader& reader, std::size_t data_bytes) {
  skip_comment(reader);
  // The format allows one byte, so CR LF is a line end only if the data is whole after both.
  const bool windows_line_end =
      reader.peek(2) == "\r\n" && reader.peek(data_bytes + 2).size() == data_bytes + 2;
  reader.take(windows_line_end ? 2 : 1);
}

}  // namespace bifovea::io
