#pragma once

#include <bifovea/batch_algorithms.hpp>

#include "batches/crew.hpp"
#include "batches/list_heads.hpp"
#include "labeling/component_finder.hpp"

namespace bifovea::batches {

/// Runs a crew whose members each have a `finder`, and brings their components to the host.
class ComponentLists {
 public:
  template <class Member, class Work>
  Lists<Component> run(Queue& queue, Crew<Member>& crew, const Batch& inputs,
                       const std::vector<Batch>& results, const Work& work) {
    Lists<Component> lists;
    if (!inputs.empty() && heads_.make_room(crew.device(), std::min(inputs.size(), most_members)))
      crew.record_again();
    const auto enqueue = [&](Queue& on, Member& member, Images images, std::size_t place) {
      work(on, member, images);
      heads_.note(on, place, member.finder.first_row());
    };
    crew.run(queue, {inputs}, results, enqueue, [&](std::size_t count) {
      heads_.download(queue);
      for (std::size_t place = 0; place < count; ++place) {
        Finder& finder = crew.members()[place].finder;
        const std::size_t capacity = finder.capacity();
        auto few = Finder::components_in(heads_.of(place));
        lists.push_back(few ? std::move(*few) : finder.fetch(queue));
        if (finder.capacity() != capacity) crew.record_again();
      }
    });
    return lists;
  }

 private:
  using Finder = labeling::ComponentFinder;
  ListHeads<Finder::Record> heads_{Finder::records_in_row};
};

}  // namespace bifovea::batches
