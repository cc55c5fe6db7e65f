// What a command passes over, guesses or leaves behind, it says.
#include <nlohmann/json.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/job_folder.hpp"

namespace bifovea::test {
namespace {

using Json = nlohmann::json;

const std::string find_faces = "bifovea faces --cascade blocks.xml ";

/// Makes a fresh folder with a frame under each name.
std::string frames_named(const std::string& folder, const std::string& names) {
  return detail::concat("rm -rf ", folder, "; mkdir ", folder, "; for name in ", names,
                        "; do cp in/0.png ", folder, "/$name.png; done; ");
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cli_remarks, JobFolder)

BOOST_AUTO_TEST_CASE(each_file_that_is_passed_over_is_listed) {
  BOOST_TEST_REQUIRE(run(frames_named("p", "1 2 3") + "echo >p/notes.txt").status == 0);
  BOOST_TEST(json_of(find_faces + "p").at("complete") == true);
  BOOST_TEST_REQUIRE(run("touch p/4.avif p/5.NEF; echo 8BPS >p/6; mkdir p/more").status == 0);
  for (const std::string& command :
       {find_faces + "p", std::string("bifovea saliency p"), std::string("bifovea motion p"),
        std::string("bifovea stereo p q --disparities 16 -o d")}) {
    BOOST_TEST_INFO_SCOPE(command);
    const Json json = json_of(frames_named("q", "1 2 3") + command);
    Words files;
    for (const Json& entry : json.at("passed_over")) files.push_back(entry.at("file"));
    BOOST_TEST(files == (Words{"p/4.avif", "p/5.NEF", "p/6", "p/more", "p/notes.txt"}));
    BOOST_TEST(json.at("complete") == false);
    BOOST_TEST(mentions(run(command).err, {"p/4.avif", "p/5.NEF", "p/6"}));
  }
}

BOOST_AUTO_TEST_CASE(an_order_that_may_be_wrong_gets_a_note) {
  const auto notes_on = [&](const std::string& names) {
    return json_of(frames_named("f", names) + "bifovea motion f").at("notes");
  };
  for (const char* sound :
       {"8 9 10", "cam1_0099 cam1_0100", "0 5 10 15", "1.25 1.50 2.00", "2026-01-31 2026-02-01"})
    BOOST_TEST(notes_on(sound).empty(), sound);
  for (const auto& [names, doubt] : {std::pair{"1.25 1.5 1.75", "decimals"},
                                     {"left1 left2 right1", "one numbered pattern"},
                                     {"31-01-2026 01-02-2026", "year"},
                                     {"1 01 2", "one number"},
                                     {"9998 9999 0001 0002", "9998.png follows 0002.png"},
                                     {"t_-2 t_-1", "minus"}}) {
    BOOST_TEST(mentions(notes_on(names).dump(), {doubt}));
  }
}

BOOST_AUTO_TEST_CASE(pairs_whose_names_differ_get_a_note) {
  const auto notes_on = [&](const std::string& left, const std::string& right) {
    return json_of(frames_named("l", left) + frames_named("r", right) +
                   "rm -rf d; bifovea stereo l r --disparities 16 -o d")
        .at("notes")
        .dump();
  };
  BOOST_TEST(notes_on("cam0_1 cam0_2", "cam1_01 cam1_02") == "[]");
  BOOST_TEST(mentions(notes_on("1 2 3", "1 3 4"), {"l/2.png goes with r/3.png"}));
}

BOOST_AUTO_TEST_CASE(what_an_earlier_run_left_is_listed) {
  const std::string few = frames_named("f", "1 2 3");
  BOOST_TEST(json_of("bifovea motion in --masks m --save-state s").at("stale").empty());
  BOOST_TEST(json_of(few + "bifovea motion f --masks m --load-state s").at("stale").empty());
  const Json shorter = json_of("bifovea motion f --masks m --background m/last.png");
  BOOST_TEST(shorter.at("stale").size() == 24U);
  BOOST_TEST(mentions(shorter.at("notes").dump(), {"m/000003.png"}));
  BOOST_TEST(json_of(find_faces + "a.png b.png in.y4m --overlay o").at("stale").empty());
  BOOST_TEST(json_of(find_faces + "b.png f --overlay o").at("stale") == Json({"o/a.png", "o/in"}));
  const std::string stereo = "bifovea stereo f f --disparities 16 -o d";
  BOOST_TEST(json_of(stereo + " --format npy >&2; " + stereo).at("stale") ==
             Json({"d/1.npy", "d/2.npy", "d/3.npy"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
