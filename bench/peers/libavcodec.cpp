// Decodes videos side by side with libavcodec and nothing else, and prints the frames and the
// seconds that it took. bench/from_files.py compares software decoding with it. It has a
// thread for each core, which is about libavcodec's own choice.
#include <atomic>
#include <chrono>
#include <iostream>
#include <thread>
#include <vector>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

namespace {

/// What it allocates is left to the end of the process.
long frames_in(const char* file, int threads) {
  AVFormatContext* format = nullptr;
  if (avformat_open_input(&format, file, nullptr, nullptr) < 0) return 0;
  const int stream = av_find_best_stream(format, AVMEDIA_TYPE_VIDEO, -1, -1, nullptr, 0);
  if (stream < 0) return 0;
  const AVCodecParameters* stated = format->streams[stream]->codecpar;
  AVCodecContext* codec = avcodec_alloc_context3(avcodec_find_decoder(stated->codec_id));
  avcodec_parameters_to_context(codec, stated);
  codec->thread_count = threads;
  if (avcodec_open2(codec, nullptr, nullptr) < 0) return 0;

  AVPacket* packet = av_packet_alloc();
  AVFrame* frame = av_frame_alloc();
  long frames = 0;
  for (bool has_more = true; has_more; av_packet_unref(packet)) {
    has_more = av_read_frame(format, packet) >= 0;
    if (has_more && packet->stream_index != stream) continue;
    avcodec_send_packet(codec, has_more ? packet : nullptr);
    while (avcodec_receive_frame(codec, frame) == 0) ++frames;
  }
  return frames;
}

}  // namespace

int main(int argc, char** argv) {
  const auto start = std::chrono::steady_clock::now();
  const int files = argc - 1;
  const auto cores = static_cast<int>(std::thread::hardware_concurrency());
  std::atomic<long> frames{0};
  std::vector<std::jthread> decoders;
  for (int i = 1; i <= files; ++i)
    decoders.emplace_back([&, i] { frames += frames_in(argv[i], (cores + files - 1) / files); });
  decoders.clear();
  std::cout << frames << ' '
            << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()
            << '\n';
  return frames > 0 ? 0 : 1;
}
