#include "cli/outputs/file_series.hpp"

#include <bifovea/error.hpp>
#include <bifovea/platform/files.hpp>
#include <charconv>
#include <iomanip>
#include <random>

namespace bifovea::cli {
namespace {

namespace fs = std::filesystem;
using detail::concat;

std::string stem_for(std::int64_t number) {
  return concat(std::setw(6), std::setfill('0'), number);
}

}  // namespace

FileSeries::FileSeries(const FileOwners& owners, std::string option, fs::path folder,
                       std::string ending)
    : owners_(owners),
      option_(std::move(option)),
      folder_(std::move(folder)),
      ending_(std::move(ending)),
      token_(std::random_device{}()) {
  // Noted now, so that each of the series that share a new folder tries to remove it.
  std::error_code error;
  for (fs::path missing = (folder_ / "").parent_path();
       missing.has_relative_path() && !fs::exists(fs::symlink_status(missing, error));
       missing = missing.parent_path()) {
    made_folders_.push_back(missing);
  }
}

FileSeries::~FileSeries() {
  if (is_kept_) return;
  std::error_code ignored;
  for (std::size_t i = 0; i < count(); ++i) {
    const Move move = hidden_move(i);
    if (!system::is_stream(path_of(i)))
      fs::remove(is_waiting_[i] ? move.hidden : move.target, ignored);
  }
  for (const fs::path& made : made_folders_) fs::remove(made, ignored);
}

fs::path FileSeries::path_of(std::size_t index) const {
  const bool is_named = index < stems_in_order_.size();
  return folder_ /
         ((is_named ? *stems_in_order_[index] : stem_for(first_number_ + index)) + ending_);
}

Move FileSeries::hidden_move(std::size_t index) const {
  fs::path target = system::follow_links(path_of(index));
  return {target.parent_path() / concat(".bifovea-", token_, '-', index, ".part"),
          std::move(target)};
}

std::optional<Move> FileSeries::move_of(std::size_t index) const {
  return is_waiting_[index] ? std::optional(hidden_move(index)) : std::nullopt;
}

void FileSeries::make_folder() {
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error) throw FileError("cannot make the folder " + folder_.string() + ": " + error.message());
}

void FileSeries::write_next(std::string_view bytes) {
  if (count() == 0) make_folder();
  const fs::path path = path_of(count());
  if (stems_.empty()) owners_.require_free(path, option_);
  system::PendingFile file(path, bytes, system::Durability::survives_a_crash_of_the_process);
  std::error_code error;
  const bool waits = fs::is_regular_file(path, error);
  if (waits) {
    file.close();
    fs::rename(file.temporary(), hidden_move(count()).hidden, error);
    if (error) throw FileError("cannot write " + path.string() + ": " + error.message());
  } else {
    file.commit();
  }
  is_waiting_.push_back(waits);
}

void FileSeries::write_named(const std::string& stem, std::string_view bytes) {
  stems_in_order_.push_back(&*stems_.insert(stem).first);
  write_next(bytes);
}

void FileSeries::write_numbered(std::int64_t number, std::string_view bytes) {
  if (count() == 0) first_number_ = number;
  write_next(bytes);
}

std::optional<std::int64_t> FileSeries::number_of(const fs::path& file) {
  const std::string stem = file.stem().string();
  std::int64_t number = 0;
  std::from_chars(stem.data(), stem.data() + stem.size(), number);
  return stem == stem_for(number) ? std::optional(number) : std::nullopt;
}

bool FileSeries::has_written(const fs::path& file) const {
  if (file.extension() != ending_) return false;
  if (!stems_.empty()) return stems_.contains(file.stem().string());
  const auto number = number_of(file);
  return number && *number < first_number_ + static_cast<std::int64_t>(count());
}

}  // namespace bifovea::cli
