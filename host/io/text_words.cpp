#include "io/text_words.hpp"
#include "io/text.hpp"

namespace bifovea::io {
namespace {

constexpr std::size_t longest_text_word = 40;

bool is_space(int letter) {
  return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

}  // namespace

TextWords::TextWords(Reader& file) : content_(file), decoded_(content_.take_some()) {
  for (bool takes_all = is_utf16(decoded_); takes_all;) {
    const std::string_view more = content_.take_some();
    decoded_ += more;
    takes_all = !more.empty();
  }
  decoded_ = decode_text(file, decoded_);
  piece_ = decoded_;
}

int TextWords::next_letter() {
  if (piece_.empty()) piece_ = content_.take_some();
  if (piece_.empty()) return end_of_file;
  const auto byte = static_cast<unsigned char>(piece_.front());
  piece_.remove_prefix(1);
  return byte;
}

std::string_view TextWords::next() {
  word_.clear();
  while (word_.size() < longest_text_word) {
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
  if (word_.size() == longest_text_word) word_ += "...";
  return word_;
}

}  // namespace bifovea::io
