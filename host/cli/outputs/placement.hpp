#pragma once

#include <filesystem>
#include <functional>
#include <optional>

namespace bifovea::cli {

/// A whole file under a hidden name, and the name beside it that it is to get.
struct Move {
  std::filesystem::path hidden;
  std::filesystem::path target;
};

/// Makes the moves numbered below `count`, but for those that are nothing. If one fails, the older
/// files come back and a FileError is thrown. A long video has too many moves to list them.
void place_together(std::size_t count, const std::function<std::optional<Move>(std::size_t)>& move);

}  // namespace bifovea::cli
