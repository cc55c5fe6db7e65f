#include "video/ffmpeg/hardware.hpp"

#include <map>
#include <mutex>

#include <bifovea/cuda_interop.hpp>
#include <bifovea/internal/cuda_decoding.hpp>
#include <bifovea/internal/text.hpp>
#include <bifovea/internal/vaapi_sharing.hpp>
#include <bifovea/platform/machine.hpp>

#include "video/ffmpeg/messages.hpp"
#include "video/look_ahead.hpp"
#include "video/with_ffmpeg.hpp"

namespace bifovea::ffmpeg {
namespace {

/// How AVCUDADeviceContext starts. Its header needs the CUDA Toolkit's.
struct CudaHandles {
  CUctx_st* context;
  CUstream_st* stream;
};

bool is_by(const DeviceInfo& device, std::string_view vendor) {
  return detail::contains(detail::lower_case(device.vendor), vendor);
}

/// It decodes into our context and on the queue's stream, so a kernel can read the frame at once.
Owned<AVBufferRef> nvdec_on(const Queue& queue) {
  const Listener listener;
  Owned<AVBufferRef> device = own(av().av_hwdevice_ctx_alloc(AV_HWDEVICE_TYPE_CUDA));
  *static_cast<CudaHandles*>(reinterpret_cast<AVHWDeviceContext*>(device->data)->hwctx) = {
      cuda::context_for_decoder(queue.device()), cuda::stream_of(queue)};
  if (const int status = av().av_hwdevice_ctx_init(device.get()); status < 0)
    throw DeviceError("NVDEC did not start: " + listener.explain(status));
  return device;
}

/// One for all of a process's videos. It stays open, as drivers do not survive being unloaded.
Owned<AVBufferRef> engine_named(AVHWDeviceType type, const std::string& name) {
  static std::mutex mutex;
  static auto& opened = *new std::map<std::string, AVBufferRef*>;
  const std::lock_guard lock(mutex);
  const Listener listener;
  AVBufferRef*& device = opened[name];
  const int status =
      device != nullptr ? 0 : av().av_hwdevice_ctx_create(&device, type, name.c_str(), nullptr, 0);
  if (status < 0)
    throw DeviceError("the video engine of " + name +
                      " did not start: " + listener.explain(status));
  return own(av().av_buffer_ref(device));
}

std::string render_node_of(const DeviceInfo& device) {
  const char* vendor = is_by(device, "intel") ? "0x8086" : "0x1002";
  for (const std::filesystem::path& node : system::entries_of("/sys/class/drm")) {
    const std::string name = node.filename().string();
    if (name.starts_with("renderD") && system::first_line(node / "device/vendor") == vendor)
      return "/dev/dri/" + name;
  }
  throw DeviceError("VAAPI needs a render node in /dev/dri, and " + device.id + " has none");
}

/// The older standards leave the rounding of their transforms to the decoder.
bool is_decoded_exactly(AVCodecID codec) {
  return codec == AV_CODEC_ID_H264 || codec == AV_CODEC_ID_HEVC || codec == AV_CODEC_ID_VP8 ||
         codec == AV_CODEC_ID_VP9 || codec == AV_CODEC_ID_AV1;
}

void find_decoder(Hardware& hardware, AVCodecID id, AVHWDeviceType type) {
  void* place = nullptr;
  while (const AVCodec* codec = av().av_codec_iterate(&place)) {
    if (codec->id != id || av().av_codec_is_decoder(codec) == 0 || codec->wrapper_name != nullptr)
      continue;
    for (int i = 0; const AVCodecHWConfig* config = av().avcodec_get_hw_config(codec, i); ++i) {
      if (config->device_type != type) continue;
      hardware.codec = codec;
      hardware.surfaces = config->pix_fmt;
      return;
    }
  }
  throw DeviceError(detail::concat("this FFmpeg cannot decode ", av().avcodec_get_name(id),
                                   " with ", hardware.name));
}

}  // namespace

bool is_software_faster_for(const DeviceInfo& device) {
  // By way of the host, NVDEC delivers about as much as half this many cores do.
  constexpr int enough_cores = 8;
  return is_by(device, "nvidia") && device.backend != "cuda" &&
         video::decoding_threads() >= enough_cores;
}

Hardware open_hardware(const Queue& queue, AVCodecID codec) {
  const DeviceInfo& device = queue.device().info();
  if (device.kind != DeviceKind::gpu) throw DeviceError(device.id + " is not a GPU");
  if (!is_decoded_exactly(codec)) {
    throw DeviceError(detail::concat("hardware would give other pixels for ",
                                     av().avcodec_get_name(codec),
                                     "; only H.264, HEVC, VP8, VP9 and AV1 are decoded exactly"));
  }
  const bool is_nvidia = is_by(device, "nvidia");
  Hardware hardware{is_nvidia ? "nvdec" : "vaapi", nullptr, nullptr, AV_PIX_FMT_NONE};
  const AVHWDeviceType type = is_nvidia ? AV_HWDEVICE_TYPE_CUDA : AV_HWDEVICE_TYPE_VAAPI;
  find_decoder(hardware, codec, type);
  hardware.device = device.backend == "cuda"
                        ? nvdec_on(queue)
                        : engine_named(type, is_nvidia ? "0" : render_node_of(device));
  return hardware;
}

}  // namespace bifovea::ffmpeg

bifovea::Device bifovea::video::sharing_decoded_frames(const Device& device) {
  if (!opencl::can_share_vaapi(device)) return device;
  try {
    ffmpeg::av();
    const auto engine =
        ffmpeg::engine_named(AV_HWDEVICE_TYPE_VAAPI, ffmpeg::render_node_of(device.info()));
    // AVVAAPIDeviceContext starts with its VADisplay.
    void* display = *static_cast<void**>(reinterpret_cast<AVHWDeviceContext*>(engine->data)->hwctx);
    return opencl::reopen_with_vaapi(device, display);
  } catch (const DeviceError&) {
    return device;  // The choice of decoder says whether there is one, and if its frames are
                    // mapped.
  }
}
