// What happens around the program while it writes: a full disk, a kill, a closed
// pipe.
#include "tests/support/checks.hpp"
#include "tests/support/job_folder.hpp"

namespace bifovea::test {
namespace {

namespace fs = std::filesystem;
using detail::concat;

const std::string stereo_pair = "bifovea stereo in/0.png in/20.png --disparities 16 ";
const std::string motion = "bifovea motion in.y4m ";
const std::string faces = "bifovea faces --cascade blocks.xml ";

/// Each writes into "out", and something of more than 1 KiB.
const Words commands{
    stereo_pair + "-o out/map.pfm --preview out/map.png",
    "bifovea stereo in.y4m in.y4m --disparities 16 -o out/maps --preview out/maps.y4m",
    motion + "--objects out/objects.csv --overlay out/overlay.y4m --save-state out/state",
    "bifovea label in/0.png -o out/labels.npy --stats out/parts.csv",
    "bifovea cutout in/20.png --box 30,8,36,32 -o out/mask.png --rgba out/object.png",
    faces + "in --boxes out/faces.csv --overlay out/faces",
    "bifovea saliency in/20.png -o out/salient.png --overlay out/path.png"};

const Words encoding_commands{
    motion + "--objects out/objects.csv --overlay out/overlay.mp4",
    "bifovea stereo in.y4m in.y4m --disparities 16 -o out/maps --preview out/maps.mkv",
    faces + "in.y4m --overlay out/faces.mp4"};

struct OutputsRig : JobFolder {
  OutputsRig() { fs::create_directory(folder / "out"); }

  /// With the hidden ones, which are unfinished.
  [[nodiscard]] Files outputs() const {
    Files files;
    for (const auto& entry : fs::recursive_directory_iterator(folder / "out")) {
      if (entry.is_regular_file()) files[entry.path().filename()] = read_bytes(entry);
    }
    return files;
  }

  [[nodiscard]] Files good_outputs_of(const std::string& command) const {
    const Outcome outcome = run("rm -r out; mkdir out; " + command);
    BOOST_TEST_REQUIRE(outcome.status == 0, command << ": " << outcome.err);
    return outputs();
  }

