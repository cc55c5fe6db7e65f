#include "io/cascades/cascade_file.hpp"

#include <bifovea/internal/sparse_model.hpp>
#include <bifovea/io.hpp>

#include "io/cascades/cascade_xml.hpp"
#include "io/reader.hpp"
#include "io/text.hpp"

namespace bifovea {
namespace {

/// A hundred times the largest of OpenCV's.
constexpr std::size_t most_mebibytes = 256;

constexpr const char* no_cascade =
    "it is neither one of OpenCV's XML cascades nor a model from bifovea train";

bool starts_like_xml(std::string_view start) {
  if (start.starts_with("\xef\xbb\xbf")) start.remove_prefix(3);
  const std::size_t first = start.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && start[first] == '<';
}

std::string take_all(io::Reader& reader) {
  const std::string_view start = reader.peek(4096);
  if (start.empty()) reader.fail("the file is empty");
  const bool is_model = sparse::looks_like_model(start);
  if (!is_model && !io::is_utf16(start) && !starts_like_xml(start)) reader.fail(no_cascade);
  const std::string_view bytes = reader.take_rest(most_mebibytes, "a cascade");
  return io::is_utf16(bytes) ? io::decode_text(reader, bytes) : std::string(bytes);
}

}  // namespace

std::string io::read_cascade_bytes(const std::filesystem::path& path) {
  Reader reader(path);
  return reader.naming_lack_of_memory([&] { return take_all(reader); });
}

Cascade io::decode_cascade(std::string_view bytes) {
  if (sparse::looks_like_model(bytes)) return sparse::make_cascade(sparse::decode_model(bytes));
  if (!starts_like_xml(bytes)) throw FileError(no_cascade);
  try {
    return faces::make_cascade(parse_cascade_xml(bytes));
  } catch (const ParameterError& error) {
    throw FileError(error.what());
  }
}

Cascade read_cascade(const std::filesystem::path& path) {
  io::Reader reader(path);
  return reader.naming_lack_of_memory([&] {
    const std::string bytes = take_all(reader);
    try {
      return io::decode_cascade(bytes);
    } catch (const FileError& error) {
      reader.fail(error.what());
    }
  });
}

}  // namespace bifovea
