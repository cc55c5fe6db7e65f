#include "cli/outputs/outputs.hpp"

#include <algorithm>
#include <utility>

#include <bifovea/error.hpp>
#include <bifovea/platform/interrupts.hpp>
#include <bifovea/platform/machine.hpp>

#include "cli/common/console.hpp"
#include "io/file_kinds.hpp"
#include "video/folders.hpp"
#include "video/source_names.hpp"

namespace bifovea::cli {
namespace {

namespace fs = std::filesystem;
using detail::concat;

/// A terminal or /dev/null loses nothing by having several users.
bool is_shareable(const fs::path& path) {
  std::error_code ignored;
  return fs::is_character_file(path, ignored);
}

/// A file of a kind that a series has, or a folder of a video's frames.
bool may_be_stale(const fs::path& entry) {
  if (entry.filename().string().starts_with('.')) return false;
  if (std::error_code ignored; fs::is_directory(entry, ignored))
    return fs::exists(entry / "000000.png", ignored);
  const std::string ending = io::ending_of(entry);
  return ending == ".png" || ending == ".pfm" || ending == ".npy" || ending == ".ply";
}

void refuse_url(const std::string& option, const fs::path& path) {
  if (video::kind_of_source(path.string()) == video::SourceKind::url)
    throw ParameterError(option + " cannot be a URL; write to a file or a pipe");
}

}  // namespace

// One series may have made a folder that a later one also uses.
Outputs::~Outputs() {
  files_.clear();
  while (!series_.empty()) series_.pop_back();
}

void Outputs::add_input(const fs::path& path) {
  if (path == "-") {
    if (const auto id = system::id_of_standard_input())
      owners_.add_input(*id, "the input, which is standard input");
    return;
  }
  named_.push_back(path);
  owners_.add_input(place_of(path), "the input " + path.string());
  if (std::error_code ignored; !fs::is_directory(path, ignored)) return;
  try {
    for (const fs::path& image : video::list_folder(path).images)
      owners_.add_input(place_of(image), "the input " + image.string());
  } catch (const FileError&) {
    // Whoever reads the folder reports that.
  }
}

void Outputs::add_file(const std::string& option, const fs::path& path, Content content) {
  refuse_url(option, path);
  if (!is_shareable(path)) owners_.add_output(path, option);
  named_.push_back(path);
  if (series_by_folder_.contains(place_of(path)))
    throw ParameterError(concat(path.string(), " is also another output's folder; choose another"));
  if (content != Content::picture && io::holds_media(path)) {
    throw ParameterError(
        concat(option, " does not write a picture, but would replace the picture or video ",
               path.string(), "; is the name of its own file missing?"));
  }
  system::require_writable(path);
  if (!system::is_stream(path)) {
    if (content != Content::picture && io::is_named_like_media(path))
      note(concat(path.string(), " is named like a picture, but ", option, " does not write one"));
    return;
  }
  system::ignore_closed_pipes();
  if (is_shareable(path) || system::id_of(path) != system::id_of_standard_output()) return;
  if (prints_json_)
    throw ParameterError(concat("--json and ", option, " cannot both have standard output"));
  give_up_standard_output();
}

void Outputs::require_usable(const std::string& option, const fs::path& folder,
                             const std::string& ending) const {
  refuse_url(option, folder);
  if (folder.empty() || folder == "-") {
    throw ParameterError(
        concat(option, " cannot be \"", folder.string(), "\"; name a folder or a file"));
  }
  if (const std::string* other = owners_.owner_of(folder)) {
    throw ParameterError(concat("the folder ", folder.string(), " is also an input or a file (",
                                *other, "); choose another"));
  }
  for (auto [at, end] = series_by_folder_.equal_range(place_of(folder)); at != end; ++at) {
    if (at->second->ending() != ending) continue;
    throw ParameterError(concat(option, " and another output, ", at->second->option(),
                                ", would both write ", ending, " files in ", folder.string()));
  }
  std::error_code ignored;
  fs::path existing = fs::absolute(folder, ignored);
  while (!fs::exists(existing, ignored) && existing.has_relative_path())
    existing = existing.parent_path();
  if (!fs::is_directory(existing, ignored)) {
    throw FileError(
        concat("cannot make the folder ", folder.string(), ": ", existing.string(), " is a file"));
  }
  system::require_writable(existing / ".bifovea");
}

FileSeries& Outputs::add_series(const std::string& option, const fs::path& folder,
                                const std::string& ending, const std::vector<std::string>& stems) {
  require_usable(option, folder, ending);
  for (const std::string& stem : stems) owners_.add_output(folder / (stem + ending), option);
  for (const fs::path& entry :
       stems.empty() ? system::entries_of(folder) : std::vector<fs::path>()) {
    if (entry.extension() == ending && FileSeries::number_of(entry))
      owners_.require_free(entry, option);
  }
  FileSeries& series = series_.emplace_back(owners_, option, folder, ending);
  series_by_folder_.emplace(place_of(folder), &series);
  return series;
}

system::PendingFile& Outputs::open(const fs::path& path) {
  std::list<system::PendingFile> one;
  system::PendingFile& file = one.emplace_back(path);  // A named pipe waits here for its reader.
  const std::lock_guard lock(mutex_);
  files_.splice(files_.end(), one);
  return file;
}

void Outputs::write(const fs::path& path, std::string bytes) {
  if (system::is_stream(path)) {
    const std::lock_guard lock(mutex_);
    for_streams_.emplace_back(path, std::move(bytes));
    return;
  }
  try {
    system::PendingFile& file = open(path);
    file.append(bytes);
    file.close();
  } catch (const FileError&) {
    is_spoilt_ = true;
    throw;
  }
}

void Outputs::commit() {
  if (is_spoilt_.exchange(false)) files_.clear();
  std::list<system::PendingFile> files = std::exchange(files_, {});
  const auto for_streams = std::exchange(for_streams_, {});
  std::vector<Move> moves;
  for (system::PendingFile& file : files) {
    file.close();
    if (!file.temporary().empty())
      moves.push_back({file.temporary(), system::follow_links(file.name())});
  }
  for (const auto& [path, bytes] : for_streams) system::PendingFile(path, bytes).commit();

  // Each series by the number that follows its last move.
  std::map<std::size_t, const FileSeries*> by_end;
  std::size_t count = moves.size();
  for (const FileSeries& series : series_) {
    if (series.count() > 0) by_end[count += series.count()] = &series;
  }
  place_together(count, [&](std::size_t number) {
    if (number < moves.size()) return std::optional(moves[number]);
    const auto& [end, series] = *by_end.upper_bound(number);
    return series->move_of(series->count() - (end - number));
  });
  for (FileSeries& series : series_) series.keep();
  report_stale();
}

void Outputs::report_stale() const {
  std::map<Place, std::vector<const FileSeries*>> users;
  // A commit gives a file a new id, so these are looked up only now.
  std::set<Place> named;
  for (const fs::path& path : series_.empty() ? std::vector<fs::path>() : named_)
    named.insert(place_of(path));
  std::vector<fs::path> folders = unused_folders_;
  for (const FileSeries& series : series_) {
    std::vector<const FileSeries*>& sharing = users[place_of(series.folder())];
    if (sharing.empty()) folders.push_back(series.folder());
    sharing.push_back(&series);
  }
  for (const fs::path& folder : folders) {
    const std::vector<const FileSeries*>& sharing = users[place_of(folder)];
    std::vector<std::string> stale;
    for (const fs::path& entry : system::entries_of(folder)) {
      const auto has_written = [&](const FileSeries* series) { return series->has_written(entry); };
      if (std::ranges::any_of(sharing, has_written) || !may_be_stale(entry)) continue;
      if (users.contains(place_of(entry)) || named.contains(place_of(entry))) continue;
      list_stale(stale.emplace_back(entry.string()));
    }
    if (!stale.empty()) note("an earlier run's files are still there: " + listed(stale));
  }
}

}  // namespace bifovea::cli
