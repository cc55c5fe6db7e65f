// The batches whose results are lists, and that keep nothing.
#include "batches/component_lists.hpp"
#include "faces/growing_buffer.hpp"
#include "faces/search.hpp"

namespace bifovea {

using batches::Crew;
using batches::Images;
using batches::Shapes;

struct BatchLabeler::State {
  struct Member {
    labeling::ComponentFinder finder;
  };
  /// A crew records one kind of work.
  enum Use { labels_and_lists, lists_alone, labels_alone };

  State(const Device& device, const LabelParameters& parameters)
      : crew(device, [=](Shapes mask) {
          return Member{{device, mask[0].size, parameters}};
        }) {
    parameters.validate();
  }

  Crew<Member>& crew_for(Use use) {
    if (std::exchange(last_use, use) != use) crew.record_again();
    return crew;
  }

  static void find(Queue& queue, Member& member, Images images) {
    const auto mask = images[0].image<std::uint8_t>();
    if (images.size() == 1) return member.finder.run(queue, mask, nullptr);
    const auto labels = images[1].image<std::int32_t>();
    detail::require_size("the image of labels", labels.size(), mask.size());
    member.finder.run(queue, mask, &labels);
  }

  Crew<Member> crew;
  batches::ComponentLists lists;
  Use last_use = labels_and_lists;
  std::mutex mutex;
};

BatchLabeler::BatchLabeler(const Device& device, const LabelParameters& parameters)
    : state_(detail::hide<State>(device, parameters)) {}

Lists<Component> BatchLabeler::run(Queue& queue, const Batch& masks, const Batch& labels) {
  const std::lock_guard lock(state_->mutex);
  return state_->lists.run(queue, state_->crew_for(State::labels_and_lists), masks, {labels},
                           State::find);
}

Lists<Component> BatchLabeler::run(Queue& queue, const Batch& masks) {
  const std::lock_guard lock(state_->mutex);
  return state_->lists.run(queue, state_->crew_for(State::lists_alone), masks, {}, State::find);
}

void BatchLabeler::label(Queue& queue, const Batch& masks, const Batch& labels) {
  const std::lock_guard lock(state_->mutex);
  state_->crew_for(State::labels_alone).run(queue, {masks}, {labels}, State::find);
}

struct BatchFaceDetector::State {
  /// Enough for some 30 faces in a photo. One with more is scanned again, alone.
  static constexpr int head_entries = 1024;

  State(const Device& device, const Cascade& cascade, const FaceParameters& parameters)
      : crew(device, [=](Shapes photo) {
          faces::Search search(device, cascade, parameters);
          Queue own(device);
          search.prepare(own, photo[0].size);
          return search;
        }) {
    faces::checked(parameters, cascade.window());
  }

  void scan(Queue& queue, faces::Search& search, const DeviceArray& photo,
            std::size_t place) const {
    search.start(queue, photo.pixel().channels == 1 ? photo.image<std::uint8_t>()
                                                    : search.grey_of(queue, photo.image<Rgb>()));
    heads.note(queue, place,
               Image<faces::Candidate>(faces::first_of(search.list().entries(), head_entries)));
  }

  Crew<faces::Search> crew;
  batches::ListHeads<faces::Candidate> heads{head_entries};
  std::mutex mutex;
};

BatchFaceDetector::BatchFaceDetector(const Device& device, const Cascade& cascade,
                                     const FaceParameters& parameters)
    : state_(detail::hide<State>(device, cascade, parameters)) {}

Lists<Face> BatchFaceDetector::run(Queue& queue, const Batch& photos) {
  State& state = *state_;
  const std::lock_guard lock(state.mutex);
  Lists<Face> found;
  if (photos.empty()) return found;
  if (state.heads.make_room(state.crew.device(), std::min(photos.size(), batches::most_members)))
    state.crew.record_again();
  const auto scan = [&](Queue& on, faces::Search& search, Images images, std::size_t place) {
    state.scan(on, search, images[0], place);
  };
  state.crew.run(queue, {photos}, {}, scan, [&](std::size_t count) {
    state.heads.download(queue);
    for (std::size_t place = 0; place < count; ++place) {
      faces::Search& search = state.crew.members()[place];
      const int capacity = search.list().capacity();
      const auto few = faces::CandidateList::candidates_in(state.heads.of(place));
      found.push_back(search.faces_among(queue, few ? *few : search.candidates(queue)));
      if (search.list().capacity() != capacity) state.crew.record_again();
    }
  });
  return found;
}

}  // namespace bifovea
