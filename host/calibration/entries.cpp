#include "calibration/entries.hpp"

#include <charconv>
#include <cmath>

#include <bifovea/internal/text.hpp>

#include "io/text.hpp"

namespace bifovea::calibration {
namespace {

using detail::concat;

constexpr std::size_t most_entries = std::size_t{1} << 16;
constexpr std::size_t longest_text = 200;
constexpr std::size_t longest_kitti_file = std::size_t{1} << 16;

std::string plain(std::string_view key) {
  std::string letters = detail::lower_case(key);
  std::erase_if(letters, [](char c) { return c == '_' || c == '.' || c == '-' || c == ' '; });
  return letters;
}

/// By the first mark outside a comment.
Syntax syntax_of(std::string_view text) {
  constexpr const char* marks = "<=:{[#";
  std::size_t mark = text.find_first_of(marks);
  while (mark != std::string_view::npos && text[mark] == '#') {
    mark = text.find_first_of(marks, text.find('\n', mark));
  }
  const std::string_view rest = text.substr(std::min(mark, text.size()));
  if (rest.starts_with('<')) return Syntax::xml;
  if (rest.starts_with('=')) return Syntax::assignments;
  if (rest.starts_with('{')) return Syntax::json;
  if (rest.starts_with("[image]")) return Syntax::ini;
  return has_kitti_projection(text.substr(0, longest_kitti_file)) ? Syntax::rows : Syntax::yaml;
}

std::vector<Entries> parse(Syntax syntax, std::string_view text) {
  if (syntax == Syntax::ini) return parse_ini(text);
  if (syntax == Syntax::assignments) return {parse_assignments(text)};
  if (syntax == Syntax::rows) return {parse_rows(text)};
  if (syntax == Syntax::json) return {parse_json(text)};
  return {syntax == Syntax::xml ? parse_xml(text) : parse_yaml(text)};
}

std::vector<File> take_entries(io::Reader& reader) {
  const std::string text =
      io::decode_text(reader, reader.take_rest(most_mebibytes, "a calibration"));
  if (text.find('\0') != std::string::npos) reader.fail(concat("it is not text; ", known_kinds));
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) reader.fail("the file is empty");
  const Syntax syntax = syntax_of(text);
  std::vector<File> files;
  try {
    for (Entries& entries : parse(syntax, text)) {
      for (Entry& entry : entries) entry.file = reader.name().string();
      files.push_back({reader.name().string(), syntax, std::move(entries)});
    }
  } catch (const ParameterError& error) {
    reader.fail(concat(error.what(), "; ", known_kinds));
  }
  return files;
}

}  // namespace

std::vector<double> Entry::numbers(std::initializer_list<std::size_t> counts) const {
  std::vector<double> values;
  for (const std::string& word : words) {
    const char* end = word.data() + word.size();
    const auto result =
        std::from_chars(word.data() + word.starts_with('+'), end, values.emplace_back());
    if (result.ec != std::errc() || result.ptr != end || !std::isfinite(values.back())) {
      fail(concat("holds \"", word.substr(0, 40), "\", which is not a finite number"));
    }
  }
  if (counts.size() > 0 && std::ranges::count(counts, values.size()) == 0) {
    std::string needed;
    for (const std::size_t count : counts) needed += concat(needed.empty() ? "" : " or ", count);
    fail(concat("has ", values.size(), values.size() < most_words ? "" : " or more",
                " numbers, but needs ", needed));
  }
  return values;
}

int Entry::whole(double number) const {
  if (number < 1 || number > max_image_side || number != std::floor(number)) {
    fail(concat("is ", number, ", but must be a whole number from 1 to ", max_image_side));
  }
  return static_cast<int>(number);
}

void Entry::fail(const std::string& reason) const {
  throw FileError(concat("cannot use ", file, ": ", key, ' ', reason));
}

std::string shortened(std::string_view text) {
  return std::string(text.substr(0, longest_text)).append(text.size() > longest_text ? "..." : "");
}

void add_entry(Entries& entries, std::string_view key, const std::vector<std::string_view>& words) {
  if (entries.size() == most_entries) {
    throw ParameterError(concat("it has more than ", most_entries, " keys"));
  }
  Entry& entry = entries.emplace_back(Entry{shortened(key), {}, plain(shortened(key))});
  for (const std::string_view word : words) entry.words.push_back(shortened(word));
}

std::vector<File> read_entries(const std::filesystem::path& path) {
  io::Reader reader(path);
  return reader.naming_lack_of_memory([&] { return take_entries(reader); });
}

const Entry* find(const Entries& entries, const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    const Entry* found = nullptr;
    for (const Entry& entry : entries) {
      if (entry.plain_key != key) continue;
      if (found != nullptr && found->words != entry.words) {
        entry.fail(concat("differs from the ", found->key, " already read from ", found->file));
      }
      found = &entry;
    }
    if (found != nullptr) return found;
  }
  return nullptr;
}

}  // namespace bifovea::calibration
