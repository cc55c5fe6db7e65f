// What an output may replace, and where it may go.
#include "tests/support/checks.hpp"
#include "tests/support/job_folder.hpp"

namespace bifovea::test {
namespace {

const std::string faces = "bifovea faces --cascade blocks.xml ";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cli_outputs, JobFolder)

BOOST_AUTO_TEST_CASE(text_never_replaces_a_picture) {
  BOOST_TEST_REQUIRE(run("cp a.png nameless; echo 'II*' >scan.TIF; ln -s a.png link.csv").status ==
                     0);
  for (const std::string target : {"a.png", "nameless", "scan.TIF", "link.csv", "in.y4m"})
    check_harmless(2, detail::concat(faces, "--boxes ", target, " b.png"),
                   {"--boxes", "would replace", target});
  check_harmless(2, "bifovea label b.png -o l.npy --stats a.png", {"--stats", "a.png"});
  check_harmless(2, "bifovea motion in --save-state a.png", {"--save-state", "a.png"});
  check_harmless(2, "bifovea train --positives in --negatives in --samples 64 --stages 1 -o a.png",
                 {"a.png"});
}

BOOST_AUTO_TEST_CASE(no_output_replaces_an_input) {
  BOOST_TEST_REQUIRE(run("mkdir -p poses/front m; cp in/1?.png poses/front; ln in/3.png hard.png; "
                         "ln -s ../in/5.png m/000002.png; cp blocks.xml blocks.png")
                         .status == 0);
  for (const char* command :
       {"motion in --save-state in/1.png", "motion in --background hard.png", "motion in --masks m",
        "motion - --overlay in.y4m <in.y4m", "motion /dev/stdin --overlay in.y4m <in.y4m",
        "faces --cascade blocks.xml - --overlay in.y4m <in.y4m",
        "stereo - in --preview in.y4m <in.y4m",
        "faces --cascade blocks.xml a.png --boxes /dev/stdout >>a.png",
        "saliency a.png --faces --cascade blocks.png -o blocks.png",
        "train --positives poses --negatives in --samples 64 --stages 1 -o poses/front/11.png",
        "train --positives poses --negatives in --samples 64 --stages 1 -o in/1.png"}) {
    check_harmless(2, std::string("bifovea ") + command, {"would replace the input"});
  }
}

BOOST_AUTO_TEST_CASE(a_stream_gets_what_a_file_would_and_nothing_else) {
  for (const auto& [command, ending] :
       {std::pair<std::string, std::string>{faces + "a.png b.png --boxes ", ".csv"},
        {"bifovea motion in --objects ", ".csv"},
        {"bifovea motion in --overlay ", ".y4m"},
        {"bifovea label a.png -o /dev/null --stats ", ".csv"},
        {"bifovea stereo in/0.png in/20.png --disparities 16 -o ", ".pfm"},
        {"bifovea saliency a.png -o ", ".png"}}) {
    BOOST_TEST_INFO_SCOPE(command);
    const Outcome outcome = run(detail::concat(
        "set -eo pipefail; rm -f fifo; mkfifo fifo; echo earlier >appended\n", command, "file",
        ending, '\n', command, "/dev/stdout >>appended\n", command, "/dev/stdout | cat >piped\n",
        command, ">(cat >substituted); wait $!\n", "cat fifo >named & ", command, "fifo; wait $!"));
    BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
    const std::string expected = read_bytes(folder / ("file" + ending));
    BOOST_TEST(expected.size() > 40U);
    BOOST_TEST((read_bytes(folder / "appended") == "earlier\n" + expected));
    for (const char* name : {"piped", "substituted", "named"})
      BOOST_TEST((read_bytes(folder / name) == expected), name);
  }
  check_harmless(2, faces + "a.png --boxes /dev/stdout --json", {"--json", "standard output"});
}

BOOST_AUTO_TEST_CASE(an_encoded_video_goes_down_a_pipe,
                     *boost::unit_test::precondition(has_ffmpeg)) {
  const Outcome outcome =
      run("mkfifo pipe.mp4; cat pipe.mp4 >got & bifovea motion in --overlay pipe.mp4 >&2; wait $!; "
          "ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 got");
  BOOST_TEST(outcome.out == "24\n", outcome.err);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
