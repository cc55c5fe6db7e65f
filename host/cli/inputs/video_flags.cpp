#include "cli/inputs/video_flags.hpp"

#include "cli/common/console.hpp"
#include "cli/common/numbers.hpp"
#include "video/source_names.hpp"

namespace bifovea::cli {
namespace {

constexpr const char* video_group = "For videos and cameras";

}  // namespace

void VideoFlags::add_to(CLI::App& parser) {
  parser.add_option("--decode", decode, "Whether the GPU's video decoder is used")
      ->check(CLI::IsMember({"auto", "hardware", "software"}))
      ->capture_default_str()
      ->group(video_group);
  parser
      .add_option("--timeout", timeout, "How long a source may be silent (10 for a URL or camera)")
      ->type_name("SECONDS")
      ->group(video_group);
}

void VideoFlags::add_reconnecting_to(CLI::App& parser) {
  CLI::Option* flag =
      parser
          .add_flag("--reconnect", reconnect, "Open a URL or camera again when it fails or closes")
          ->group(video_group);
  add_integer(parser, "--attempts", attempts, "Give up after so many in a row (never)")
      ->needs(flag)
      ->group(video_group);
}

video::FeedOptions VideoFlags::options_for(const std::vector<std::string>& videos,
                                           std::optional<int> bits,
                                           const system::StopFlag& interrupted) const {
  video::FeedOptions options{
      {decode == "auto"       ? Decode::automatic
       : decode == "hardware" ? Decode::hardware
                              : Decode::software,
       size ? std::optional(parse_size("--size", *size)) : std::nullopt, timeout, reconnect,
       attempts, note, [&interrupted] { return interrupted.load(); }},
      {.is_strict = true, .bits = bits},
      video::Dropping::after_the_first_frame};
  options.validate();
  check_use_for(videos);
  return options;
}

void VideoFlags::check_use_for(const std::vector<std::string>& videos) const {
  bool has_remote = false, has_pipe = false;
  for (const std::string& name : videos) {
    const video::SourceKind kind = video::kind_of_source(name);
    has_remote = has_remote || video::can_reconnect(kind);
    has_pipe = has_pipe || kind == video::SourceKind::pipe;
  }
  if (decode == "hardware" && videos.empty())
    throw DeviceError("cannot decode in hardware: no input is a video");
  if (timeout && !has_remote && !has_pipe)
    note("--timeout has no effect: no input is a URL, a camera or a pipe");
  if (reconnect && !has_remote) note("--reconnect has no effect: no input is a URL or a camera");
}

}  // namespace bifovea::cli
