#include "video/frame_order.hpp"

#include <algorithm>
#include <bifovea/error.hpp>

namespace bifovea::video {
namespace {

namespace fs = std::filesystem;
using detail::concat;

/// Takes the next run of digits, less its leading zeros, or else one letter.
std::pair<std::size_t, std::string_view> take_part(std::string_view& text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  std::string_view part = text.substr(0, std::max<std::size_t>(digits, 1));
  text.remove_prefix(part.size());
  if (digits == 0) return {part[0] < '0' ? 0 : std::string_view::npos, part};
  part.remove_prefix(std::min(part.find_first_not_of('0'), digits - 1));
  return {part.size(), part};
}

/// A file's stem, such as "cam1_0042", as the text "cam#_#" and the numbers 1 and 0042.
struct Name {
  explicit Name(const fs::path& path) : file(path.filename().string()) {
    for (const char letter : path.stem().string()) {
      const bool is_digit = letter >= '0' && letter <= '9';
      if (is_digit && !pattern.ends_with(number_mark)) numbers.emplace_back();
      if (is_digit) numbers.back() += letter;
      if (!is_digit || !pattern.ends_with(number_mark)) pattern += is_digit ? number_mark : letter;
    }
  }

  /// Without its leading zeros.
  [[nodiscard]] std::string_view value(std::size_t field) const {
    std::string_view digits = numbers[field];
    return take_part(digits).second;
  }

  /// The pattern up to a field, with that field's mark.
  [[nodiscard]] std::string_view through(std::size_t field) const {
    std::size_t end = 0;
    for (std::size_t i = 0; i <= field; ++i) end = pattern.find(number_mark, end) + 1;
    return std::string_view(pattern).substr(0, end);
  }

  static constexpr char number_mark = '/';  // No name holds it.
  std::string file;
  std::string pattern;
  std::vector<std::string> numbers;
};

using Names = std::vector<Name>;

/// The first name that differs from the one before it in what `aspect` gives, or the end.
template <class Aspect>
Names::const_iterator first_change(const Names& names, const Aspect& aspect) {
  const auto before = std::ranges::adjacent_find(names, std::ranges::not_equal_to(), aspect);
  return before == names.end() ? before : before + 1;
}

/// Of names of one pattern.
std::vector<std::size_t> changing_fields(const Names& names) {
  std::vector<std::size_t> fields;
  for (std::size_t field = 0; field < names[0].numbers.size(); ++field) {
    if (first_change(names, [&](const Name& name) { return name.value(field); }) != names.end())
      fields.push_back(field);
  }
  return fields;
}

std::string quoting(Names::const_iterator name) {
  return concat(name->file, " follows ", (name - 1)->file);
}

/// A number that is not to be read as a whole one, or not ahead of those after it.
std::optional<std::string> doubt_about_field(const Names& names, std::size_t field) {
  const Name& first = names[0];
  const auto length = [&](const Name& name) { return name.numbers[field].size(); };
  if (const auto other = first_change(names, length);
      first.through(field).ends_with("/./") && other != names.end()) {
    return concat("their decimals differ in length and count as whole numbers: ", quoting(other));
  }
  const auto changed = first_change(names, [&](const Name& name) { return name.value(field); });
  if (first.through(field) == "-/" || first.through(field).ends_with("_-/"))
    return concat("a minus sign is not read as one: ", quoting(changed));
  for (std::size_t year = std::max<std::size_t>(field + 1, 2);
       year <= field + 2 && year < first.numbers.size(); ++year) {
    const std::string& digits = first.numbers[year];
    const bool ends_a_date =
        digits.size() == 4 && (digits.starts_with("19") || digits.starts_with("20")) &&
        first.numbers[year - 1].size() <= 2 && first.numbers[year - 2].size() <= 2;
    if (ends_a_date) return concat("their dates do not start with the year: ", quoting(changed));
  }
  return std::nullopt;
}

/// In a counter that mostly goes up by 1.
std::optional<std::string> doubt_about_gaps(const Names& names, std::size_t field) {
  const auto number = [&](const Name& name) {
    return std::strtoull(name.numbers[field].c_str(), nullptr, 10);
  };
  std::vector<Names::const_iterator> gaps;
  for (auto name = names.begin() + 1; name != names.end(); ++name) {
    if (number(*name) != number(*(name - 1)) + 1) gaps.push_back(name);
  }
  if (gaps.empty() || 2 * gaps.size() >= names.size()) return std::nullopt;
  return concat("frames are missing, or their counter started again: ", quoting(gaps[0]));
}

std::optional<std::string> doubt_about(const Names& names) {
  if (const auto other = first_change(names, &Name::pattern); other != names.end())
    return concat("they are not named by one numbered pattern: ", quoting(other));
  const auto same_numbers = [](const Name& a, const Name& b) {
    for (std::size_t field = 0; field < a.numbers.size(); ++field) {
      if (a.value(field) != b.value(field)) return false;
    }
    return true;
  };
  if (const auto twice = std::ranges::adjacent_find(names, same_numbers); twice != names.end())
    return concat("two have one number: ", quoting(twice + 1));
  const std::vector<std::size_t> fields = changing_fields(names);
  for (const std::size_t field : fields) {
    if (auto doubt = doubt_about_field(names, field)) return doubt;
  }
  return fields.size() == 1 ? doubt_about_gaps(names, fields[0]) : std::nullopt;
}

/// What tells each frame from the others of its camera: the numbers that change, or else the stem.
std::vector<std::string> marks_of(const std::vector<fs::path>& frames) {
  const Names names(frames.begin(), frames.end());
  const bool is_numbered = first_change(names, &Name::pattern) == names.end();
  const std::vector<std::size_t> fields =
      is_numbered ? changing_fields(names) : std::vector<std::size_t>();
  std::vector<std::string> marks;
  for (std::size_t i = 0; i < names.size(); ++i) {
    std::string& mark = marks.emplace_back(is_numbered ? "" : frames[i].stem().string());
    for (const std::size_t field : fields) mark.append(names[i].value(field)) += ' ';
  }
  return marks;
}

}  // namespace

bool in_natural_order(std::string_view a, std::string_view b) {
  std::string_view rest_a = a;
  std::string_view rest_b = b;
  while (!rest_a.empty() && !rest_b.empty()) {
    const auto part_a = take_part(rest_a);
    const auto part_b = take_part(rest_b);
    if (part_a != part_b) return part_a < part_b;
  }
  return rest_a.empty() != rest_b.empty() ? rest_a.empty() : a < b;
}

std::optional<std::string> doubt_about_order(const std::vector<fs::path>& frames) {
  if (frames.size() < 2) return std::nullopt;
  const auto doubt = doubt_about(Names(frames.begin(), frames.end()));
  if (!doubt) return std::nullopt;
  return concat("the frames of ", frames[0].parent_path().string(),
                " are taken in the order of their names, but ", *doubt);
}

std::optional<std::string> doubt_about_pairs(const std::vector<fs::path>& left,
                                             const std::vector<fs::path>& right) {
  const std::vector<std::string> left_marks = marks_of(left);
  const std::vector<std::string> right_marks = marks_of(right);
  for (std::size_t i = 0; i < left.size(); ++i) {
    if (left_marks[i] == right_marks[i] || left[i].stem() == right[i].stem()) continue;
    return concat("the images are paired in order, though their names do not match: ",
                  left[i].string(), " goes with ", right[i].string());
  }
  return std::nullopt;
}

}  // namespace bifovea::video
