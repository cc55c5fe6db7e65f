#include "io/formats.hpp"
#include "video/folders.hpp"
#include "video/frame_source.hpp"
#include "video/look_ahead.hpp"

namespace bifovea::video {
namespace {

class Folder final : public FrameSource {
 public:
  Folder(const std::filesystem::path& folder, const SourceOptions& options)
      : files_(list_images(folder)),
        options_(options),
        ahead_(files_.size(), options.threads,
               [this](std::size_t index) { return decode(index); }) {}

  std::optional<RawFrame> next() override {
    while (true) {
      std::optional<RawFrame> frame = pages_ ? pages_->next() : std::nullopt;
      if (!frame) {
        pages_.reset();
        if (taken_ == files_.size()) return std::nullopt;
        ++taken_;
        if (std::optional<Picture> picture = ahead_.next()) frame = {std::move(*picture)};
      }
      if (frame) {
        frame->file = files_[taken_ - 1].string();
        frame->time.reset();
        return frame;
      }
      pages_ = open_frames(files_[taken_ - 1].string(), options_);
    }
  }

  [[nodiscard]] SourceFacts facts() const override { return {.count = files_.size()}; }

 private:
  /// Nothing for a file whose pictures must be taken one by one.
  [[nodiscard]] std::optional<Picture> decode(std::size_t index) const {
    if (holds_several_pictures(files_[index])) return std::nullopt;
    io::Reader reader(files_[index], &options_.stop);
    return io::decode_picture(reader);
  }

  std::vector<std::filesystem::path> files_;
  SourceOptions options_;
  std::size_t taken_ = 0;
  std::unique_ptr<FrameSource> pages_;
  LookAhead ahead_;
};

}  // namespace

std::unique_ptr<FrameSource> open_folder(const std::filesystem::path& folder,
                                         const SourceOptions& options) {
  return std::make_unique<Folder>(folder, options);
}

}  // namespace bifovea::video
