// The C++ interface. tests/python/test_video_*.py try formats and sources through the same code.
#include <sys/stat.h>

#include <bifovea/io.hpp>
#include <bifovea/video.hpp>

#include "host/video/source_names.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"

namespace bifovea::test {

BOOST_AUTO_TEST_SUITE(io_video)

BOOST_AUTO_TEST_CASE(frames_go_through_a_file_and_a_device_and_back) {
  const TemporaryFolder folder;
  VideoWriter writer(folder / "a.y4m", {10, 1});
  for (const std::uint8_t level : {0, 255, 0})
    writer.write(HostImage<Rgb>({6, 4}, {level, level, level}));
  BOOST_TEST(!std::filesystem::exists(folder / "a.y4m"));
  writer.close();
  BOOST_TEST(fails_with<ParameterError>([&] { writer.write(HostImage<Rgb>({6, 4})); }, {"closed"}));

  on_every_device([&](Queue& queue) {
    Video video = open_video(queue.device(), folder / "a.y4m", {.size = Size{3, 2}});
    BOOST_TEST((video.info().format == FrameFormat{{3, 2}, 3, 8}));
    BOOST_TEST(std::get<0>(video.read().value().image.samples) == std::vector<std::uint8_t>(18, 0));
    const auto [pixels, time] = video.read(queue).value();
    BOOST_TEST(time == 0.1);
    VideoWriter again(folder / "b.y4m");
    again.write(queue, pixels);
    again.close();
    BOOST_TEST((video.read(queue) && !video.read(queue)));

    Video on_host = open_video(folder / "b.y4m");
    BOOST_TEST(fails_with<ParameterError>([&] { on_host.read(queue); }, {"not opened on"}));
    write_picture(folder / "b.webp", on_host.read().value().image);
    BOOST_TEST(std::get<0>(read_picture(folder / "b.webp").samples) ==
               std::vector<std::uint8_t>(18, 255));
  });
}

BOOST_AUTO_TEST_CASE(a_wait_can_be_cancelled) {
  const TemporaryFolder folder;
  BOOST_TEST_REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
  BOOST_TEST(fails_with<Cancelled>(
      [&] { open_video(folder / "pipe", {.cancelled = [] { return true; }}); }, {"pipe"}));
}

BOOST_AUTO_TEST_CASE(passwords_are_hidden_however_they_are_written) {
  for (const auto& [given, shown] : std::initializer_list<std::pair<const char*, const char*>>{
           {"rtsp://admin:a@b/c:d@cam:554/live", "rtsp://admin:***@cam:554/live"},
           {"http://cam/video.cgi?user=a&PWD=b&size=2",
            "http://cam/video.cgi?user=a&PWD=***&size=2"},
           {"rtsp://cam/user=a&password=b&channel=1", "rtsp://cam/user=a&password=***&channel=1"},
           {"srt://cam:9000?passphrase=b", "srt://cam:9000?passphrase=***"},
           {"rtsp://admin@cam:554/live", "rtsp://admin@cam:554/live"},
           {"folder/a:b@pass=c.mp4", "folder/a:b@pass=c.mp4"}}) {
    BOOST_TEST(video::without_password(given) == shown);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
