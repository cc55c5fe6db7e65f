// FFmpeg's libraries, 4.4 to 9.
//
// A distribution's FFmpeg brings a hundred other libraries with it. So it is loaded when a video
// first needs it: every other job starts at once, and runs where FFmpeg is missing.
#pragma once

#include <memory>
#include <string>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/hwcontext.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

#define BIFOVEA_HAS_CODED_SIDE_DATA (LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 30, 100))
#define BIFOVEA_HAS_SUPPORTED_CONFIG (LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(61, 13, 100))
#define BIFOVEA_HAS_INDEX_CALLS (LIBAVFORMAT_VERSION_MAJOR >= 59)

// clang-format off
#if BIFOVEA_HAS_CODED_SIDE_DATA
#define BIFOVEA_SIDE_DATA_CALLS(X) X(av_packet_side_data_get)
#else
#define BIFOVEA_SIDE_DATA_CALLS(X) X(av_stream_get_side_data)
#endif
#if BIFOVEA_HAS_SUPPORTED_CONFIG
#define BIFOVEA_CONFIG_CALLS(X) X(avcodec_get_supported_config)
#else
#define BIFOVEA_CONFIG_CALLS(X)
#endif
#if BIFOVEA_HAS_INDEX_CALLS
#define BIFOVEA_INDEX_CALLS(X) X(avformat_index_get_entries_count) X(avformat_index_get_entry)
#else
#define BIFOVEA_INDEX_CALLS(X)
#endif

/// Those of libavformat, and of the two libraries that it brings.
#define BIFOVEA_AVFORMAT_CALLS(X) \
  X(av_buffer_allocz) X(av_buffer_ref) X(av_buffer_unref) X(av_dict_free) X(av_dict_set) \
  X(av_find_nearest_q_idx) X(av_frame_alloc) X(av_frame_copy_props) X(av_frame_free) \
  X(av_frame_get_buffer) X(av_frame_get_side_data) X(av_free) X(av_hwdevice_ctx_alloc) \
  X(av_hwdevice_ctx_create) X(av_hwdevice_ctx_init) X(av_hwframe_map) \
  X(av_hwframe_transfer_data) X(av_log_default_callback) X(av_log_set_callback) X(av_malloc) \
  X(av_pix_fmt_desc_get) X(av_reduce) X(av_strerror) \
  X(av_codec_is_decoder) X(av_codec_iterate) X(av_packet_alloc) X(av_packet_free) \
  X(av_packet_rescale_ts) X(avcodec_alloc_context3) X(avcodec_default_get_buffer2) \
  X(avcodec_default_get_format) X(avcodec_find_best_pix_fmt_of_list) X(avcodec_find_decoder) \
  X(avcodec_find_encoder) X(avcodec_free_context) X(avcodec_get_class) X(avcodec_get_hw_config) \
  X(avcodec_get_name) X(avcodec_open2) X(avcodec_parameters_from_context) \
  X(avcodec_parameters_to_context) X(avcodec_receive_frame) X(avcodec_receive_packet) \
  X(avcodec_send_frame) X(avcodec_send_packet) \
  X(av_find_input_format) X(av_guess_codec) X(av_guess_frame_rate) X(av_interleaved_write_frame) \
  X(av_probe_input_buffer2) X(av_read_frame) X(av_write_trailer) X(avformat_alloc_context) \
  X(avformat_alloc_output_context2) X(avformat_close_input) X(avformat_find_stream_info) \
  X(avformat_free_context) X(avformat_network_init) X(avformat_new_stream) \
  X(avformat_open_input) X(avformat_write_header) X(avio_alloc_context) X(avio_closep) \
  X(avio_context_free) X(avio_open2) X(avio_read_partial) X(avio_seek) X(avio_size) \
  BIFOVEA_SIDE_DATA_CALLS(X) BIFOVEA_CONFIG_CALLS(X) BIFOVEA_INDEX_CALLS(X)

#define BIFOVEA_SWSCALE_CALLS(X) \
  X(sws_freeContext) X(sws_getCachedContext) X(sws_getCoefficients) X(sws_scale) \
  X(sws_setColorspaceDetails)
// clang-format on

namespace bifovea::ffmpeg {

struct Functions {
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define BIFOVEA_DECLARE(name) decltype(&::name) name = nullptr;
  BIFOVEA_AVFORMAT_CALLS(BIFOVEA_DECLARE)
  BIFOVEA_SWSCALE_CALLS(BIFOVEA_DECLARE)
#undef BIFOVEA_DECLARE
};

/// Comes before any use of av(). If they are missing, it throws a FileError that starts with `job`
/// and ends with `what_works`.
void load_libraries(const std::string& job, const char* what_works);
/// The same for libavdevice, which has the cameras.
void load_cameras(const std::string& job);

const Functions& av();

std::string error_text(int status);

/// Frees each of FFmpeg's objects in its own way.
struct Release {
  void operator()(AVFrame* frame) const { av().av_frame_free(&frame); }
  void operator()(AVPacket* packet) const { av().av_packet_free(&packet); }
  void operator()(AVBufferRef* buffer) const { av().av_buffer_unref(&buffer); }
  void operator()(AVCodecContext* codec) const { av().avcodec_free_context(&codec); }
  void operator()(SwsContext* scaler) const { av().sws_freeContext(scaler); }
};

template <class Object>
using Owned = std::unique_ptr<Object, Release>;

template <class Object>
Owned<Object> own(Object* made) {
  if (made == nullptr) throw std::bad_alloc();
  return Owned<Object>(made);
}

/// Options for a call, which takes out those that it knows.
class Dictionary {
 public:
  Dictionary(std::initializer_list<std::pair<const char*, std::string>> options = {}) {
    for (const auto& [key, value] : options) av().av_dict_set(&entries_, key, value.c_str(), 0);
  }
  Dictionary(const Dictionary&) = delete;
  Dictionary& operator=(const Dictionary&) = delete;
  ~Dictionary() { av().av_dict_free(&entries_); }

  AVDictionary** get() { return &entries_; }

 private:
  AVDictionary* entries_ = nullptr;
};

}  // namespace bifovea::ffmpeg
