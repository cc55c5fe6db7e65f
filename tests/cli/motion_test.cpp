#include <bifovea/io.hpp>
#include <bifovea/video.hpp>
#include <nlohmann/json.hpp>

#include "host/io/picture_frames.hpp"
#include "tests/support/clips.hpp"
#include "tests/support/files.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/process.hpp"

namespace bifovea::test {
namespace {

using detail::concat;

constexpr Size clip_size{96, 48};
constexpr int frames = 24;
constexpr int empty_frames = 12;

/// A folder of frames, "in", and the same as "in.y4m". After a while a square crosses them.
struct MotionRig {
  MotionRig() {
    std::filesystem::create_directory(folder / "in");
    std::string y4m = "YUV4MPEG2 W96 H48 F10:1 Cmono\n";
    for (int number = 0; number < frames; ++number) {
      std::vector<Rect> squares;
      if (number >= empty_frames) squares.push_back({3 * number - 20, 16, 16, 16});
      const auto frame = scene_with(clip_size, squares);
      write_png(folder / concat("in/", number, ".png"), frame);
      y4m.append("FRAME\n").append(frame.pixels().begin(), frame.pixels().end());
    }
    write_bytes(folder / "in.y4m", y4m);
    write_bytes(folder / "in/notes.txt", "not a frame");
  }

  [[nodiscard]] Outcome run(const std::string& script) const {
    return run_script(folder.path(), script);
  }
  [[nodiscard]] std::string text(const std::string& name) const {
    return read_bytes(folder / name);
  }

  void check_runs(const std::string& script) const {
    const Outcome outcome = run(script);
    BOOST_TEST_REQUIRE(outcome.status == 0, script << ": " << outcome.err);
  }

  void check_fails(int status, const std::string& script,
                   std::initializer_list<std::string> parts) const {
    const Outcome outcome = run(script);
    BOOST_TEST(outcome.status == status, script << ": " << outcome.status << ' ' << outcome.err);
    BOOST_TEST(mentions(outcome.err, parts));
  }

  /// The median takes three pixels from each corner.
  static std::string objects_until(int end) {
    std::string csv = "frame,id,x,y,w,h,area,cx,cy\n";
    for (int number = empty_frames; number < end; ++number) {
      csv += concat(number, ",1,", 3 * number - 20, ",16,16,16,244,", 3 * number - 13, ".5,23.5\n");
    }
    return csv;
  }

