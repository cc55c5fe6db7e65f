#pragma once

#include "io/inflating_reader.hpp"

namespace bifovea::io {

/// The words of a text file, plain or gzipped, between any white space.
class TextWords {
 public:
  explicit TextWords(Reader& file);

  /// Empty at the end. An overlong word is cut short. Valid until the next call.
  std::string_view next();
  /// The line of the last word, from 1.
  [[nodiscard]] std::size_t line() const { return word_line_; }
  [[nodiscard]] bool was_cut_off() const { return content_.was_cut_off(); }

 private:
  static constexpr int end_of_file = -1;

  int next_letter();

  InflatingReader content_;
  std::string decoded_;
  std::string_view piece_;
  std::string word_;
  std::size_t line_ = 1;
  std::size_t word_line_ = 1;
};

}  // namespace bifovea::io
