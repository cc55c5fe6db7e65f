#pragma once

#include <set>
#include <vector>

#include "cli/outputs/file_owners.hpp"
#include "cli/outputs/placement.hpp"

namespace bifovea::cli {

/// The files of one ending that an output writes in a folder, one for each frame or photo.
///
/// A file that replaces nothing appears at once, so that a live run can be watched. The others wait
/// under hidden names. Unless keep() is called, all go when this does, with any folder that it
/// made.
class FileSeries {
 public:
  /// `option` is as "--masks".
  FileSeries(const FileOwners& owners, std::string option, std::filesystem::path folder,
             std::string ending);
  FileSeries(const FileSeries&) = delete;
  FileSeries& operator=(const FileSeries&) = delete;
  ~FileSeries();

  [[nodiscard]] const std::string& option() const { return option_; }
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] const std::string& ending() const { return ending_; }

  /// Its files are all named, or else all numbered, one after another.
  void write_named(const std::string& stem, std::string_view bytes);
  void write_numbered(std::int64_t number, std::string_view bytes);

  /// Whether the file is of this run, or of the one whose numbering it goes on with.
  [[nodiscard]] bool has_written(const std::filesystem::path& file) const;
  /// The number in a name such as 000042.png.
  static std::optional<std::int64_t> number_of(const std::filesystem::path& file);

  [[nodiscard]] std::size_t count() const { return is_waiting_.size(); }
  /// Nothing for a file that is in place.
  [[nodiscard]] std::optional<Move> move_of(std::size_t index) const;
  void keep() { is_kept_ = true; }

 private:
  void make_folder();
  void write_next(std::string_view bytes);
  [[nodiscard]] std::filesystem::path path_of(std::size_t index) const;
  [[nodiscard]] Move hidden_move(std::size_t index) const;

  const FileOwners& owners_;
  std::string option_;
  std::filesystem::path folder_;
  std::string ending_;
  std::uint32_t token_;  ///< Sets its hidden names apart from those of other runs.
  std::set<std::string> stems_;
  std::vector<const std::string*> stems_in_order_;
  std::int64_t first_number_ = 0;
  std::vector<bool> is_waiting_;
  std::vector<std::filesystem::path> made_folders_;  ///< The innermost first.
  bool is_kept_ = false;
};

}  // namespace bifovea::cli
