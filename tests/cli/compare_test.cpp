#include <nlohmann/json.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace bifovea::test {
namespace {

using nlohmann::json;

/// Files made from one that release 0.1.0 wrote.
struct Runs {
  [[nodiscard]] std::string changed(const std::function<void(json&)>& change) const {
    json root = released;
    change(root);
    return folder.file("new.json", root.dump());
  }
  [[nodiscard]] Outcome against_old(const Words& words) const {
    return run_bifovea(Words{"bench", "compare", old} + words);
  }

  TemporaryFolder folder;
  std::string text = read_bytes(source_file("tests/bench/results-0.1.0.json"));
  json released = json::parse(text);
  std::string old = folder.file("old.json", text);
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cli_compare, Runs)

BOOST_AUTO_TEST_CASE(a_released_file_opens_whole) {
  const Outcome outcome = against_old({"--json"});
  BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
  const json written = json::parse(outcome.out).flatten();
  const json expected = released.flatten();
  for (const auto& entry : expected.items()) {
    if (entry.value().is_number_float()) {
      BOOST_CHECK_CLOSE(written.at(entry.key()).get<double>(), entry.value().get<double>(), 0.001);
    } else {
      BOOST_TEST(written.at(entry.key()) == entry.value(), entry.key());
    }
  }
}

BOOST_AUTO_TEST_CASE(machines_stay_apart_and_a_merged_file_opens_again) {
  const std::string other = changed([](json& root) { root["devices"][0]["name"] = "Other"; });
  const Outcome outcome = against_old({other, "-o", folder / "both.json"});
  BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
  BOOST_TEST(mentions(outcome.out, {"old/opencl:0 is pthread", "new/opencl:0 is Other"}));
  const std::string both = read_bytes(folder / "both.json");
  BOOST_TEST(json::parse(both).at("results").size() == 2 * released.at("results").size());
  BOOST_TEST(run_bifovea({"bench", "compare", folder / "both.json", "--json"}).out == both);
  BOOST_TEST(mentions(against_old({old}).out, {"old-1/opencl:0", "old-2/opencl:0"}));
}

BOOST_AUTO_TEST_CASE(a_slowdown_fails_only_beyond_the_ratio) {
  const std::string slower = changed([](json& root) {
    root["results"][0]["median_ms"] = 1.5 * root["results"][0]["median_ms"].get<double>();
  });
  BOOST_TEST(against_old({slower}).status == 0);
  BOOST_TEST(against_old({slower, "--max-slowdown", "1.6"}).status == 0);
  BOOST_TEST(run_bifovea({"bench", "compare", slower, old, "--max-slowdown", "1"}).status == 0);
  const Outcome outcome = against_old({slower, "--max-slowdown", "1.4", "--csv", folder / "r.csv"});
  BOOST_TEST(outcome.status == 1);
  BOOST_TEST(mentions(outcome.err, {"stereo-bm-cones takes 1.50 times as long"}));
  BOOST_TEST(mentions(read_bytes(folder / "r.csv"), {",1.5,"}));

  const std::string broken = changed([](json& root) {
    root["results"].erase(0);
    root["failures"] = {{{"workload", "stereo-bm-cones"}, {"device", "opencl:0"}, {"reason", "x"}}};
  });
  BOOST_TEST(against_old({broken, "--max-slowdown", "9"}).status == 1);
}

BOOST_AUTO_TEST_CASE(checksums_and_times_are_compared_only_on_the_same_inputs) {
  const auto spoil = [](json& root) { root["results"][1]["checksum"] = "0123"; };
  const Outcome outcome = against_old({changed(spoil)});
  BOOST_TEST(outcome.status == 1);
  BOOST_TEST(mentions(outcome.err, {"stereo-tile-aloe differ", "0123 on new/opencl:0"}));

  const std::string real = changed([&](json& root) {
    spoil(root);
    root["inputs"] = "data";
  });
  BOOST_TEST(against_old({real}).status == 0);
  const Outcome empty = against_old({real, "--max-slowdown", "2"});
  BOOST_TEST(empty.status == 1);
  BOOST_TEST(mentions(empty.err, {"compared nothing"}));
}

BOOST_AUTO_TEST_CASE(a_damaged_or_foreign_file_is_named_with_its_fault) {
  const auto refused = [&](const std::string& file, const char* cause) {
    const Outcome outcome = against_old({file, "-o", folder / "out.json"});
    BOOST_TEST(outcome.status == 1);
    BOOST_TEST(mentions(outcome.err, {file, cause}));
    BOOST_TEST(!std::filesystem::exists(folder / "out.json"));
  };
  refused(folder / "absent.json", "No such file");
  refused(folder.file("a.json", ""), "empty");
  refused(folder.file("a.json", text.substr(0, 700)), "cut short");
  refused(folder.file("a.json", "workload,device\n"), "not JSON");
  refused(folder.file("a.json", R"({"results": []})"), "not written by bifovea bench");
  refused(changed([](json& root) { root["format_version"] = 7; }), "version 7");
  refused(changed([](json& root) { root["results"][2].erase("runs"); }), "results[2].runs");
  refused(changed([](json& root) { root["results"][1]["min_ms"] = "1"; }), "results[1].min_ms");
  refused(changed([](json& root) { root["results"][0]["median_ms"] = 0; }), "above 0");
  refused(changed([](json& root) { root["results"][0]["device"] = "x"; }), "results[0].device");
  refused(changed([](json& root) { root["results"][1] = root["results"][0]; }), "repeats");
  refused(changed([](json& root) { root["devices"][0]["kind"] = 3; }), "devices[0].kind");
}

BOOST_AUTO_TEST_CASE(options_that_would_do_nothing_or_harm_are_refused) {
  for (const Words& words : {Words{"--max-slowdown", "2"},
                             {old, "--max-slowdown", "0"},
                             {"--device", "opencl"},
                             {"--runs", "40"},
                             {"-o", old}}) {
    BOOST_TEST(against_old(words).status == 2, words[0]);
  }
  BOOST_TEST(read_bytes(old) == text);
}

BOOST_AUTO_TEST_CASE(text_is_no_formula_and_does_not_steer_the_terminal) {
  const std::string odd = changed([](json& root) {
    root["devices"][0]["name"] = "\t=SUM(A1),\"x\"\n\x1b[2J";
    root["devices"][0]["driver"] = "@now";
  });
  const Outcome outcome = run_bifovea({"bench", "compare", odd, "--csv", folder / "r.csv"});
  BOOST_TEST(mentions(outcome.out, {"=SUM(A1)"}));
  BOOST_TEST(!detail::contains(outcome.out, "\x1b"));
  BOOST_TEST(mentions(read_bytes(folder / "r.csv"), {R"(,"' =SUM(A1),""x""  [2J","'@now",)"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
