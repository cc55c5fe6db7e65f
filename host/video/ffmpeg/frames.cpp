#include "video/ffmpeg/frames.hpp"

namespace bifovea::ffmpeg {
namespace {

using imaging::Colours;
using video::Planes;

const std::uint8_t* display_matrix_of(const AVFrame& frame, const AVStream& stream) {
  if (const AVFrameSideData* own = av().av_frame_get_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX))
    return own->data;
#if BIFOVEA_HAS_CODED_SIDE_DATA
  const AVPacketSideData* stated =
      av().av_packet_side_data_get(stream.codecpar->coded_side_data,
                                   stream.codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
  return stated != nullptr ? stated->data : nullptr;
#else
  return av().av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr);
#endif
}

bool is_rgb(const AVPixFmtDescriptor& layout) {
  return (layout.flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL)) != 0;
}

Colours colours_of(const AVFrame& frame, const AVPixFmtDescriptor& layout) {
  if (is_rgb(layout)) return Colours::rgb;
  if (layout.nb_components < 3) return Colours::grey;
  switch (frame.colorspace) {
    case AVCOL_SPC_BT709:
      return Colours::bt709;
    case AVCOL_SPC_BT2020_NCL:
    case AVCOL_SPC_BT2020_CL:
      return Colours::bt2020;
    case AVCOL_SPC_SMPTE240M:
      return Colours::smpte240;
    case AVCOL_SPC_FCC:
      return Colours::fcc;
    default:
      return Colours::bt601;
  }
}

/// Whether a StoredFormat can describe it.
bool is_regular(const AVFrame& frame, const AVPixFmtDescriptor& layout) {
  constexpr auto unusual = AV_PIX_FMT_FLAG_BE | AV_PIX_FMT_FLAG_PAL | AV_PIX_FMT_FLAG_BITSTREAM |
                           AV_PIX_FMT_FLAG_BAYER | AV_PIX_FMT_FLAG_FLOAT;
  const std::string_view name = layout.name;
  if ((layout.flags & unusual) != 0 || name.starts_with("xyz") || name == "uyyvyy411") return false;
  const Colours colours = colours_of(frame, layout);
  const AVComponentDescriptor& first = layout.comp[0];
  const int bytes = first.depth > 8 ? 2 : 1;
  const bool has_usable_depth = colours > Colours::rgb
                                    ? first.depth >= 8 && first.shift + first.depth <= 8 * bytes
                                    : first.depth == 8 * bytes && first.shift == 0;
  const std::span used(layout.comp, colours == Colours::grey ? 1 : 3);
  return has_usable_depth && std::ranges::all_of(used, [&](const AVComponentDescriptor& one) {
           return one.depth == first.depth && one.shift == first.shift && one.offset % bytes == 0 &&
                  one.step % bytes == 0 && frame.linesize[one.plane] >= 0;
         });
}

/// `layout` is that of the pixels themselves, also in a hardware decoder's surface.
Planes view_of(const DecodedFrame& decoded, const AVPixFmtDescriptor& layout, imaging::Turn turn) {
  const AVFrame& frame = *decoded.frame;
  const AVComponentDescriptor& first = layout.comp[0];
  const int bytes = first.depth > 8 ? 2 : 1;
  const int bits = decoded.coded_bits > 0 ? decoded.coded_bits : first.depth;
  const Colours colours = colours_of(frame, layout);
  const bool is_grey = colours == Colours::grey;
  Planes view{{.size = {frame.width, frame.height},
               .colours = colours,
               .full_range = frame.color_range == AVCOL_RANGE_JPEG ||
                             std::string_view(layout.name).starts_with("yuvj"),
               .bits = bits,
               .padding_bits = first.shift + first.depth - bits,
               .result_bits = 8 * bytes,
               .luma_step = first.step / bytes,
               .chroma_step = layout.comp[is_grey ? 0 : 1].step / bytes,
               .chroma_shift_x = layout.log2_chroma_w,
               .chroma_shift_y = layout.log2_chroma_h,
               .turn = turn}};
  view.owner = decoded.frame;
  for (std::size_t c = 0; c < view.components.size(); ++c) {
    const AVComponentDescriptor& one = layout.comp[is_grey ? 0 : c];
    const auto plane = static_cast<std::size_t>(one.plane);
    const int columns = detail::divide_up(frame.width, c == 0 ? 1 : 1 << layout.log2_chroma_w);
    view.components[c] = {plane, static_cast<std::size_t>(one.offset)};
    view.planes.resize(std::max(view.planes.size(), plane + 1), {});
    detail::HostRegion& rows = view.planes[plane];
    rows.data = reinterpret_cast<std::byte*>(frame.data[plane]);
    rows.pitch = frame.linesize[plane];
    rows.row_bytes =
        std::max<std::size_t>(rows.row_bytes, one.offset + (columns - 1) * one.step + bytes);
    rows.rows = detail::divide_up(frame.height, c == 0 ? 1 : 1 << layout.log2_chroma_h);
  }
  return view;
}

