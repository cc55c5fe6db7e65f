#include <bifovea/measurements.hpp>

namespace bifovea {
namespace {

const std::vector<double>& column_of(const ResultTable& table, const char* name) {
  const auto found = table.columns.find(name);
  if (found != table.columns.end()) return found->second;
  throw ParameterError(detail::concat("the table is another operation's: it has no ", name));
}

/// One place of a table's columns.
struct TablePlace {
  [[nodiscard]] double number(const char* name) const { return column_of(table, name).at(index); }
  [[nodiscard]] int whole(const char* name) const { return static_cast<int>(number(name)); }
  [[nodiscard]] Intensities intensities() const {
    return {number("min"), number("max"), number("mean"), number("std"), number("sum")};
  }

  const ResultTable& table;
  std::size_t index;
};

}  // namespace

std::vector<Statistics> statistics_in(const ResultTable& table) {
  std::vector<Statistics> channels(column_of(table, "pixels").size());
  for (std::size_t i = 0; i < channels.size(); ++i) {
    const TablePlace at{table, i};
    channels[i] = {at.intensities(),
                   {at.whole("min_x"), at.whole("min_y")},
                   {at.whole("max_x"), at.whole("max_y")},
                   at.whole("pixels")};
  }
  return channels;
}

std::vector<MeasuredRegion> regions_in(const ResultTable& table) {
  std::vector<MeasuredRegion> regions(column_of(table, "label").size());
  const std::size_t channels = table.columns.contains("mean") ? table.channels : 0;
  for (std::size_t i = 0; i < regions.size(); ++i) {
    const TablePlace at{table, i};
    regions[i] = {at.whole("label"),
                  {at.whole("x"), at.whole("y"), at.whole("w"), at.whole("h")},
                  at.whole("area"),
                  at.number("cx"),
                  at.number("cy"),
                  at.number("perimeter"),
                  at.number("major_axis"),
                  at.number("minor_axis"),
                  at.number("eccentricity"),
                  at.number("orientation"),
                  {}};
    for (std::size_t channel = 0; channel < channels; ++channel)
      regions[i].channels.push_back(TablePlace{table, i * channels + channel}.intensities());
  }
  return regions;
}

std::vector<Contour> contours_in(const ResultTable& table) {
  const std::vector<double>& numbers = column_of(table, "contour");
  const std::vector<double>& x = column_of(table, "x");
  const std::vector<double>& y = column_of(table, "y");
  std::vector<Contour> all;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (i == 0 || numbers[i] != numbers[i - 1]) all.emplace_back();
    all.back().push_back({static_cast<int>(x.at(i)), static_cast<int>(y.at(i))});
  }
  return all;
}

}  // namespace bifovea
