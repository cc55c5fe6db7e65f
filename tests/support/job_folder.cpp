#include "tests/support/job_folder.hpp"

#include <bifovea/io.hpp>
#include <nlohmann/json.hpp>

#include "tests/support/cascades.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/clips.hpp"
#include "tests/support/devices.hpp"

namespace bifovea::test {

namespace fs = std::filesystem;
using detail::concat;

JobFolder::JobFolder() {
  fs::create_directory(folder / "in");
  std::string y4m = "YUV4MPEG2 W96 H48 F10:1 Cmono\n";
  for (int number = 0; number < 24; ++number) {
    std::vector<Rect> squares;
    if (number >= 12) squares.push_back({3 * number - 20, 16, 16, 16});
    const auto frame = scene_with({96, 48}, squares);
    write_png(folder / concat("in/", number, ".png"), frame);
    y4m.append("FRAME\n").append(frame.pixels().begin(), frame.pixels().end());
  }
  write_bytes(folder / "in.y4m", y4m);
  write_png(folder / "a.png", block_photo({96, 48}, {{8, 10, 48, 32}}));
  write_png(folder / "b.png", block_photo({96, 48}, {{30, 8, 48, 32}}));
  write_bytes(folder / "blocks.xml", new_xml(block_cascade()));
}

Outcome JobFolder::run(const std::string& script) const {
  return run_script(folder.path(),
                    concat("export BIFOVEA_DEVICE=", tested_devices()[0].id, "; ", script));
}

nlohmann::json JobFolder::json_of(const std::string& script) const {
  const Outcome outcome = run(script + " --json");
  BOOST_TEST_REQUIRE(outcome.status == 0, script << ": " << outcome.err);
  return nlohmann::json::parse(outcome.out);
}

JobFolder::Files JobFolder::files() const {
  Files all;
  for (const auto& entry : fs::recursive_directory_iterator(folder.path()))
    all[entry.path().lexically_relative(folder.path())] =
        entry.is_regular_file() ? read_bytes(entry) : "";
  return all;
}

void JobFolder::check_harmless(int status, const std::string& script,
                               std::initializer_list<std::string> parts) const {
  BOOST_TEST_INFO_SCOPE(script);
  const Files before = files();
  const Outcome outcome = run(script);
  BOOST_TEST(outcome.status == status, outcome.status << ": " << outcome.err);
  BOOST_TEST(mentions(outcome.err, parts));
  BOOST_TEST((files() == before));
}

}  // namespace bifovea::test
