#include <nlohmann/json.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace bifovea::test {
namespace {

struct TuneRig {
  [[nodiscard]] Outcome tune(const Words& words, const Words& environment = {}) const {
    return run_bifovea(Words{"tune"} + words,
                       environment + Words{"BIFOVEA_CACHE_DIR=" + cache / "new"});
  }
  [[nodiscard]] nlohmann::json shown() const {
    return nlohmann::json::parse(tune({"--show", "--json"}).out);
  }

  TemporaryFolder cache;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cli_tune, TuneRig)

BOOST_AUTO_TEST_CASE(tune_show_and_forget) {
  BOOST_TEST(shown().at("state") == "absent");
  const Outcome tuned = tune({"--only", "mog2", "--json"});
  BOOST_TEST_REQUIRE(tuned.status == 0, tuned.err);
  const auto json = nlohmann::json::parse(tuned.out);
  BOOST_TEST_REQUIRE(json.at("kernels").size() == 1);
  const auto& kernel = json.at("kernels").at(0);
  BOOST_TEST(kernel.at("tuned_ms") <= kernel.at("default_ms"));
  BOOST_TEST(kernel.at("candidates").at(0).at("ms") > 0);
  BOOST_TEST(shown().at("state") == "current");
  BOOST_TEST(shown().at("choices") == kernel.at("winners"));
  BOOST_TEST(mentions(tune({"--show"}, {"BIFOVEA_TUNING=off"}).err, {"BIFOVEA_TUNING is off"}));

  const std::string file = json.at("file");
  write_bytes(file, read_bytes(file) + "mog2.group 64\n");
  BOOST_TEST(mentions(tune({"--show"}).out, {file, "damaged", "bifovea tune"}));
  BOOST_TEST(tune({"--forget"}).status == 0);
  BOOST_TEST(!std::filesystem::exists(file));
}

BOOST_AUTO_TEST_CASE(bad_words_and_a_bad_folder_are_refused_before_any_work) {
  BOOST_TEST(mentions(tune({"--only", "nothing"}).err, {"nothing", "bm-few", "mog2"}));
  BOOST_TEST(tune({"--show", "--forget"}).status == 2);
  BOOST_TEST(tune({"--forget", "--only", "mog2"}).status == 2);
  BOOST_TEST(tune({"--json", "--verbose"}).status == 2);
  BOOST_TEST(mentions(tune({"--show"}, {"BIFOVEA_TUNING=0"}).err, {"BIFOVEA_TUNING", "on or off"}));
  const std::string in_the_way = cache.file("new", "");
  const Outcome blocked = tune({});
  BOOST_TEST(blocked.status == 1);
  BOOST_TEST(mentions(blocked.err, {in_the_way}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
