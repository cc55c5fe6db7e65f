#include "video/frame_source.hpp"

#include "io/codecs/netpbm_tokens.hpp"
#include "io/formats.hpp"
#include "io/pages.hpp"
#include "video/source_names.hpp"
#include "video/with_ffmpeg.hpp"

namespace bifovea::video {
namespace {

/// PNM images one after another, as programs pipe them.
class PnmStream final : public FrameSource {
 public:
  explicit PnmStream(io::Reader reader) : reader_(std::move(reader)) {}

  std::optional<RawFrame> next() override {
    io::skip_blanks(reader_);
    if (reader_.peek(1).empty()) return std::nullopt;
    if (io::sniff(reader_) != io::Format::pnm) reader_.fail("what follows is not a PNM image");
    return RawFrame{io::decode_picture(reader_)};
  }

 private:
  io::Reader reader_;
};

class PagedFile final : public FrameSource {
 public:
  explicit PagedFile(io::Reader reader)
      : reader_(std::move(reader)), pages_(io::open_pages(reader_)) {}

  std::optional<RawFrame> next() override {
    std::optional<io::Page> page = reader_.naming_lack_of_memory([&] { return pages_->next(); });
    if (!page) return std::nullopt;
    return RawFrame{io::picture_of_numbers(page->pixels, reader_), page->time};
  }

  [[nodiscard]] SourceFacts facts() const override {
    SourceFacts known{.count = pages_->count()};
    if (const int milliseconds = pages_->milliseconds_each()) known.rate = {1000, milliseconds};
    return known;
  }

 private:
  io::Reader reader_;
  std::unique_ptr<io::Pages> pages_;
};

}  // namespace

std::unique_ptr<FrameSource> open_frames(const std::string& input, const SourceOptions& options) {
  const SourceKind kind = kind_of_source(input);
  if (kind == SourceKind::folder) return open_folder(input, options);
  if (kind == SourceKind::url || kind == SourceKind::camera)
    return open_with_ffmpeg({input, kind}, options);

  auto file = input == "-" ? system::InputFile::standard_input(&options.stop)
                           : std::make_unique<system::InputFile>(input, &options.stop);
  file->set_timeout(options.timeout);
  io::Reader reader(std::move(file));
  if (reader.peek(1).empty()) reader.fail("it is empty");
  if (reader.peek(9) == "YUV4MPEG2") return open_y4m(std::move(reader));
  const io::Format format = io::sniff(reader);
  if (format == io::Format::pnm) return std::make_unique<PnmStream>(std::move(reader));
  if (io::has_pages(format)) return std::make_unique<PagedFile>(std::move(reader));
  if (kind == SourceKind::file) return open_with_ffmpeg({input, kind}, options);
  const std::string name = reader.name().string();
  return open_with_ffmpeg({name, kind, std::move(reader)}, options);
}

}  // namespace bifovea::video