/// VAAPI maps a surface. NVDEC has to copy it.
std::shared_ptr<AVFrame> brought_to_host(const AVFrame& surface) {
  const Listener listener;
  Owned<AVFrame> frame = own(av().av_frame_alloc());
  frame->format = reinterpret_cast<AVHWFramesContext*>(surface.hw_frames_ctx->data)->sw_format;
  int status = surface.format == AV_PIX_FMT_VAAPI
                   ? av().av_hwframe_map(frame.get(), &surface, AV_HWFRAME_MAP_READ)
                   : av().av_hwframe_transfer_data(frame.get(), &surface, 0);
  if (status >= 0) status = av().av_frame_copy_props(frame.get(), &surface);
  if (status < 0)
    throw DeviceError("cannot fetch a frame from the hardware decoder: " +
                      listener.explain(status));
  return frame;
}

}  // namespace

imaging::Turn turn_of(const AVFrame& frame, const AVStream& stream) {
  const std::uint8_t* stored = display_matrix_of(frame, stream);
  if (stored == nullptr) return {};
  // It takes a stored (x, y) to (m[0] x + m[3] y, m[1] x + m[4] y).
  std::array<std::int32_t, 5> m{};
  std::memcpy(m.data(), stored, sizeof m);
  if (std::abs(std::int64_t{m[1]}) > std::abs(std::int64_t{m[0]}))
    return {true, m[1] < 0, m[3] < 0};
  return {false, m[0] < 0, m[4] < 0};
}

Owned<AVFrame> new_frame(Size size, AVPixelFormat format) {
  Owned<AVFrame> frame = own(av().av_frame_alloc());
  frame->width = size.width;
  frame->height = size.height;
  frame->format = format;
  if (av().av_frame_get_buffer(frame.get(), 0) < 0) throw std::bad_alloc();
  return frame;
}

std::shared_ptr<AVFrame> FrameReader::converted(const AVFrame& frame, AVPixelFormat format) {
  const Listener quiet;
  const auto stored = static_cast<AVPixelFormat>(frame.format);
  scaler_.reset(av().sws_getCachedContext(scaler_.release(), frame.width, frame.height, stored,
                                          frame.width, frame.height, format, SWS_BICUBIC, nullptr,
                                          nullptr, nullptr));
  if (!scaler_)
    throw FileError(
        detail::concat("FFmpeg cannot convert pixels of ", av().av_pix_fmt_desc_get(stored)->name));
  Owned<AVFrame> result = new_frame({frame.width, frame.height}, format);
  av().sws_scale(scaler_.get(), frame.data, frame.linesize, 0, frame.height, result->data,
                 result->linesize);
  return result;
}

Planes FrameReader::planes_of(const DecodedFrame& decoded, imaging::Turn turn) {
  const AVFrame& frame = *decoded.frame;
  const auto layout_of = [](int format) -> const AVPixFmtDescriptor& {
    return *av().av_pix_fmt_desc_get(static_cast<AVPixelFormat>(format));
  };
  if (frame.hw_frames_ctx != nullptr) {
    const auto& layout =
        layout_of(reinterpret_cast<AVHWFramesContext*>(frame.hw_frames_ctx->data)->sw_format);
    if (!is_regular(frame, layout)) return planes_of({brought_to_host(frame)}, turn);
    Planes view = view_of(decoded, layout, turn);
    view.memory = frame.format == AV_PIX_FMT_VAAPI ? Planes::Memory::vaapi : Planes::Memory::cuda;
    view.vaapi_surface = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(frame.data[3]));
    view.bring_to_host = [decoded, &layout, turn] {
      return view_of({brought_to_host(*decoded.frame), false, decoded.coded_bits}, layout, turn);
    };
    return view;
  }
  const AVPixFmtDescriptor& layout = layout_of(frame.format);
  if (is_regular(frame, layout)) return view_of(decoded, layout, turn);
  const bool is_deep = layout.comp[0].depth > 8 || std::string_view(layout.name).ends_with("16le");
  const AVPixelFormat plain = colours_of(frame, layout) == Colours::grey
                                  ? (is_deep ? AV_PIX_FMT_GRAY16 : AV_PIX_FMT_GRAY8)
                                  : (is_deep ? AV_PIX_FMT_RGB48 : AV_PIX_FMT_RGB24);
  return view_of({converted(frame, plain)}, layout_of(plain), turn);
}

}  // namespace bifovea::ffmpeg
