// Where a format has a checksum, the input is the payload and the target adds a right one.
#include <unistd.h>

#include <bifovea/background.hpp>
#include <bifovea/internal/checksum.hpp>
#include <bifovea/internal/saved_state.hpp>
#include <bifovea/internal/sparse_model.hpp>
#include <bifovea/io.hpp>
#include <bifovea/platform/files.hpp>
#include <bifovea/platform/machine.hpp>
#include <bifovea/track_counter.hpp>
#include <bifovea/tracker.hpp>
#include <bifovea/training.hpp>

#include "algorithms/faces/scanner.hpp"
#include "algorithms/training/sampler.hpp"
#include "runtime/device_state.hpp"
#include "tests/fuzz/targets.hpp"

namespace bifovea::fuzz {
namespace {

namespace fs = std::filesystem;

/// All that a detector does on the host before its first launch.
void pack(const Cascade& cascade, DeviceKind kind) {
  constexpr Size photo{140, 132};
  Queue& queue = mock_queue(kind);
  const auto scanner = cascade.model().make_scanner(queue.device(), {.scale = 2});
  static faces::Pyramid pyramid(mock_queue().device());
  static faces::Pyramid cpu_pyramid(mock_queue(DeviceKind::cpu).device());
  faces::Pyramid& levels = kind == DeviceKind::cpu ? cpu_pyramid : pyramid;
  levels.lay_out(queue, photo, scanner->scales(photo));
  if (!levels.levels().empty()) scanner->prepare(queue, levels);
}

DeviceKind kind_for(std::string_view bytes) {
  return bytes.size() % 8 < 4 ? DeviceKind::gpu : DeviceKind::cpu;
}

void load_tracks(std::string_view saved) {
  Tracker tracker;
  tracker.load(saved);
  for (int step = 0; step < 3; ++step) {
    std::vector<Component> objects(2);
    objects[0].box = {10 + step, 10, 8, 8};
    objects[1].box = {40, 20 - step, 6, 12};
    const std::vector<std::int64_t> ids = tracker.follow(objects);
    expect(ids[0] >= 1 && ids[1] >= 1 && ids[0] != ids[1], "objects have ids of their own");
  }
}

void load_paths(std::string_view payload) {
  const HostImage<Foreground::Cell> cells({32, 32}, {200, 90, 9, 255});
  Tracker tracker;
  tracker.load(tracker.save() + seal("paths", 1, payload));
  for (int step = 0; step < 3; ++step)
    tracker.update(Observation{{{{10 + step, 10, 8, 20}, 100}}, {{64, 64}, 2, cells}});
  tracker.flush();
}

void load_counts(std::string_view payload) {
  TrackCounter counter({CountingLine{{9, 0}, {9, 20}}});
  counter.load(seal("counts", 1, payload));
  counter.count({0, {{1, 8, 8, 4, 4}}, {2}});
}

void load_background(std::string_view saved) {
  constexpr FrameFormat format{{2, 2}, 1};
  Queue& queue = mock_queue();
  static std::array models{BackgroundModel(queue.device(), format, AdaptiveParameters{}),
                           BackgroundModel(queue.device(), format, Mog2Parameters{}),
                           BackgroundModel(queue.device(), format, GmmParameters{})};
  for (BackgroundModel& model : models) is_accepted([&] { model.load(queue, saved); });
}

void load_checkpoint(std::string_view payload) {
  constexpr TrainingParameters parameters{.stages = 2, .samples = 64};
  static const std::vector images(2, HostImage<std::uint8_t>({96, 96}));
  static const TrainingSet examples{{{"pose", images, {}}}, images};
  static CascadeTrainer trainer(mock_queue().device(), examples, parameters);
  static const std::string fingerprint =
      training::store_examples(mock_queue(), examples, parameters).fingerprint;
  static const std::string model =
      sparse::encode_model({{24, 24}, false, {0}, 0, {{{{sparse::Weak{}}}}}});
  trainer.resume(model + seal("training", 1, fingerprint + std::string(payload)));

  const std::string again = trainer.checkpoint();
  std::string_view draws = unseal(again, "training", 1).substr(fingerprint.size() + 8);
  while (!draws.empty()) {
    const int window = take_value<training::Draw>(draws).window;
    expect(window >= 0 && window < training::windows_in_a_tile, "kernels get windows of a tile");
  }
}

/// A cache whose one program entry and whose tuning file are both links to file_of().
struct Cache {
  Cache() {
    disk.store(key, "binary");
    tuning.store({});
    device_lines = stored_device_lines();
    for (const fs::path& entry : system::entries_of(folder)) {
      fs::remove(entry);
      fs::create_symlink(file_of(""), entry);
    }
  }
  Cache(const Cache&) = delete;
  Cache& operator=(const Cache&) = delete;
  ~Cache() {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
  }

  [[nodiscard]] std::string stored_device_lines() const {
    std::string text;
    system::InputFile(tuning.path()).read_at_least(text, 4096);
    return text.substr(text.find("device "));
  }

  std::string key = "key";
  fs::path folder = fs::temp_directory_path() / detail::concat("bifovea-fuzz-", ::getpid());
  detail::DiskCache disk{folder};
  detail::TuningFile tuning{folder, *mock_queue().device().state().backend};
  std::string device_lines;
};

}  // namespace

void cascade(std::string_view bytes) {
  pack(read_cascade(file_of(bytes)), kind_for(bytes));
}

void sparse_model(std::string_view bytes) {
  const std::string sealed = seal("sparse-cascade", 1, bytes);
  expect(sparse::encode_model(sparse::decode_model(sealed)) == sealed, "a model has one form");
  pack(read_cascade(file_of(sealed)), kind_for(bytes));
}

// The first byte says what the rest is, unless the whole is an envelope.
void saved_state(std::string_view bytes) {
  if (bytes.starts_with('T')) return load_tracks(seal("tracks", 1, bytes.substr(1)));
  if (bytes.starts_with('P')) return load_paths(bytes.substr(1));
  if (bytes.starts_with('N')) return load_counts(bytes.substr(1));
  if (bytes.starts_with('B')) return load_background(seal("background", 1, bytes.substr(1)));
  if (bytes.starts_with('C')) return load_checkpoint(bytes.substr(1));
  load_background(bytes);
  load_tracks(bytes);
}

void cache(std::string_view bytes) {
  static const Cache cache;
  const std::string text(bytes);
  file_of(text);
  static_cast<void>(cache.disk.load(cache.key));
  static_cast<void>(cache.tuning.load());

  file_of("bifovea program 1\n" + detail::checksum(text) + '\n' + text);
  const std::optional<std::string> binary = cache.disk.load(cache.key);
  expect(binary ? "3\nkey" + *binary == text : !text.starts_with("3\nkey"),
         "an entry is used if, and only if, it has the key");

  const std::string body = cache.device_lines + text;
  file_of("bifovea tuning 1\nchecksum " + detail::checksum(body) + '\n' + body);
  const detail::StoredTuning stored = cache.tuning.load();
  expect(stored.state == detail::StoredTuning::State::current || stored.choices.empty(),
         "a damaged tuning has no choices");
}

}  // namespace bifovea::fuzz
