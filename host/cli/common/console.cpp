#include "cli/common/console.hpp"

#include <atomic>
#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>

#include <bifovea/error.hpp>
#include <mutex>

#include <bifovea/platform/environment.hpp>

#include "video/source_names.hpp"

namespace bifovea::cli {
namespace {

constexpr std::string_view wipe_line = "\r\033[K";

std::atomic<bool> bar_is_on_screen = false;
bool has_standard_output = true;

std::mutex remarks_mutex;
nlohmann::ordered_json remarks{{"notes", nlohmann::ordered_json::array()},
                               {"passed_over", nlohmann::ordered_json::array()},
                               {"stale", nlohmann::ordered_json::array()}};

void keep(const char* list, nlohmann::ordered_json item) {
  const std::lock_guard lock(remarks_mutex);
  remarks[list].push_back(std::move(item));
}

std::vector<std::string> words_with_passwords;

std::string fit_to_show(std::string_view message) {
  std::string text(message);
  for (const std::string& word : words_with_passwords) {
    const std::string shown = video::without_password(word);
    for (auto at = text.find(word); at != std::string::npos;
         at = text.find(word, at + shown.size()))
      text.replace(at, word.size(), shown);
  }
  return text;
}

/// So that a line does not start at the end of the bar.
void wipe_bar() {
  if (bar_is_on_screen.exchange(false)) std::cerr << wipe_line;
}

}  // namespace

void hide_passwords_of(const std::vector<std::string>& words) {
  for (const std::string& word : words) {
    // In --option=URL, a message quotes the URL alone.
    const std::string url = word.starts_with("--") ? word.substr(word.find('=') + 1) : word;
    if (video::without_password(url) != url) words_with_passwords.push_back(url);
  }
}

void note(std::string_view message) {
  wipe_bar();
  std::cerr << "note: " + fit_to_show(message) + '\n';
  keep("notes", fit_to_show(message));
}

void list_passed_over(const std::string& file, const std::string& reason) {
  keep("passed_over", {{"file", file}, {"reason", reason}});
}

void list_stale(const std::string& file) {
  keep("stale", file);
}

void give_up_standard_output() {
  has_standard_output = false;
}

void report_error(std::string_view message) {
  wipe_bar();
  std::cerr << "bifovea: " + fit_to_show(message) + '\n';
}

void print(std::string_view text) {
  wipe_bar();
  if (!((has_standard_output ? std::cout : std::cerr) << fit_to_show(text) << std::flush))
    throw FileError("cannot write to standard output");
}

std::string json_text(const nlohmann::ordered_json& object) {
  // A file's name need not be UTF-8.
  return object.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

void print_json(nlohmann::ordered_json object) {
  const std::lock_guard lock(remarks_mutex);
  object.update(remarks);
  print(json_text(object));
}

void print_table(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += row[i];
      text += i + 1 < row.size() ? std::string(widths[i] + 2 - row[i].size(), ' ') : "\n";
    }
  }
  print(text);
}

std::string fixed(double value, int decimals) {
  return detail::concat(std::fixed, std::setprecision(decimals), value);
}

std::string counted(std::int64_t count, const char* noun) {
  return detail::concat(count, ' ', noun, count == 1 ? "" : "s");
}

std::string listed(const std::vector<std::string>& files) {
  constexpr std::size_t most = 10;
  std::string text;
  for (std::size_t i = 0; i < std::min(files.size(), most); ++i)
    text.append(i == 0 ? "" : ", ").append(files[i]);
  if (files.size() <= most) return text;
  return detail::concat(text, " and ", files.size() - most, " more, which --json lists");
}

ProgressBar::ProgressBar(std::size_t steps)
    : shown_(system::standard_error_is_terminal()), steps_(steps) {}

ProgressBar::~ProgressBar() {
  wipe_bar();
}

void ProgressBar::show(std::size_t done, std::string_view label) const {
  constexpr std::size_t width = 24;
  if (!shown_) return;
  std::string line(wipe_line);
  if (steps_ > 0) {
    const std::size_t filled = std::min(width * done / steps_, width);
    line += '[' + std::string(filled, '#') + std::string(width - filled, '.') + "] ";
  }
  std::cerr << line.append(label);
  bar_is_on_screen = true;
}

}  // namespace bifovea::cli
