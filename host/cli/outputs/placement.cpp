#include "cli/outputs/placement.hpp"

#include <bifovea/error.hpp>

namespace bifovea::cli {
namespace {

namespace fs = std::filesystem;

fs::path older_of(const Move& move) {
  return fs::path(move.hidden) += ".old";
}

/// A second link keeps the older file, so that its name is never missing. FAT has no links.
std::error_code make(const Move& move) {
  std::error_code error;
  std::error_code ignored;
  if (fs::is_directory(move.target, ignored))
    return std::make_error_code(std::errc::is_a_directory);
  if (fs::exists(move.target, ignored)) {
    fs::create_hard_link(move.target, older_of(move), error);
    if (error) fs::rename(move.target, older_of(move), error);
  }
  if (!error) fs::rename(move.hidden, move.target, error);
  return error;
}

void undo(const Move& move, bool was_made) {
  std::error_code error;
  fs::rename(older_of(move), move.target, error);
  // Renaming one link of a file onto another leaves both.
  if (!error) {
    fs::remove(older_of(move), error);
  } else if (was_made && error == std::errc::no_such_file_or_directory) {
    fs::remove(move.target, error);
  }
}

}  // namespace

void place_together(std::size_t count,
                    const std::function<std::optional<Move>(std::size_t)>& move) {
  for (std::size_t next = 0; next < count; ++next) {
    const std::optional<Move> tried = move(next);
    const std::error_code error = tried ? make(*tried) : std::error_code();
    if (!error) continue;
    for (std::size_t i = 0; i <= next; ++i) {
      if (const auto earlier = move(i)) undo(*earlier, i < next);
    }
    throw FileError("cannot write " + tried->target.string() + ": " + error.message());
  }
  std::error_code ignored;
  for (std::size_t i = 0; i < count; ++i) {
    if (const auto made = move(i)) fs::remove(older_of(*made), ignored);
  }
}

}  // namespace bifovea::cli
