// The options of every command that reads video.
#pragma once

#include <vector>

#include "cli/common/command.hpp"
#include "video/feed.hpp"

namespace bifovea::cli {

struct VideoFlags {
  std::string decode = "auto";
  std::optional<std::string> size;
  std::optional<double> timeout;
  bool reconnect = false;
  std::optional<int> attempts;

  /// --decode and --timeout.
  void add_to(CLI::App& parser);
  void add_reconnecting_to(CLI::App& parser);

  /// An option that none of these videos has a use for gets a note.
  void check_use_for(const std::vector<std::string>& videos) const;
  /// For their feeds, after that check.
  [[nodiscard]] video::FeedOptions options_for(const std::vector<std::string>& videos,
                                               std::optional<int> bits,
                                               const system::StopFlag& interrupted) const;
};

}  // namespace bifovea::cli
