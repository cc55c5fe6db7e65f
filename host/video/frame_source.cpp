#include "video/frame_source.hpp"

#include <charconv>

#include <bifovea/internal/text.hpp>

#include "io/formats.hpp"
#include "io/netpbm_tokens.hpp"

namespace bifovea::video {
namespace {

namespace fs = std::filesystem;

/// PNM images one after another, as programs pipe them.
class PnmStream final : public FrameSource {
 public:
  explicit PnmStream(io::Reader reader) : reader_(std::move(reader)) {}

  std::optional<Picture> next() override {
    io::skip_blanks(reader_);
    if (reader_.peek(1).empty()) return std::nullopt;
    if (io::sniff(reader_) != io::Format::pnm) reader_.fail("what follows is not a PNM image");
    return io::decode_picture(reader_);
  }

 private:
  io::Reader reader_;
};

std::unique_ptr<FrameSource> open_stream(io::Reader reader, bool can_reopen,
                                         system::StopFlag& stop) {
  if (reader.peek(1).empty()) reader.fail("it is empty");
  if (reader.peek(9) == "YUV4MPEG2") return open_y4m(std::move(reader));
  if (io::sniff(reader) == io::Format::pnm) return std::make_unique<PnmStream>(std::move(reader));
  const std::string name = reader.name();
  if (!can_reopen)
    return open_with_ffmpeg({name, {"-i", "pipe:0"}, false, std::move(reader)}, stop);
  // The prefix keeps a name with a colon or a leading dash a file's name.
  std::vector<std::string> words{"-i", "file:" + name};
  if (is_pattern_to_ffmpeg(name))
    words.insert(words.begin(), {"-f", "image2", "-pattern_type", "none"});
  return open_with_ffmpeg({name, std::move(words)}, stop);
}

}  // namespace

bool is_pattern_to_ffmpeg(const fs::path& path) {
  constexpr std::string_view stills =
      " .bmp .dds .dpx .exr .hdr .j2k .jp2 .jls .jpeg .jpg .jxl .pam .pbm .pcx .pfm .pgm .png .ppm"
      " .qoi .ras .sgi .tga .tif .tiff .webp .xbm .xwd ";
  const std::string& name = path.native();
  bool has_pattern = false;
  for (auto at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
    const std::size_t letter = name.find_first_not_of("0123456789", at + 1);
    has_pattern |= letter != std::string::npos && name.find_first_of("d%*?[]{}", letter) == letter;
  }
  return has_pattern &&
         detail::contains(stills, ' ' + detail::lower_case(path.extension().string()) + ' ');
}

FrameRate parse_rate(std::string_view text, char separator) {
  FrameRate rate{0, 0};
  const char* end = text.data() + text.size();
  const char* middle = std::from_chars(text.data(), end, rate.frames).ptr;
  if (middle != end && *middle == separator) std::from_chars(middle + 1, end, rate.seconds);
  return rate.frames > 0 && rate.seconds > 0 ? rate : FrameRate{};
}

std::unique_ptr<FrameSource> open_frames(const std::string& input, system::StopFlag& stop) {
  if (input == "-")
    return open_stream(io::Reader(system::InputFile::standard_input(&stop)), false, stop);
  std::error_code ignored;
  const fs::file_status status = fs::status(input, ignored);
  if (fs::is_directory(status)) return open_folder(input, stop);
  if (fs::is_character_file(status) &&
      fs::canonical(input, ignored).string().starts_with("/dev/video")) {
    return open_with_ffmpeg({input, {"-f", "v4l2", "-i", input}, true}, stop);
  }
  if (!fs::exists(status) && detail::contains(input, "://")) {
    return open_with_ffmpeg({input, {"-i", input}, true}, stop);
  }
  return open_stream(io::Reader(input, &stop), fs::is_regular_file(status), stop);
}

}  // namespace bifovea::video
