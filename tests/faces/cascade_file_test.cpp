#include <bifovea/io.hpp>
#include <bifovea/reference/faces.hpp>

#include "tests/support/cascades.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"

namespace bifovea::test {
namespace {

using faces::ViolaJones;

std::string replaced(std::string text, const std::string& part, const std::string& by) {
  BOOST_TEST_REQUIRE(detail::contains(text, part), part);
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + by.size())) {
    text.replace(at, part.size(), by);
  }
  return text;
}

auto refused(const std::string& text, std::initializer_list<std::string> parts) {
  const TemporaryFolder folder;
  const std::string path = folder.file("broken.xml", text);
  BOOST_TEST(fails_with<FileError>([&] { read_cascade(path); }, {path}));
  return fails_with<FileError>([&] { read_cascade(path); }, parts);
}

void check_read_as(const ViolaJones& cascade, std::initializer_list<std::string> texts) {
  const TemporaryFolder folder;
  const auto photo = patchy_photo({150, 110}, 3);
  const std::vector<Face> expected = reference::find_faces(cascade, photo, {});
  BOOST_TEST(!expected.empty());
  for (const std::string& text : texts) {
    const Cascade read = read_cascade(folder.file("cascade", text));
    BOOST_TEST(read.kind() == cascade.kind);
    BOOST_TEST(read.window() == cascade.window);
    BOOST_TEST(read.stage_count() == std::ssize(cascade.stages));
    on_every_device([&](Queue& queue) {
      BOOST_TEST(same_faces(FaceDetector(queue.device(), read).run(queue, photo), expected));
    });
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(faces_files)

BOOST_AUTO_TEST_CASE(an_oblong_window_gives_the_same_boxes_in_the_old_and_the_new_xml) {
  const ViolaJones haar = random_cascade({Cascade::haar, {30, 14}, 5, 3, true}, 1);
  const std::string from_windows = "\xef\xbb\xbf" + replaced(new_xml(haar), "\n", "\r\n");
  const std::string commented = replaced(new_xml(haar), " 0.699", " <!-- a -- b -->\n\t0.699");
  check_read_as(haar, {new_xml(haar), old_xml(haar), from_windows, commented});
  const ViolaJones lbp = random_cascade({Cascade::lbp, {14, 30}, 5, 2}, 2);
  check_read_as(lbp, {new_xml(lbp)});
}

BOOST_AUTO_TEST_CASE(a_file_cut_anywhere_is_refused) {
  for (const std::string& text : {new_xml(block_cascade()), old_xml(block_cascade())}) {
    for (std::size_t length = 1; length + 1 < text.size(); length += 13) {
      BOOST_TEST(refused(text.substr(0, length), {"line ", "truncated"}));
    }
  }
  BOOST_TEST(refused("", {"empty"}));
  BOOST_TEST(refused("\x89PNG", {"neither"}));
}

BOOST_AUTO_TEST_CASE(bad_text_is_refused_with_its_line) {
  const std::string text = new_xml(block_cascade());
  BOOST_TEST(refused(replaced(text, "HAAR", "HOG"), {"line 5", "HOG"}));
  BOOST_TEST(refused(replaced(text, ">16<", ">1x<"), {"line 6", "<height>", "1x"}));
  BOOST_TEST(refused(replaced(text, ">24<", ">24.5<"), {"line 7", "whole number"}));
  BOOST_TEST(refused(replaced(text, "</width>", "</wide>"), {"line 7", "damaged"}));
  BOOST_TEST(refused(replaced(text, "-1 1 <", "-1 nan<"), {"line 12", "finite"}));
  BOOST_TEST(refused(replaced(text, ">0 -1 0 ", ">0 -1 "), {"line 11", "4 for each node"}));
  BOOST_TEST(refused(replaced(text, "features>", "other>"), {"line 3", "<features>"}));
  BOOST_TEST(refused("<html></html>", {"opencv_storage"}));
  BOOST_TEST(refused(
      replaced(old_xml(block_cascade()), "<left_val>-1</left_val>", "<left_node>0</left_node>"),
      {"line 11", "cycle"}));
}

BOOST_AUTO_TEST_CASE(parts_that_do_not_fit_are_refused_with_their_place) {
  const auto with = [](const auto& change) {
    ViolaJones cascade = block_cascade();
    change(cascade, cascade.stages[1].trees[0]);
    return new_xml(cascade);
  };
  const std::string place = "stage 1, tree 0";
  BOOST_TEST(refused(with([](auto&, auto& t) { t.nodes[0].feature = 2; }), {place, "feature 2"}));
  BOOST_TEST(refused(with([](auto&, auto& t) { t.nodes[0].feature = -1; }), {place, "feature -1"}));
  BOOST_TEST(refused(with([](auto&, auto& t) { t.nodes[0].left = 1; }), {place, "node 1"}));
  BOOST_TEST(refused(with([](auto&, auto& t) { t.nodes[0].left = -2; }), {place, "leaf 2"}));
  BOOST_TEST(refused(with([](auto&, auto& t) { t.leaves.pop_back(); }), {place, "1 leaves"}));
  BOOST_TEST(refused(with([](auto&, auto& t) {
                       t = {{{0, 1}, {-1, 2}, {-2, 1}}, {0, 0, 0, 0}};
                     }),
                     {place, "node 2", "cycle"}));
  BOOST_TEST(refused(with([](auto& c, auto&) { c.features[1].rects[0].rect.x = 1; }),
                     {place, "feature 1", "1 4 24 8", "outside"}));
  BOOST_TEST(refused(with([](auto& c, auto&) { c.features[1].tilted = true; }), {"tilted"}));
  BOOST_TEST(refused(with([](auto& c, auto&) { c.kind = Cascade::lbp; }), {"grid", "outside"}));
  BOOST_TEST(refused(with([](auto& c, auto&) { c.stages[0].trees.clear(); }), {"stage 0"}));
  BOOST_TEST(refused(with([](auto& c, auto&) { c.stages.clear(); }), {"no stages"}));
  BOOST_TEST(refused(with([](auto& c, auto&) { c.window.width = 129; }), {"width", "128"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
