#include "cli/inputs/video_log.hpp"

#include "cli/common/console.hpp"
#include "video/frame_source.hpp"

namespace bifovea::cli {
namespace {

void add_once(std::vector<std::string>& list, const std::string& item) {
  if (std::ranges::count(list, item) == 0) list.push_back(item);
}

}  // namespace

nlohmann::ordered_json& VideoLog::add(const VideoInfo& video) {
  using detail::concat;
  nlohmann::ordered_json& entry =
      entries_.emplace_back(nlohmann::ordered_json{{"input", video.name}});
  if (video.decoder.empty()) return entry;
  const std::string choice = video.decoder == "software" ? "software" : "hardware";
  entry.update({{"decode", choice},
                {"decoder", video.decoder},
                {"decode_reason", video.decoder_reason},
                {"live", video.is_live},
                {"dropped_frames", video.dropped_frames},
                {"damaged_frames", video.damaged_frames},
                {"reconnections", video.reconnections}});
  add_once(choices_, choice);
  add_once(reasons_, video.decoder_reason);
  dropped_ += video.dropped_frames;
  if (video.dropped_frames > 0)
    note(concat(video.name, " came faster than it was analysed; dropped ",
                counted(video.dropped_frames, "frame")));
  if (video.damaged_frames > 0)
    note(concat(video.name, " lost pixels in ", counted(video.damaged_frames, "frame")));
  return entry;
}

nlohmann::ordered_json VideoLog::added_to(nlohmann::ordered_json report) const {
  if (!choices_.empty()) {
    report["decode"] = choices_.size() == 1 ? choices_[0] : "mixed";
    report["decode_reason"] = listed(reasons_);
    report["dropped_frames"] = dropped_;
  }
  if (!entries_.empty()) report["inputs"] = entries_;
  return report;
}

std::string VideoLog::remark() const {
  if (choices_.empty() || reasons_ == std::vector<std::string>{video::not_compressed}) return {};
  return detail::concat("; decoded in ",
                        choices_.size() == 1 ? choices_[0] : "hardware and software", " (",
                        listed(reasons_), ')');
}

}  // namespace bifovea::cli
