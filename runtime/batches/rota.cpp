#include <utility>

#include <bifovea/internal/rota.hpp>
#include <bifovea/shared_image.hpp>

#include "batches/arenas.hpp"
#include "batches/joining.hpp"
#include "internals.hpp"

namespace bifovea::detail {

/// Members whose launches can all be joined. One table has a row for each that takes part in a run.
class Rota::Team {
 public:
  [[nodiscard]] bool suits(const RecordingState& member) const {
    return std::ranges::equal(leader().launches, member.launches,
                              [](const auto& ours, const auto& theirs) {
                                return ours.grid.x == theirs.grid.x &&
                                       ours.grid.y == theirs.grid.y && can_join(ours, theirs);
                              });
  }

  void add(std::size_t number, std::shared_ptr<RecordingState> member) {
    take_stock(*member);
    member->awaits_graph = true;
    members_.emplace(number, std::move(member));
  }

  void lift_launches() {
    if (members_.size() == 1) return;
    const std::vector<backend::Launch>& firsts = leader().launches;
    std::size_t columns = 0;
    for (std::size_t index = 0; index < firsts.size(); ++index) {
      std::vector<const backend::Launch*> launches;
      for (const auto& member : members_) launches.push_back(&member.second->launches[index]);
      Differences& own = differences_.emplace_back(differences_of(launches, PerRuns::differ));
      own.first_column = std::exchange(columns, columns + own.row_words());
    }
    const Device& device = leader().device;
    const Size size{static_cast<int>(columns), static_cast<int>(members_.size())};
    const Region& table = table_.emplace(device, size).image().region();

    auto joined = std::make_unique<RecordingState>(device);
    for (std::size_t index = 0; index < firsts.size(); ++index) {
      differences_[index].shared_row_words = table.pitch / sizeof(std::uint32_t);
      auto launch = lifted_launch(device, firsts[index], differences_[index]);
      if (!launch) return;
      for (Argument& argument : launch->arguments) argument.refresh = nullptr;
      pass(Buffer<std::uint32_t>(table), &launch->arguments.emplace_back());
      joined->launches.push_back(std::move(*launch));
    }
    joined_ = std::move(joined);
  }

  void run(Queue& queue, std::span<const std::size_t> numbers) {
    std::vector<RecordingState*> present;
    for (const std::size_t number : numbers) {
      if (const auto found = members_.find(number); found != members_.end())
        present.push_back(found->second.get());
    }
    if (present.size() < 2 || !joined_) {
      for (RecordingState* member : present) Internals::replay(queue, *member, {});
      return;
    }
    std::vector<LaunchChanges> changes(present.size());
    for (std::size_t i = 0; i < present.size(); ++i) run_host_side(*present[i], queue, changes[i]);
    table_->write(queue, [&](HostView<std::uint32_t> table) {
      for (std::size_t i = 0; i < present.size(); ++i) {
        std::uint32_t* row = table.row(static_cast<int>(i));
        for (std::size_t index = 0; index < differences_.size(); ++index) {
          row = write_row(leader().launches[index], launch_at(index, *present[i], changes[i]),
                          differences_[index], row);
        }
      }
    });
    for (backend::Launch& launch : joined_->launches)
      launch.grid.z = static_cast<int>(present.size());
    Internals::replay(queue, *joined_, {});
  }

 private:
  [[nodiscard]] const RecordingState& leader() const { return *members_.begin()->second; }

  std::map<std::size_t, std::shared_ptr<RecordingState>> members_;
  std::vector<Differences> differences_;  ///< Of each launch.
  std::optional<SharedImage<std::uint32_t>> table_;
  std::unique_ptr<RecordingState> joined_;
};

Rota::Rota(const Device& device, std::size_t members,
           const std::function<void(Queue&, std::size_t)>& work) {
  Queue own(device);
  std::vector<std::shared_ptr<RecordingState>> recordings;
  recordings.reserve(members);
  for (std::size_t member = 0; member < members; ++member)
    recordings.push_back(Internals::collect(own, [&] { work(own, member); }));
  move_into_arenas(own, recordings);
  for (std::size_t member = 0; member < members; ++member) {
    if (teams_.empty() || !teams_.back()->suits(*recordings[member]))
      teams_.push_back(std::make_unique<Team>());
    teams_.back()->add(member, recordings[member]);
  }
  for (const auto& team : teams_) team->lift_launches();
}

Rota::~Rota() = default;

void Rota::run(Queue& queue, std::span<const std::size_t> members) {
  for (const auto& team : teams_) team->run(queue, members);
}

}  // namespace bifovea::detail
