#include "io/mot_file.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <tuple>
#include <utility>

#include "io/text.hpp"

namespace bifovea::io {
namespace {

constexpr std::size_t most_mot_mebibytes = 1024;
constexpr std::size_t least_mot_columns = 6, used_mot_columns = 7;
constexpr std::array mot_columns{"frame", "id", "left", "top", "width", "height", "score"};
constexpr double largest_mot_place = 1e6, last_mot_frame = 1e15, highest_mot_score = 1e29;
constexpr double least_mot_extent = 0.01;

std::string_view without_padding(std::string_view text) {
  constexpr std::string_view padding = " \t\"";
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

/// Spreadsheets that write decimal commas part their cells with semicolons or tabs.
std::vector<std::string> cells_of(std::string_view row) {
  const bool has_tabs =
      std::ranges::count(row, '\t') >= 5 && row.find(",\t") == std::string_view::npos;
  const char separator = row.find(';') != std::string_view::npos   ? ';'
                         : has_tabs                                ? '\t'
                         : row.find(',') != std::string_view::npos ? ','
                                                                   : ' ';
  std::vector<std::string> cells;
  while (!row.empty() && cells.size() < used_mot_columns) {
    const std::string_view cell =
        row.substr(0, row.find_first_of(separator == ' ' ? " \t" : std::string{separator}));
    row.remove_prefix(std::min(cell.size() + 1, row.size()));
    if (separator == ' ' && cell.empty()) continue;
    std::ranges::replace(cells.emplace_back(without_padding(cell)), ',', '.');
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::optional<double> number_in(std::string_view cell) {
  if (cell.starts_with('+')) cell.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  return error == std::errc() && end == cell.data() + cell.size() ? std::optional(value)
                                                                  : std::nullopt;
}

void add_row(DetectionFile& found, const std::vector<std::string>& cells, const Reader& file,
             std::size_t line) {
  if (cells.size() < least_mot_columns) {
    file.fail(detail::concat("line ", line, " has ", cells.size(),
                             " of the values frame,id,left,top,width,height,score"));
  }
  const auto value = [&](std::size_t column, double limit) {
    const auto number = number_in(cells[column]);
    if (number && std::abs(*number) <= limit) return *number;
    file.fail(detail::concat("the ", mot_columns[column], " on line ", line, " is ",
                             number ? "not finite, or far too large" : "not a number"));
  };
  const double frame = value(0, last_mot_frame);
  if (frame < 0 || frame != std::floor(frame))
    file.fail(detail::concat("the frame on line ", line, " is not a whole number of 0 or more"));
  const Detection box{value(2, largest_mot_place), value(3, largest_mot_place),
                      value(4, largest_mot_place), value(5, largest_mot_place),
                      cells.size() > least_mot_columns ? value(6, highest_mot_score) : 1};
  if (box.width < least_mot_extent || box.height < least_mot_extent) {
    ++found.empty_boxes;
  } else {
    found.frames[static_cast<std::int64_t>(frame)].push_back(box);
  }
}

}  // namespace

DetectionFile read_detections(Reader& file) {
  const std::string text = decode_text(file, file.take_rest(most_mot_mebibytes, "detections"));
  DetectionFile found;
  bool may_be_heading = true;
  std::string_view rest = text;
  for (std::size_t line = 1; !rest.empty(); ++line) {
    const std::string_view row = rest.substr(0, rest.find_first_of("\r\n"));
    rest.remove_prefix(row.size());
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : rest.empty() ? 0 : 1);
    const std::vector<std::string> cells = cells_of(row);
    if (cells.empty() || cells[0].starts_with('#') || row.starts_with("sep=")) continue;
    const bool is_heading =
        std::exchange(may_be_heading, false) && cells.size() >= least_mot_columns &&
        std::ranges::none_of(cells, [](const auto& cell) { return number_in(cell).has_value(); });
    if (!is_heading) add_row(found, cells, file, line);
  }
  for (auto& [frame, boxes] : found.frames) {
    std::ranges::sort(boxes, {}, [](const Detection& box) {
      return std::tuple(box.x, box.y, box.width, box.height, box.score);
    });
  }
  return found;
}

std::string mot_rows(const TrackedFrame& frame, std::int64_t offset) {
  std::string rows;
  for (const TrackedBox& box : frame.boxes) {
    rows.append(std::to_string(frame.number + offset)).append(",").append(std::to_string(box.id));
    for (const double value : {box.x, box.y, box.width, box.height}) {
      std::array<char, 64> digits{};
      const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                         std::chars_format::fixed, 2);
      rows.append(",").append(digits.data(), written.ptr);
    }
    rows += ",1,-1,-1,-1\n";
  }
  return rows;
}

}  // namespace bifovea::io
