#include <bifovea/io.hpp>

#include "algorithms/faces/sparse_model.hpp"
#include "host/io/cascade_xml.hpp"
#include "host/io/reader.hpp"

namespace bifovea {
namespace {

/// A hundred times the largest of OpenCV's.
constexpr std::size_t most_bytes = std::size_t{256} << 20;

bool starts_like_xml(std::string_view start) {
  if (start.starts_with("\xef\xbb\xbf")) start.remove_prefix(3);
  const std::size_t first = start.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && start[first] == '<';
}

std::string_view take_all(io::Reader& reader) {
  const std::string_view bytes = reader.take_up_to(most_bytes + 1);
  if (bytes.size() > most_bytes)
    reader.fail("it is over 256 MiB, which is too large for a cascade");
  return bytes;
}

Cascade read_sparse(io::Reader& reader) {
  const std::string_view bytes = take_all(reader);
  try {
    return sparse::make_cascade(sparse::decode_model(bytes));
  } catch (const FileError& error) {
    reader.fail(error.what());
  }
}

}  // namespace

Cascade read_cascade(const std::filesystem::path& path) {
  io::Reader reader(path);
  const std::string_view start = reader.peek(4096);
  if (start.empty()) reader.fail("the file is empty");
  if (sparse::looks_like_model(start)) return read_sparse(reader);
  try {
    if (starts_like_xml(start)) return faces::make_cascade(io::parse_cascade_xml(take_all(reader)));
  } catch (const ParameterError& error) {
    reader.fail(error.what());
  }
  reader.fail("it is neither one of OpenCV's XML cascades nor a model from bifovea train");
}

}  // namespace bifovea
