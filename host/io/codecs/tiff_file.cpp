#include "io/codecs/tiff_file.hpp"

#include <array>
#include <cstdio>
#include <utility>

namespace bifovea::io {

TiffFile::TiffFile(std::unique_ptr<std::streambuf> bytes, const char* mode)
    : bytes_(std::move(bytes)), direction_(*mode == 'r' ? std::ios::in : std::ios::out) {
  const auto read = [](thandle_t self, void* to, tmsize_t count) -> tmsize_t {
    const TiffFile& file = *static_cast<TiffFile*>(self);
    std::streambuf& stream = *file.bytes_;
    if (file.direction_ == std::ios::in) return stream.sgetn(static_cast<char*>(to), count);
    // To link a page, libtiff reads back the one before. It expects one position for both ways.
    stream.pubseekpos(stream.pubseekoff(0, std::ios::cur, std::ios::out), std::ios::in);
    const std::streamsize taken = stream.sgetn(static_cast<char*>(to), count);
    stream.pubseekoff(taken, std::ios::cur, std::ios::out);
    return taken;
  };
  const auto write = [](thandle_t self, void* from, tmsize_t count) -> tmsize_t {
    return static_cast<TiffFile*>(self)->bytes_->sputn(static_cast<char*>(from), count);
  };
  static constexpr auto seek = [](thandle_t self, toff_t offset, int whence) -> toff_t {
    const TiffFile& file = *static_cast<TiffFile*>(self);
    std::streambuf& stream = *file.bytes_;
    const auto target = static_cast<std::streamoff>(offset);
    // libtiff aligns what it writes by seeking past the end.
    if (file.direction_ == std::ios::out && whence == SEEK_SET) {
      for (std::streamoff end = stream.pubseekoff(0, std::ios::end, std::ios::out);
           end >= 0 && end < target; ++end)
        stream.sputc(0);
    }
    return stream.pubseekoff(target,
                             whence == SEEK_SET   ? std::ios::beg
                             : whence == SEEK_CUR ? std::ios::cur
                                                  : std::ios::end,
                             file.direction_);
  };
  const auto size = [](thandle_t self) {
    const toff_t here = seek(self, 0, SEEK_CUR), end = seek(self, 0, SEEK_END);
    seek(self, here, SEEK_SET);
    return end;
  };
  const auto close = [](thandle_t) { return 0; };
#if TIFFLIB_VERSION >= 20221213
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                             TIFFOpenOptionsFree);
  if (!options) throw std::bad_alloc();
  const auto on_error = [](TIFF*, void* self, const char*, const char* format, va_list arguments) {
    std::array<char, 200> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    if (std::string& first = static_cast<TiffFile*>(self)->error_; first.empty())
      first = text.data();
    return 1;
  };
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
  TIFFOpenOptionsSetWarningHandlerExtR(
      options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
  tiff_ = TIFFClientOpenExt("TIFF", mode, this, read, write, seek, close, size, nullptr, nullptr,
                            options.get());
#else
  // Before 4.5, libtiff has only the process's handlers, which print.
  tiff_ = TIFFClientOpen("TIFF", mode, this, read, write, seek, close, size, nullptr, nullptr);
#endif
}

TiffFile::~TiffFile() {
  if (tiff_ != nullptr) TIFFClose(tiff_);
}

std::string TiffFile::take_error() {
  return std::exchange(error_, {});
}

}  // namespace bifovea::io
