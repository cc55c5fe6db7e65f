// Cascades, their training and saliency, and the cascade and the checkpoint of the release.
#include <bifovea/faces.hpp>
#include <bifovea/io.hpp>
#include <bifovea/saliency.hpp>
#include <bifovea/training.hpp>

#include "expect.hpp"
#include "scenes.hpp"

namespace released {
namespace {

HostImage<Rgb> in_colour(const Grey& grey) {
  return drawn<Rgb>(grey.size(),
                    [&](int x, int y) { return rgb_of([&](int) { return grey(x, y); }); });
}

void haar_cascades(Queue& queue) {
  const Cascade cascade = read_cascade(stored / "inputs/haar.xml");
  const Cascade::Kind kind = cascade.kind();
  expect(kind == Cascade::haar && cascade.window() == Size{24, 24} && cascade.stage_count() == 1);
  expect(read_cascade(stored / "inputs/lbp.xml").kind() == Cascade::Kind::lbp);
  const FaceParameters usual;
  expect(usual.scale == 1.1 && usual.neighbors == 3 && !usual.min_size && !usual.max_size);
  expect_throw<ParameterError>([] { FaceParameters{0.5}.validate(); });

  FaceDetector detector = moved(FaceDetector(queue.device(), Cascade(cascade)));
  const Grey photo = edge_photo();
  const std::vector<Face> faces = detector.run(queue, photo);
  expect(faces == std::vector<Face>{{{33, 19, 27, 27}, 47, 0}});
  expect(detector.run(queue, in_colour(photo)) == faces);
  expect(detector.run(queue, uploaded(queue, photo)) == faces);
  expect(detector.run(queue, uploaded(queue, in_colour(photo))) == faces);

  const FaceParameters own{
      .scale = 1.05, .neighbors = 2, .min_size = Size{28, 28}, .max_size = Size{31, 31}};
  const std::vector<Face> larger = FaceDetector(queue.device(), cascade, own).run(queue, photo);
  const auto [box, score, roll] = larger.at(0);
  expect(Face{.box = box, .score = score, .roll = roll} == Face{{32, 17, 29, 29}, 27, 0});
  FaceDetector in_order(queue.device(), cascade, {1.05, 2, Size{28, 28}, Size{31, 31}});
  expect(in_order.run(queue, photo) == larger);
  expect(FaceDetector(queue.device(), cascade, {.neighbors = 47}).run(queue, photo).empty());
}

void the_built_in_model(Queue& queue) {
  const Cascade cascade = built_in_cascade();
  expect(cascade.kind() == Cascade::sparse && cascade.stage_count() > 0);
  expect(FaceDetector(queue.device(), cascade).run(queue, Grey(scene_size, 128)).empty());
  const std::optional<std::filesystem::path> file = find_face_model();
  expect(!file || read_cascade(*file).kind() == Cascade::sparse);
}

/// The examples and the parameters from which the stored cascade and checkpoint were made.
TrainingSet badge_examples() {
  TrainingPose pose{.name = "front", .crops = {}, .validation = {}};
  for (int i = 0; i < 16; ++i) {
    (i < 12 ? pose.crops : pose.validation).push_back(badge_scene({36, 36}, i, 6, 6));
  }
  TrainingSet examples{.poses = {pose}, .scenes = {}};
  for (int i = 0; i < 10; ++i) {
    examples.scenes.push_back(
        drawn<std::uint8_t>(scene_size, [=](int x, int y) { return clutter_at(x, y, 30 + i); }));
  }
  return examples;
}

constexpr TrainingParameters badge_training{.stages = 3,
                                            .samples = 256,
                                            .margin = 25,
                                            .max_roll = 5,
                                            .mirror = true,
                                            .false_rate = 2,
                                            .seed = 7};

bool finds_the_badge(Queue& queue, const Cascade& cascade) {
  const std::vector<Face> found =
      FaceDetector(queue.device(), cascade).run(queue, badge_scene(scene_size, 50, 40, 20));
  if (found.empty()) return false;
  const Rect box = found[0].box;
  return std::abs(box.x + box.width / 2 - 52) <= 4 && std::abs(box.y + box.height / 2 - 32) <= 4;
}

void training(Queue& queue) {
  const TrainingParameters in_order{3, 256, 25, 5, true, 2, 7};
  in_order.validate();
  expect(in_order.stages == 3 && in_order.samples == 256 && in_order.margin == 25);
  expect(in_order.max_roll == 5 && in_order.mirror && in_order.false_rate == 2);
  expect(in_order.seed == 7);
  const TrainingSet examples = badge_examples();
  const TrainingPose& pose = examples.poses[0];
  const TrainingSet copy{{{"side", pose.crops, {}}}, examples.scenes};
  expect(CascadeTrainer(queue.device(), copy).stages_done() == 0);

  CascadeTrainer trainer = moved(CascadeTrainer(queue.device(), examples, badge_training));
  const std::vector<StageReport> reports = trainer.train_stage();
  const auto [classifiers, found, passed] = reports.at(0);
  expect(reports.size() == 1 && classifiers > 0 && found > 0.5 && passed > 0 && passed <= 1);
  const std::string checkpoint = std::as_const(trainer).checkpoint();
  while (std::as_const(trainer).stages_done() < 3) trainer.train_stage();
  const TrainedCascade trained = trainer.finish();
  expect(finds_the_badge(queue, trained.cascade) && trained.bytes.starts_with("bifovea "));

  trainer.resume(checkpoint);
  trainer.cancel_when([] { return true; });
  expect_throw<Cancelled>([&] { trainer.train_stage(); });
  expect(trainer.stages_done() == 1);
}

void stored_training(Queue& queue) {
  const Cascade badge = read_cascade(stored / "badge.cascade");
  expect(badge.kind() == Cascade::sparse && badge.window() == Size{24, 24});
  expect(badge.stage_count() == 3 && finds_the_badge(queue, badge));

  CascadeTrainer trainer(queue.device(), badge_examples(), badge_training);
  trainer.resume(bytes_in(stored / "training.state"));
  expect(trainer.stages_done() == 2);
  const StageReport report = trainer.train_stage().at(0);
  expect(report.classifiers > 8 && report.found > 0.5 && report.passed < 0.5);
  const auto [cascade, bytes] = trainer.finish();
  expect(cascade.stage_count() == 3 && finds_the_badge(queue, cascade) && !bytes.empty());
}

bool is_at_the_disc(Fixation fixation) {
  const auto [x, y] = fixation;
  return disc_distance_squared(x, y) < 18 * 18;
}

void saliency_maps(Queue& queue) {
  Saliency saliency = moved(Saliency(queue.device(), scene_size));
  const Grey map = saliency.run(queue, disc_photo());
  expect(std::ranges::max(map.pixels()) >= 250 && map(60, 30) > map(10, 50));
  const std::vector<Fixation> path = saliency.fixations(queue, 2);
  expect(path.size() <= 2 && is_at_the_disc(path.at(0)));
  expect(path[0] == Fixation{.x = path[0].x, .y = path[0].y} && Fixation{} == Fixation{0, 0});
  const Rect crop = salient_crop(map, {1, 1});
  expect(crop.size() == Size{64, 64} && within(crop, 50, 30) && within(crop, 70, 30));

  const Image<std::uint8_t> result(queue.device(), scene_size);
  saliency.run(queue, uploaded(queue, disc_photo()), result);
  expect(queue.download(result) == map);
  for (const SaliencyChannel channel : {SaliencyChannel::intensity, SaliencyChannel::colour,
                                        SaliencyChannel::orientation, SaliencyChannel::corners}) {
    const Grey one = saliency.conspicuity(queue, channel);
    saliency.conspicuity(queue, channel, result);
    expect(queue.download(result) == one && std::ranges::max(one.pixels()) > 0);
  }
  saliency.run(queue, uploaded(queue, edge_photo()), result);
  expect(queue.download(result) == saliency.run(queue, edge_photo()));
}

void saliency_channels(Queue& queue) {
  const SaliencyParameters usual, published{SaliencyModel::itti98, {1, 2, 3, 4, 5, 6}, 0.5F, 2};
  expect(usual.model == SaliencyModel::tuned && usual.weight_of(SaliencyChannel::corners) == 1);
  expect(usual.centre_prior == 0 && usual.iterative_rounds == 0 && !usual.weights.corners);
  published.validate();
  expect(published.weight_of(SaliencyChannel::colour) == 2 && published.centre_prior == 0.5F);
  expect(published.weight_of(SaliencyChannel::flicker) == 5 && published.weights.faces == 6);
  expect(published.weights.orientation == 3 && published.iterative_rounds == 2);

  const ChannelWeights weights{
      .intensity = 1, .colour = 1, .orientation = 0, .corners = 0, .flicker = 1, .faces = 1};
  Saliency saliency(queue.device(), scene_size,
                    {.model = SaliencyModel::tuned,
                     .weights = weights,
                     .centre_prior = 0.25F,
                     .iterative_rounds = 0});
  const std::vector<Face> faces{{{10, 20, 24, 24}, 1, 0}};
  const Grey flat(scene_size, 120);
  const Grey map = saliency.run(queue, flat, faces);
  expect(map(22, 32) > map(80, 32) &&
         saliency.conspicuity(queue, SaliencyChannel::faces)(22, 32) > 0);
  const Image<std::uint8_t> result(queue.device(), scene_size);
  saliency.run(queue, uploaded(queue, edge_photo()), result, faces);
  expect(saliency.conspicuity(queue, SaliencyChannel::flicker)(46, 32) > 0);
  saliency.restart();
  const Grey afresh = saliency.run(queue, in_colour(flat), faces);
  saliency.restart();
  saliency.run(queue, uploaded(queue, in_colour(flat)), result, faces);
  expect(afresh == map && queue.download(result) == map);
}

}  // namespace
}  // namespace released

int main(int argc, char** argv) {
  using namespace released;
  return run(argc, argv,
             {haar_cascades, the_built_in_model, training, stored_training, saliency_maps,
              saliency_channels});
}
