#include "video/ffmpeg/libraries.hpp"

#include <bifovea/platform/environment.hpp>

#include "video/ffmpeg/messages.hpp"
#include "video/frame_source.hpp"

#if BIFOVEA_STATIC_FFMPEG
extern "C" void avdevice_register_all();
#endif

namespace bifovea::ffmpeg {
namespace {

/// The layout of FFmpeg's structures changes with its major version, so only the one that we were
/// built with will do.
[[maybe_unused]] system::Library library_named(const char* name, int major) {
  const std::string file = system::is_windows ? detail::concat(name, '-', major, ".dll")
                                              : detail::concat("lib", name, ".so.", major);
  const std::filesystem::path built_with = std::filesystem::path(BIFOVEA_FFMPEG_FOLDER) / file;
  std::error_code ignored;
  return system::Library(std::filesystem::exists(built_with, ignored) ? built_with.string() : file);
}

Functions find_functions() {
  Functions found;
#if BIFOVEA_STATIC_FFMPEG
#define BIFOVEA_FIND(name) found.name = &::name;
  BIFOVEA_AVFORMAT_CALLS(BIFOVEA_FIND)
  BIFOVEA_SWSCALE_CALLS(BIFOVEA_FIND)
#else
  const std::array libraries{library_named("avformat", LIBAVFORMAT_VERSION_MAJOR),
                             library_named("avcodec", LIBAVCODEC_VERSION_MAJOR),
                             library_named("avutil", LIBAVUTIL_VERSION_MAJOR),
                             library_named("swscale", LIBSWSCALE_VERSION_MAJOR)};
  const auto holder_of = [&](const char* name) {
    return std::ranges::find_if(libraries.begin(), libraries.end() - 1,
                                [&](const system::Library& one) { return one.find(name); });
  };
#define BIFOVEA_FIND(name) holder_of(#name)->require(found.name, #name);
  BIFOVEA_AVFORMAT_CALLS(BIFOVEA_FIND)
  BIFOVEA_SWSCALE_CALLS(BIFOVEA_FIND)
#endif
#undef BIFOVEA_FIND
  found.av_log_set_callback(on_message);
  found.avformat_network_init();
  return found;
}

}  // namespace

const Functions& av() {
  static const Functions functions = find_functions();
  return functions;
}

void load_libraries(const std::string& job, const char* what_works) {
  try {
    av();
  } catch (const DeviceError& missing) {
    throw video::HopelessSource(
        detail::concat(job, ": that needs FFmpeg's libraries (apt install ffmpeg), but ",
                       missing.what(), ". ", what_works));
  }
}

void load_cameras([[maybe_unused]] const std::string& job) {
#if BIFOVEA_STATIC_FFMPEG
  avdevice_register_all();
#else
  try {
    void (*register_all)() = nullptr;
    library_named("avdevice", LIBAVFORMAT_VERSION_MAJOR)
        .require(register_all, "avdevice_register_all");
    register_all();
  } catch (const DeviceError& missing) {
    throw video::HopelessSource(detail::concat(
        job, ": a camera needs libavdevice (apt install ffmpeg), but ", missing.what()));
  }
#endif
}

std::string error_text(int status) {
  std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
  av().av_strerror(status, text.data(), text.size());
  return text.data();
}

}  // namespace bifovea::ffmpeg
