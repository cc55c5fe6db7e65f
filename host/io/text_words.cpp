#include "host/io/text_words.hpp"

namespace bifovea::io {
namespace {

constexpr std::size_t longest_word = 40;

bool is_space(int letter) {
  return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

}  // namespace

TextWords::TextWords(Reader& file) : content_(file), piece_(content_.take_some()) {
  if (piece_.starts_with("\xef\xbb\xbf")) {
    piece_.remove_prefix(3);
  } else if (piece_.starts_with("\xff\xfe") || piece_.starts_with("\xfe\xff")) {
    utf16_ = piece_[0] == '\xff' ? std::endian::little : std::endian::big;
    piece_.remove_prefix(2);
  }
}

int TextWords::next_byte() {
  if (piece_.empty()) piece_ = content_.take_some();
  if (piece_.empty()) return end_of_file;
  const auto byte = static_cast<unsigned char>(piece_.front());
  piece_.remove_prefix(1);
  return byte;
}

int TextWords::next_letter() {
  const int first = next_byte();
  if (!utf16_ || first == end_of_file) return first;
  const int second = next_byte();
  if (second == end_of_file) return second;
  return utf16_ == std::endian::little ? second << 8 | first : first << 8 | second;
}

std::string_view TextWords::next() {
  word_.clear();
  while (word_.size() < longest_word) {
    const int letter = next_letter();
    if (letter == end_of_file) break;
    if (!is_space(letter)) {
      word_line_ = line_;
      word_ += letter > ' ' && letter <= '~' ? static_cast<char>(letter) : '?';
      continue;
    }
    if (letter == '\n') ++line_;
    if (!word_.empty()) return word_;
  }
  if (word_.size() == longest_word) word_ += "...";
  return word_;
}

}  // namespace bifovea::io
