#include <bifovea/internal/saved_state.hpp>
#include <bifovea/io.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"
#include "tests/support/sparse_examples.hpp"

namespace bifovea::test {
namespace {

using namespace std::string_literals;

sparse::Model small_model() {
  const sparse::Weak weak{{0x0c84'0021, 0x0802'0463, 0, 0}, 2, {-128, 127, 1}};
  return {{24, 20}, true, {-30, 30}, 700, {{{{weak}, -5}}}};
}

boost::test_tools::predicate_result is_bad_model(const std::string& bytes,
                                                 std::initializer_list<std::string> parts) {
  const TemporaryFolder folder;
  const std::string file = folder.file("bad.cascade", bytes);
  BOOST_TEST(fails_with<FileError>([&] { read_cascade(file); }, {"bad.cascade"}));
  return fails_with<FileError>([&] { read_cascade(file); }, parts);
}

template <class Change>
std::string changed(Change change) {
  sparse::Model model = small_model();
  change(model, model.poses[0][0].weaks[0]);
  return sparse::encode_model(model);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(faces_sparse_format)

// People keep their models. If this fails, make a new version and go on reading this one.
BOOST_AUTO_TEST_CASE(version_1_stays_as_it_is) {
  const std::string bytes =
      "bifovea sparse-cascade 1\n96\nfe45d3ef17d7280c\n"
      "\x18\0\0\0\x14\0\0\0\1\0\0\0\xbc\2\0\0"    // The box, the mirror flag, the least score.
      "\2\0\0\0\xe2\xff\xff\xff\x1e\0\0\0"        // Two rolls.
      "\1\0\0\0\1\0\0\0\xfb\xff\xff\xff\1\0\0\0"  // A pose, a stage, its threshold, a classifier.
      "\x21\0\x84\x0c\x63\4\2\x08\0\0\0\0\0\0\0\0\2\0\0\0\x80\x7f\1"s +
      std::string(29, '\0');
  BOOST_TEST((sparse::decode_model(bytes) == small_model()));
  BOOST_TEST(sparse::encode_model(small_model()) == bytes);

  const TemporaryFolder folder;
  const Cascade cascade = read_cascade(folder.file("any.name", bytes));
  BOOST_TEST(cascade.kind() == Cascade::sparse);
  BOOST_TEST(cascade.window() == (Size{24, 20}));
  BOOST_TEST(cascade.stage_count() == 1);
}

BOOST_AUTO_TEST_CASE(every_cut_and_every_changed_byte_is_refused) {
  const std::string bytes = sparse::encode_model(small_model());
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    BOOST_CHECK_THROW(sparse::decode_model(bytes.substr(0, i)), FileError);
    std::string damaged = bytes;
    damaged[i] ^= 4;
    BOOST_CHECK_THROW(sparse::decode_model(damaged), FileError);
  }
  const std::string payload(unseal(bytes, "sparse-cascade", 1));
  BOOST_TEST(is_bad_model(bytes.substr(0, 100), {"truncated"}));
  BOOST_TEST(is_bad_model(seal("sparse-cascade", 2, payload), {"version 2"}));
  BOOST_TEST(is_bad_model(seal("sparse-cascade", 1, payload + "xy"), {"2 bytes follow"}));
  BOOST_TEST(is_bad_model(seal("sparse-cascade", 1, payload.substr(0, 90)), {"too short"}));
}

BOOST_AUTO_TEST_CASE(a_value_out_of_range_is_refused_with_its_place) {
  const std::string place = "pose 1, stage 1";
  for (const std::uint32_t granule : {31 + 1024, 26 * 32 + 3072, 1 + 2048, 4096}) {
    BOOST_TEST(is_bad_model(changed([&](auto&, auto& weak) { weak.pairs[3] = granule << 16; }),
                            {place, "classifier 1", "granule"}));
  }
  BOOST_TEST(
      is_bad_model(changed([](auto&, auto& weak) { weak.coarseness = 4; }), {place, "coarseness"}));
  BOOST_TEST(is_bad_model(changed([](auto& model, auto&) { model.poses[0][0].weaks.resize(8193); }),
                          {place, "8193"}));
  BOOST_TEST(is_bad_model(
      changed([](auto& model, auto&) { model.poses[0][0].threshold = -1 - (1 << 20); }),
      {place, "threshold"}));
  BOOST_TEST(
      is_bad_model(changed([](auto& model, auto&) { model.box.width = 33; }), {"width is 33"}));
  BOOST_TEST(
      is_bad_model(changed([](auto& model, auto&) { model.rolls[1] = 181; }), {"roll is 181"}));
  BOOST_TEST(
      is_bad_model(changed([](auto& model, auto&) { model.poses.clear(); }), {"poses is 0"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
