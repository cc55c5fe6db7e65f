#include "io/saved_state_file.hpp"

#include <limits>

#include <bifovea/internal/saved_state.hpp>

#include "io/reader.hpp"

namespace bifovea::io {

std::string read_saved_state(const std::filesystem::path& path) {
  Reader reader(path);
  // Whatever else the name stands for, it is not read whole.
  std::string_view saved = reader.peek(saved_state_magic.size());
  if (saved == saved_state_magic) saved = reader.peek(std::numeric_limits<std::size_t>::max());
  try {
    check_envelope(saved);
  } catch (const FileError& error) {
    reader.fail(error.what());
  }
  return reader.naming_lack_of_memory([&] { return std::string(saved); });
}

}  // namespace bifovea::io
