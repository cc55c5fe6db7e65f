#include <bifovea/grid_file.hpp>
#include <charconv>
#include <limits>

#include "io/text_words.hpp"

namespace bifovea {
namespace {

using detail::concat;

constexpr std::int32_t largest_cost = std::numeric_limits<std::int32_t>::max();

struct Block {
  const char* name;
  Size size;
  std::int32_t least;
};

class GridParser {
 public:
  explicit GridParser(io::Reader& file) : file_(file), words_(file_) {}

  GridEnergy parse() {
    const Size size = read_header();
    const Block truth{"the ground truth", size, -largest_cost};
    for (std::size_t i = 0; i < size.area(); ++i) read_value(truth, i);
    GridEnergy energy{
        read_plane({"the costs of label 0", size, -largest_cost}, size),
        read_plane({"the costs of label 1", size, -largest_cost}, size),
        read_plane({"the horizontal weights", {size.width - 1, size.height}, 0}, size),
        read_plane({"the vertical weights", {size.width, size.height - 1}, 0}, size)};
    if (const std::string_view extra = words_.next(); !extra.empty()) {
      file_.fail(concat("line ", words_.line(), ": \"", extra,
                        "\" follows the last block, the vertical weights, where ",
                        Size{size.width, size.height - 1}.area(),
                        " values were expected for a grid of ", size));
    }
    if (words_.was_cut_off()) file_.fail("its gzip data is truncated, so it cannot be checked");
    return energy;
  }

 private:
  Size read_header() {
    const Block header{"the header (width, height, labels)", {3, 1}, 0};
    const int width = read_value(header, 0);
    const int height = read_value(header, 1);
    if (const int labels = read_value(header, 2); labels != 2) {
      file_.fail(concat("the header gives ", labels, " labels, and a cut has 2"));
    }
    has_header_ = true;
    return file_.checked_size(width, height);
  }

  std::int32_t read_value(const Block& block, std::size_t index) {
    const std::string_view word = words_.next();
    if (word.empty()) {
      file_.fail(concat(words_.was_cut_off() ? "its gzip data is truncated: it" : "it", " ends in ",
                        block.name, ", after ", index, " of the ", block.size.area(),
                        " values expected"));
    }
    const std::string_view digits =
        word.substr(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0);
    const char* last = digits.data() + digits.size();
    std::int32_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), last, value);
    if (error == std::errc() && end == last && value >= block.least) return value;
    const std::size_t width = block.size.width;
    file_.fail(
        concat("line ", words_.line(), ": \"", word, "\" is not a whole number from ", block.least,
               " to ", largest_cost, "; it is value ", index + 1, " of the ", block.size.area(),
               " expected in ", block.name,
               has_header_ ? concat(", at pixel (", index % width, ", ", index / width, ')') : ""));
  }

  /// The plane is made only once its values are there: a header alone takes no memory.
  HostImage<std::int32_t> read_plane(const Block& block, Size grid) {
    std::vector<std::int32_t> values;
    while (values.size() < block.size.area()) values.push_back(read_value(block, values.size()));
    HostImage<std::int32_t> plane(grid);
    for (int y = 0; y < block.size.height; ++y) {
      std::copy_n(values.begin() + std::ptrdiff_t{y} * block.size.width, block.size.width,
                  &plane(0, y));
    }
    return plane;
  }

  io::Reader& file_;
  io::TextWords words_;
  bool has_header_ = false;
};

}  // namespace

GridEnergy read_grid_energy(const std::filesystem::path& path) {
  io::Reader file(path);
  return file.naming_lack_of_memory([&] { return GridParser(file).parse(); });
}

}  // namespace bifovea
