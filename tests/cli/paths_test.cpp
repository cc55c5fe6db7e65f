// Every command's inputs and outputs, under a name that a shell, ffmpeg or JSON could trip over.
#include <bifovea/io.hpp>
#include <nlohmann/json.hpp>

#include "tests/support/cascades.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"
#include "tests/support/sparse_examples.hpp"

namespace bifovea::test {
namespace {

using detail::concat;

/// Its last letter is Latin-1, which is not UTF-8.
const std::string odd = "-r\xc3\xa9sum\xc3\xa9 12:30 100%d \xe9";

struct PathsRig {
  PathsRig() {
    const auto photo = block_photo({96, 48}, {{8, 10, 48, 32}});
    std::filesystem::create_directory(folder / odd);
    for (const char* ending : {".png", "/1.png", "/2.png"})
      write_png(folder / (odd + ending), photo);
    write_bytes(folder / (odd + ".xml"), new_xml(block_cascade()));
  }

  /// In `script`, $N is the odd name, and `b` the program.
  [[nodiscard]] Outcome run(const std::string& script) const {
    return run_script(folder.path(),
                      concat("N='", odd, "' IFS= && export BIFOVEA_DEVICE=", tested_devices()[0].id,
                             R"( && b() { bifovea --json "$@"; } && )", script));
  }

  /// `outputs` are what follows the odd name.
  void check_writes(const std::string& script, const Words& outputs) const {
    BOOST_TEST_INFO_SCOPE(script);
    const Outcome outcome = run(script);
    BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
    BOOST_TEST(nlohmann::json::accept(outcome.out), outcome.out);
    for (const std::string& output : outputs) {
      BOOST_TEST(!read_bytes(folder / (odd + output)).empty(), output);
    }
  }

  TemporaryFolder folder;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cli_paths, PathsRig)

BOOST_AUTO_TEST_CASE(pictures_and_text) {
  write_bytes(folder / (odd + ".grid"), "1 1 2 0 5 6");
  write_bytes(folder / (odd + ".txt"),
              "cam0=[50 0 48; 0 50 24; 0 0 1]\ncam1=[50 0 48; 0 50 24; 0 0 1]\nbaseline=160\n");
  check_writes(
      "b stereo --calib $N.txt -o $N.pfm --preview $N-p.png --depth $N.npy --cloud $N.ply -- "
      "$N.png "
      "$N.png",
      {".pfm", "-p.png", ".npy", ".ply"});
  check_writes("b stereo --calib $N.txt -o $N-d -- $N $N", {"-d/1.pfm"});
  check_writes("b label -o $N-l.png --stats $N.csv -- $N.png", {"-l.png", ".csv"});
  check_writes("b maxflow -o $N-m.png -- $N.grid", {"-m.png"});
  check_writes("b cutout --box 4,4,60,40 -o $N-c.png --rgba $N-r.png -- $N.png",
               {"-c.png", "-r.png"});
  check_writes("b faces --cascade $N.xml --boxes $N-f.csv --overlay $N-f -- $N $N.png",
               {"-f.csv", "-f/1.png", "-f/" + odd + ".png"});
  check_writes("b saliency -o $N-s.png --crop 1:1 --thumbnail $N-t.png -- $N.png",
               {"-s.png", "-t.png"});
}

BOOST_AUTO_TEST_CASE(video_and_saved_state) {
  check_writes("b motion --objects $N.csv --masks $N-m --overlay $N.y4m --save-state $N.st -- $N",
               {".csv", "-m/000001.png", ".y4m", ".st"});
  check_writes("b motion --background $N-b.png --load-state $N.st -- $N", {"-b.png"});
  check_writes("b motion --objects $N.jsonl --background $N-c.png -- $N.y4m", {"-c.png"});
}

BOOST_AUTO_TEST_CASE(through_ffmpeg, *boost::unit_test::precondition(has_ffmpeg)) {
  check_writes("b motion --overlay $N/$N.mp4 -- $N", {'/' + odd + ".mp4"});
  check_writes("b faces --cascade $N.xml --overlay $N.mkv -- $N/$N.mp4", {".mkv"});
  // To ffmpeg, a still picture's name with %d in it is a numbered sequence.
  check_writes(
      "ffmpeg -v error -pattern_type none -i file:$N.png a.bmp && mv -- a.bmp $N.bmp && "
      "b faces --cascade $N.xml --overlay $N-o.bmp -- $N.bmp",
      {"-o.bmp"});
}

BOOST_AUTO_TEST_CASE(training_and_results) {
  const TrainingSet examples = badge_examples(6, 2);
  std::filesystem::create_directory(folder / (odd + "-crops"));
  for (int i = 0; i < 6; ++i) {
    write_png(folder / concat(odd, "-crops/", i, ".png"), examples.poses[0].crops[i]);
    write_png(folder / concat(odd, '/', 1 + i % 2, ".png"), examples.scenes[i % 2]);
  }
  check_writes("b train --positives $N-crops --negatives $N --samples 64 --stages 1 -o $N.cascade",
               {".cascade", ".cascade.checkpoint"});
  write_bytes(folder / (odd + ".json"), read_bytes(source_file("tests/bench/results-0.1.0.json")));
  check_writes("b bench compare -o $N-2.json --csv $N.csv --report $N.html -- $N.json $N.json",
               {"-2.json", ".csv", ".html"});
}

BOOST_AUTO_TEST_CASE(a_name_in_a_csv_file_is_no_formula) {
  for (const auto& [name, field] : {std::pair{"=1+1.png", R"("'=1+1.png",)"},
                                    {"+1.png", R"("'+1.png",)"},
                                    {"-1.png", R"("'-1.png",)"},
                                    {"\t@SUM(1).png", "\"'\t@SUM(1).png\","},
                                    {"a;=\"b\"\n.png", "\"a;=\"\"b\"\"\n.png\","},
                                    {"a-1.png", R"("a-1.png",)"}}) {
    check_writes(concat("cp -- $N.png '", name, "' && b faces --cascade $N.xml --boxes $N.csv -- '",
                        name, '\''),
                 {".csv"});
    BOOST_TEST(mentions(read_bytes(folder / (odd + ".csv")), {concat("roll\n", field)}));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
