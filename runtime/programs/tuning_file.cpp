#include <bifovea/internal/tuning_file.hpp>

#include <algorithm>
#include <sstream>

#include <bifovea/internal/checksum.hpp>
#include <bifovea/platform/environment.hpp>
#include <bifovea/platform/files.hpp>

#include "backend.hpp"
#include "programs/kernel_sources.hpp"

namespace bifovea::detail {
namespace {

using State = StoredTuning::State;

constexpr std::string_view format_name = "bifovea tuning ";
constexpr int format_version = 1;
constexpr std::size_t max_file_bytes = std::size_t{1} << 16;

std::string on_one_line(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  return text;
}

std::string device_line(const backend::Device& device) {
  const DeviceInfo& info = device.info;
  return on_one_line(concat("device ", info.backend, ", ", info.name, ", ", info.compute_units,
                            " units, groups of ", info.max_group_size));
}

std::string driver_line(const backend::Device& device) {
  std::string line = "driver " + device.info.driver + ',';
  for (const std::string& option : device.dialect.options) line += ' ' + option;
  return on_one_line(line);
}

const std::string& kernels_line() {
  static const std::string line = [] {
    std::string sums;
    for (const KernelFile& file : kernel_files()) sums += concat(file.name, checksum(file.text));
    return "kernels " + checksum(sums);
  }();
  return line;
}

std::string next_line(std::istream& text) {
  std::string line;
  std::getline(text, line);
  return line;
}

StoredTuning parse_choices(std::istream& text) {
  Choices choices;
  for (std::string name; text >> name;) {
    if (!(text >> choices[name])) return {State::damaged, name + " has no number"};
  }
  return {State::current, {}, choices};
}

}  // namespace

TuningFile::TuningFile(const std::optional<std::filesystem::path>& folder,
                       const backend::Device& device)
    : device_(device_line(device)), driver_(driver_line(device)) {
  if (folder) path_ = *folder / (checksum(device_) + ".tuning");
}

StoredTuning TuningFile::load() const {
  std::error_code ignored;
  if (!std::filesystem::exists(path_, ignored)) return {};
  if (!std::filesystem::is_regular_file(path_, ignored)) return {State::damaged, "it is no file"};
  std::string bytes;
  try {
    system::InputFile(path_).read_at_least(bytes, max_file_bytes);
  } catch (const FileError& error) {
    return {State::damaged, error.what()};
  }

  std::istringstream text(bytes);
  const std::string format = next_line(text);
  if (!format.starts_with(format_name)) return {State::damaged, "it is not a tuning file"};
  if (format != concat(format_name, format_version)) {
    return {State::stale, "its format is of another version"};
  }
  const std::string sum = next_line(text);
  const std::size_t body = std::min(format.size() + sum.size() + 2, bytes.size());
  if (sum != "checksum " + checksum(std::string_view(bytes).substr(body))) {
    return {State::damaged, "its checksum is wrong"};
  }
  if (next_line(text) != device_) return {State::stale, "it was made for another device"};
  if (next_line(text) != driver_) return {State::stale, "the driver has changed"};
  // Choices outlive the kernels that they were timed on, so that an upgrade loses none. No choice
  // changes a result, and one that a kernel no longer allows is passed over.
  next_line(text);
  return parse_choices(text);
}

void TuningFile::prepare() const {
  if (path_.empty()) {
    throw FileError("there is no cache folder to keep the tuning in; set BIFOVEA_CACHE_DIR");
  }
  std::error_code ignored;
  std::filesystem::create_directories(path_.parent_path(), ignored);
  system::require_writable(path_);
}

void TuningFile::store(const Choices& choices) const {
  prepare();
  std::string body = concat(device_, '\n', driver_, '\n', kernels_line(), '\n');
  for (const auto& [name, value] : choices) body += concat(name, ' ', value, '\n');
  system::PendingFile(
      path_, concat(format_name, format_version, "\nchecksum ", checksum(body), '\n', body))
      .commit();
}

bool TuningFile::forget() const {
  std::error_code error;
  const bool removed = !path_.empty() && std::filesystem::remove(path_, error);
  if (error) throw FileError(concat("cannot remove ", path_.string(), ": ", error.message()));
  return removed;
}

bool stored_tuning_is_wanted() {
  const std::string wish = system::environment("BIFOVEA_TUNING").value_or("on");
  if (wish != "on" && wish != "off") {
    throw ParameterError(concat("BIFOVEA_TUNING must be on or off, not \"", wish, '"'));
  }
  return wish == "on";
}

}  // namespace bifovea::detail