  TemporaryFolder folder;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cli_motion, MotionRig)

BOOST_AUTO_TEST_CASE(a_folder_gives_every_output) {
  const Outcome outcome =
      run("bifovea motion in --objects o.csv --masks m --raw-masks a/b --overlay v --background "
          "b.png --json");
  BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
  BOOST_TEST(nlohmann::json::parse(outcome.out).at("frames") == frames);
  BOOST_TEST(text("o.csv") == objects_until(frames));
  BOOST_TEST(to_grey(read_picture(folder / "m/000020.png"))(40, 16) == 0);
  BOOST_TEST(to_grey(read_picture(folder / "a/b/000020.png"))(40, 16) == 255);
  BOOST_TEST(mean_difference(read_picture(folder / "b.png"), read_picture(folder / "in/0.png")) <
             0.02);
  const std::vector<int> overlay = samples_of(read_picture(folder / "v/000020.png"));
  const std::size_t in_square = std::size_t{3} * (24 * 96 + 48);
  BOOST_TEST(overlay[in_square] > overlay[in_square + 1] + 50);
}

BOOST_AUTO_TEST_CASE(y4m_from_a_file_and_a_pipe_and_to_a_file) {
  check_runs(
      "bifovea motion in.y4m --objects a.csv --overlay v.y4m && cat in.y4m | bifovea motion - "
      "--objects b.jsonl");
  BOOST_TEST(text("a.csv") == objects_until(frames));
  BOOST_TEST(text("b.jsonl").starts_with(
      R"({"frame":12,"id":1,"x":16,"y":16,"w":16,"h":16,"area":244,"cx":23.5,"cy":23.5})"
      "\n"));
  Video overlay = open_video(folder / "v.y4m");
  BOOST_TEST(mean_difference(overlay.read()->image,
                             io::with_channels(read_picture(folder / "in/0.png"), 3)) < 0.5);
  BOOST_TEST(overlay.info().estimated_frames.value_or(0) == frames);
  BOOST_TEST(overlay.info().rate.frames == 10);
}

BOOST_AUTO_TEST_CASE(a_resumed_run_equals_an_unbroken_one) {
  check_runs("mkdir first rest && cp in/{0..16}.png first && cp in/{17..23}.png rest");
  for (const std::string model : {"adaptive", "mog2", "gmm"}) {
    check_runs(concat("m() { bifovea motion --model ", model, R"( "$@"; }
      m in --objects whole.csv --save-state whole && m first --objects parts.csv --save-state state &&
      m rest --objects rest.csv --load-state state --save-state state && tail -n +2 rest.csv >>parts.csv)"));
    BOOST_TEST(text("parts.csv") == text("whole.csv"));
    BOOST_TEST((text("state") == text("whole")));
  }
  check_fails(1, "bifovea motion rest --load-state state", {"state", "gmm with 3", "adaptive"});
}

BOOST_AUTO_TEST_CASE(a_bad_frame_is_named_and_the_outputs_hold_what_came_before) {
  check_fails(1, "head -c 80000 in.y4m | bifovea motion - --objects o.csv",
              {"frame 17", "truncated"});
  BOOST_TEST(text("o.csv") == objects_until(17));
  write_png(folder / "in/20.png", HostImage<std::uint8_t>({9, 9}));
  check_fails(1, "bifovea motion in --objects o.csv", {"frame 20", "20.png", "96x48 to 9x9"});
  BOOST_TEST(text("o.csv") == objects_until(20));
  check_fails(1, ": >in/15.png; bifovea motion in --objects o.csv --masks m",
              {"frame 15", "15.png"});
  BOOST_TEST(text("o.csv") == objects_until(15));
  BOOST_TEST(run("ls -A m | wc -l").out == "15\n");
  check_fails(1, ": >in/0.png; bifovea motion in --objects o.csv", {"frame 0"});
  BOOST_TEST(text("o.csv") == objects_until(15));
}

BOOST_AUTO_TEST_CASE(ctrl_c_on_a_stalled_input_leaves_valid_outputs) {
  check_fails(130, R"(mkfifo pipe; set -m; bifovea motion pipe --objects o.csv --masks m &
    exec 3>pipe; cat in.y4m >&3
    for i in {1..1200}; do [ -e m/000023.png ] && break; sleep 0.1; done
    kill -INT $!; kill -INT $!; wait $!)",
              {"frame 24", "interrupted"});
  BOOST_TEST(text("o.csv") == objects_until(frames));
}

BOOST_AUTO_TEST_CASE(an_output_that_fails_takes_the_others_with_it) {
  check_fails(1, "mkdir -p m/000020.png; bifovea motion in --masks m --objects o.csv",
              {"frame 20", "000020.png"});
  BOOST_TEST(run("ls -A m o.csv").out == "m:\n000020.png\n");
}

BOOST_AUTO_TEST_CASE(what_cannot_work_is_refused_up_front) {
  check_fails(2, "bifovea motion in --background in/5.png", {"a frame of the input"});
  check_fails(2, "bifovea motion in --overlay -", {"name a folder or a file"});
  check_fails(2, "bifovea motion in --model mog2 --no-shadows --shadow-value 9", {"no effect"});
  check_fails(1, "bifovea motion absent.mp4", {"absent.mp4", "No such file"});
  check_fails(1, "mkdir none; bifovea motion none", {"none", "no PNG"});
  check_fails(1, "echo video >a.mp4; bifovea motion a.mp4", {"a.mp4", "FFmpeg"});
  check_fails(2, "bifovea motion in --masks in/", {"the input"});
  check_fails(2, "bifovea motion in --masks m --raw-masks ./m", {"another output"});
  check_fails(2, "bifovea motion in.y4m --overlay in.y4m", {"would replace"});
  check_fails(2, "bifovea motion in --objects o.txt", {".csv or .jsonl"});
  check_fails(2, "bifovea motion in --history 9", {"--history", "mog2"});
  check_fails(2, "bifovea motion in --model gmm --gaussians 2", {"3 to 7"});
}

BOOST_AUTO_TEST_CASE(label_writes_labels_and_statistics) {
  write_bytes(folder / "mask.pgm", "P2 4 2 65535 0 0 0 1  9 9 9 0");
  check_runs(
      "bifovea label mask.pgm -o l.npy --stats s.csv --connectivity 4 && bifovea label mask.pgm -o "
      "l.png");
  BOOST_TEST(text("s.csv") == "label,x,y,w,h,area,cx,cy\n1,3,0,1,1,1,3,0\n2,0,1,3,1,3,1,1\n");
  const std::array<std::int32_t, 8> labels{0, 0, 0, 1, 2, 2, 2, 0};
  BOOST_TEST(text("l.npy").ends_with(
      std::string(reinterpret_cast<const char*>(labels.data()), sizeof(labels))));
  BOOST_TEST(mentions(text("l.npy"), {"<i4", "(2, 4)"}));
  const auto picture = to_grey(read_picture(folder / "l.png"));
  BOOST_TEST((picture(3, 0) == picture(0, 1) && picture(3, 0) != 0 && picture(0, 0) == 0));
  check_fails(2, "bifovea label mask.pgm -o l.npy --connectivity 5", {"4 or 8"});
  check_fails(1, "bifovea label mask.pgm -o l.npy --connectivity 6", {"a volume must be"});
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(cli_motion_ffmpeg, MotionRig, *boost::unit_test::precondition(has_ffmpeg))

BOOST_AUTO_TEST_CASE(odd_names_pipes_and_an_encoded_overlay) {
  check_runs(R"(ffmpeg -v error -i in.y4m -c:v ffv1 'file:-a: 1%d.mkv' &&
    bifovea motion --objects a.csv --overlay './b: é.mp4' -- '-a: 1%d.mkv' &&
    cat ./-a*.mkv | bifovea motion - --objects b.csv)");
  BOOST_TEST(text("a.csv") == objects_until(frames));
  BOOST_TEST(text("b.csv") == objects_until(frames));
  BOOST_TEST(
      run("ffprobe -v error -show_entries stream=nb_frames,r_frame_rate -of csv=p=0 ./b:*.mp4")
          .out == "10/1,24\n");
}

BOOST_AUTO_TEST_CASE(a_stated_depth_counts_and_text_is_no_video) {
  check_runs(
      R"(ffmpeg -v error -i in.y4m -c:v ffv1 -pix_fmt gray12le deep.mkv &&
    bifovea motion deep.mkv --bits 12 --objects o.csv)");
  BOOST_TEST(text("o.csv") == objects_until(frames));
  check_fails(1, "seq 5000 >n.txt; bifovea motion n.txt", {"n.txt"});
}

BOOST_AUTO_TEST_CASE(every_y4m_layout_agrees_with_ffmpeg) {
  for (const char* layout : {"yuv420p", "yuv422p", "yuvj444p", "yuv411p", "yuv444p10le"}) {
    check_runs(concat(
        "ffmpeg -v error -y -f lavfi -i color=0x3080c0:34x18 -frames:v 1 -strict -1 -pix_fmt ",
        layout, " c.y4m"));
    const Picture picture = open_video(folder / "c.y4m").read()->image;
    const Rgb last = io::to_rgb(picture, picture.bits)(33, 17);
    BOOST_TEST(
        std::abs(last.red - 0x30) + std::abs(last.green - 0x80) + std::abs(last.blue - 0xc0) <= 5,
        layout);
  }
}

BOOST_AUTO_TEST_CASE(damage_and_a_change_of_size_name_the_frame) {
  check_runs(R"(ffmpeg -v error -i in.y4m -c:v ffv1 whole.mkv && head -c 40000 whole.mkv >cut.mkv &&
    ffmpeg -v error -i in.y4m a.mjpeg && ffmpeg -v error -i in.y4m -s 64x32 b.mjpeg && cat a.mjpeg b.mjpeg >both.mjpeg)");
  check_fails(1, "bifovea motion cut.mkv", {"frame ", "cut.mkv", "The outputs hold"});
  check_fails(1, "bifovea motion both.mjpeg --overlay v.mp4", {"frame 24", "96x48 to 64x32"});
  BOOST_TEST(run("ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 v.mp4").out ==
             "24\n");
  check_fails(1, "bifovea motion in/notes.txt", {"notes.txt", "no video"});
  check_fails(1, "echo old >v.nonsense; bifovea motion in --overlay v.nonsense", {"v.nonsense"});
  BOOST_TEST(text("v.nonsense") == "old\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
