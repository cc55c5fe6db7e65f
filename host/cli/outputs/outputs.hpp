// The one way in which a command writes. It names its inputs, then its outputs, and is refused
// before any work if an output would do harm. What it then writes is put in place by commit(), all
// together; without that, everything stays as it was.
//
//     Outputs outputs(common);
//     outputs.add_input(photo);
//     outputs.add_file("-o", mask, Content::picture);
//     outputs.write(mask, png);
//     outputs.commit();
#pragma once

#include <list>
#include <mutex>

#include <bifovea/platform/files.hpp>

#include "cli/common/command.hpp"
#include "cli/outputs/file_series.hpp"
#include "cli/outputs/names.hpp"

namespace bifovea::cli {

/// Only a picture may replace a picture. A video or a map of numbers counts as one.
enum class Content { picture, other };

class Outputs {
 public:
  explicit Outputs(const CommonOptions& common) : prints_json_(common.json) {}
  Outputs(const Outputs&) = delete;
  Outputs& operator=(const Outputs&) = delete;
  ~Outputs();

  /// A file, "-" for standard input, or a folder with its images.
  void add_input(const std::filesystem::path& path);

  /// It may be a pipe or a device.
  void add_file(const std::string& option, const std::filesystem::path& path, Content content);
  /// A folder for files of one ending. They have these stems, or else are numbered.
  FileSeries& add_series(const std::string& option, const std::filesystem::path& folder,
                         const std::string& ending, const std::vector<std::string>& stems = {});
  /// A folder that other options would have filled, so that what it holds is stale.
  void add_unused_folder(const std::filesystem::path& folder) { unused_folders_.push_back(folder); }

  /// For a file that is written bit by bit. The result is valid until commit(). Any thread may call
  /// these two.
  system::PendingFile& open(const std::filesystem::path& path);
  void write(const std::filesystem::path& path, std::string bytes);

  /// Says what else is left in the output folders. Files may be written and committed again.
  void commit();

 private:
  void require_usable(const std::string& option, const std::filesystem::path& folder,
                      const std::string& ending) const;
  void report_stale() const;

  bool prints_json_;
  FileOwners owners_;
  std::vector<std::filesystem::path> named_;  ///< Inputs and single files, which are never stale.
  std::list<FileSeries> series_;
  std::multimap<Place, const FileSeries*> series_by_folder_;
  std::vector<std::filesystem::path> unused_folders_;
  std::mutex mutex_;
  std::list<system::PendingFile> files_;
  std::atomic<bool> is_spoilt_{
      false};  ///< A write has failed, so commit() must place none of them.
  /// A stream cannot take anything back, so it is written once the files are safe.
  std::vector<std::pair<std::filesystem::path, std::string>> for_streams_;
};

}  // namespace bifovea::cli
