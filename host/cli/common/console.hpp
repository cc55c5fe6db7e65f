// Results go to standard output; everything else to standard error.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace bifovea::cli {

/// Of the command's own words. From then on, no message shows a password that one of them holds.
void hide_passwords_of(const std::vector<std::string>& words);

/// It is also kept for print_json(). Any thread may make one.
void note(std::string_view message);
void report_error(std::string_view message);

/// Throws a FileError if standard output does not take it.
void print(std::string_view text);
/// From here on print() writes to standard error, since an output has standard output.
void give_up_standard_output();

std::string json_text(const nlohmann::ordered_json& object);
/// A command's result, with the run's `notes`, and what it `passed_over` or left `stale`.
void print_json(nlohmann::ordered_json object);

/// These only add to those two lists.
void list_passed_over(const std::string& file, const std::string& reason);
void list_stale(const std::string& file);

/// Columns as wide as their longest cell.
void print_table(const std::vector<std::vector<std::string>>& rows);

std::string fixed(double value, int decimals);
/// "1 face", "2 faces".
std::string counted(std::int64_t count, const char* noun);

/// The first few, and how many more --json lists.
std::string listed(const std::vector<std::string>& files);

/// A bar that shows only on a terminal, and is wiped at the end.
class ProgressBar {
 public:
  /// With 0 steps, their number is not known, and only the label shows.
  explicit ProgressBar(std::size_t steps);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void start_step(std::string_view label) { show(started_++, label); }
  void show(std::size_t done, std::string_view label) const;

 private:
  bool shown_;
  std::size_t steps_;
  std::size_t started_ = 0;
};

}  // namespace bifovea::cli