  /// `command` works alone. After `trouble` it must fail, say `cause`, and change nothing.
  void check_survives(const std::string& trouble, const std::string& command,
                      const std::string& cause) const {
    BOOST_TEST_INFO_SCOPE(trouble << "; " << command);
    const Files good = good_outputs_of(command);
    const Outcome outcome = run(concat(trouble, "; ", command));
    BOOST_TEST(outcome.status == 1);
    BOOST_TEST(mentions(outcome.err, {cause}));
    BOOST_TEST((outputs() == good));
  }
};

/// To a program, a limit on the size of files is a disk that fills up at that size.
const std::string full_disk = "trap '' XFSZ; ulimit -f 1";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(faults_outputs, OutputsRig)

BOOST_AUTO_TEST_CASE(a_full_disk_leaves_the_old_files_and_no_others) {
  for (const std::string& command : commands)
    check_survives(full_disk, command, "cannot write out/");
}

// Each limit, in KiB, lets some outputs be written whole and stops another.
BOOST_AUTO_TEST_CASE(a_disk_that_fills_late_leaves_all_old) {
  const std::string outputs =
      "--objects out/o.csv --masks out/m --raw-masks out/r --overlay out/o.y4m --background "
      "out/b.png";
  const std::string small = "--objects out/o.csv --masks out/m --save-state out/state";
  for (const auto& [limit, options] : {std::pair{100, outputs}, {30, small}}) {
    const std::string again =
        concat("trap '' XFSZ; ulimit -f ", limit, "; ", motion, "--model mog2 ", options);
    BOOST_TEST_REQUIRE(
        run(concat(motion, "--model mog2 ", options, " && rm -r out && mkdir out")).status == 0);
    check_harmless(1, again, {"cannot write out/"});
    BOOST_TEST_REQUIRE(run(motion + options).status == 0);
    check_harmless(1, again, {"cannot write out/"});
  }
  const std::string overlays = faces + "--boxes out/f.csv --overlay out/f ";
  BOOST_TEST_REQUIRE(
      run("printf 'P2 1 1 255 9' >0.pgm; " + overlays + "0.pgm in/20.png && echo old >out/f/0.png")
          .status == 0);
  check_harmless(1, concat(full_disk, "; ", overlays, "0.pgm in/20.png"), {"out/f/20.png"});
  check_harmless(1, motion + "--objects out/o.csv --masks out/m --save-state /dev/full",
                 {"/dev/full", "No space"});
}

BOOST_AUTO_TEST_CASE(a_rename_that_fails_brings_the_old_files_back) {
  const std::string options = "--objects out/o.csv --overlay out/o.y4m --masks out/m";
  Files good = good_outputs_of(motion + options);
  good.erase("000020.png");
  const Outcome outcome =
      run(concat("mkfifo pipe; bifovea motion pipe --model mog2 --raw-masks new ", options, R"( &
    exec 3>pipe; cat in.y4m >&3
    for i in {1..1200}; do [ -e new/000023.png ] && break; sleep 0.1; done
    rm out/m/000020.png; mkdir out/m/000020.png; exec 3>&-; wait $!)"));
  BOOST_TEST(outcome.status == 1);
  BOOST_TEST(mentions(outcome.err, {"000020.png"}));
  BOOST_TEST((outputs() == good));
  BOOST_TEST(!fs::exists(folder / "new"));
}

BOOST_AUTO_TEST_CASE(a_kill_leaves_the_old_files) {
  const std::string options = "--objects out/objects.csv --overlay out/overlay.y4m --masks masks";
  const Files good = good_outputs_of(motion + options);
  const Outcome outcome =
      run(concat("rm -r masks; mkfifo pipe; bifovea motion pipe ", options, R"( &
    exec 3>pipe; head -c 80000 in.y4m >&3
    for i in {1..1200}; do [ -e masks/000016.png ] && break; sleep 0.1; done
    kill -KILL $!; wait $!)"));
  BOOST_TEST(outcome.status == 137);
  Files left = outputs();
  BOOST_TEST(std::erase_if(left, [](const auto& file) { return file.first[0] == '.'; }) == 2);
  BOOST_TEST((left == good));
}

BOOST_AUTO_TEST_CASE(a_closed_pipe_leaves_whole_files) {
  for (const std::string& command : commands) {
    BOOST_TEST_INFO_SCOPE(command);
    const Files good = good_outputs_of(command);
    const Outcome outcome = run("exec 3> >(:); wait $!; " + command + " --json >&3");
    BOOST_TEST((outcome.status == 141 || mentions(outcome.err, {"standard output"})));
    BOOST_TEST(outcome.status != 0);
    BOOST_TEST((outputs() == good));
  }
}

BOOST_AUTO_TEST_CASE(a_full_disk_stops_an_encoder, *boost::unit_test::precondition(has_ffmpeg)) {
  for (const std::string& command : encoding_commands)
    check_survives(full_disk, command, "cannot write out/");
}

BOOST_AUTO_TEST_CASE(sixteen_processes_fill_one_cold_cache) {
  const Outcome outcome = run(concat(R"(export BIFOVEA_CACHE_DIR=cold/cache
    for i in {1..16}; do )",
                                     stereo_pair, R"(-o out/$i.pfm & jobs+=($!); done
    for job in "${jobs[@]}"; do wait $job || exit; done
    ls -Ai cold/cache >entries && )",
                                     stereo_pair, R"(-o out/warm.pfm
    ls -Ai cold/cache | cmp - entries && grep -q 'program$' entries && ! grep part entries)"));
  BOOST_TEST_REQUIRE(outcome.status == 0, outcome.out << outcome.err);
  const Files maps = outputs();
  BOOST_TEST(maps.size() == 17);
  for (const auto& [name, bytes] : maps) BOOST_TEST((bytes == maps.at("warm.pfm")), name);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
