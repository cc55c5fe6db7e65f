#include "cli/bench/peers.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include <bifovea/bench/results_json.hpp>
#include <bifovea/bench/workload_names.hpp>
#include <bifovea/platform/files.hpp>

#include "cli/bench/peer_scripts.hpp"
#include "cli/bench/workshop.hpp"

namespace bifovea::cli {
namespace {

class PeerSession {
 public:
  PeerSession(const PeerPlan& plan, const bench::Results& results, const bench::Watcher& watcher)
      : plan_(plan), results_(results), watcher_(watcher) {
    for (const auto& [name, text] : peer_scripts()) workshop_.write(name, text);
    for (const bench::DeviceRecord& device : results.devices) {
      order_["devices"].push_back({{"id", device.info.id}, {"name", device.info.name}});
      order_["processor"] = device.processor.value_or("");
    }
    if (plan.ours.data) order_["data"] = plan.ours.data->folder.string();
  }

  std::vector<bench::Peer> run() && {
    watcher_.on_step(1, "looking for peers");
    const nlohmann::json offers = nlohmann::json::parse(ask({"list"}));
    std::set<std::string> wanted;
    for (const nlohmann::json& offer : offers) {
      for (const nlohmann::json& name : offer.at("cases")) wanted.insert(name.get<std::string>());
    }
    share_inputs(wanted);
    std::vector<bench::Peer> peers;
    for (const nlohmann::json& offer : offers) {
      bench::Peer& peer = peers.emplace_back(bench::parse_peer(offer.dump()));
      if (watcher_.interrupted() && !peer.missing) peer.missing = "the run was interrupted";
      if (!peer.missing) time(peer);
    }
    return peers;
  }

 private:
  std::string ask(std::vector<std::string> words) const {
    workshop_.write("order.json",
                    order_.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    words.insert(words.begin(), {plan_.python, workshop_.path_of("time_peer.py")});
    return workshop_.run(words);
  }

  /// The script rewrites its file after each workload, so a crash loses only those after it.
  void time(bench::Peer& peer) const {
    watcher_.on_step(1, peer.name);
    std::optional<std::string> crash;
    try {
      ask({"time", peer.id});
    } catch (const Error& error) {
      crash = error.what();
    }
    if (const std::string found = workshop_.read(peer.id + ".json"); !found.empty())
      peer = bench::parse_peer(found);
    if (crash && watcher_.interrupted()) crash = "the run was interrupted";
    if (crash) peer.failures.push_back({"the remaining workloads", std::nullopt, *crash});
  }

  void share_inputs(const std::set<std::string>& wanted) {
    order_["workloads"] = nlohmann::json::array();
    for (const bench::ResultGroup& group : bench::group_by_workload(results_)) {
      const bench::Measurement& ours = *group.front();
      const std::string algorithm = ours.algorithm.value_or("");
      const bool is_shown = plan_.every_size || !ours.is_sized() || bench::is_core(ours.workload);
      if (!is_shown || watcher_.interrupted()) continue;
      if (!wanted.contains(ours.workload) && !wanted.contains(algorithm)) continue;
      watcher_.on_step(1, "the inputs of " + ours.workload);
      nlohmann::json entry{
          {"name", ours.workload}, {"algorithm", algorithm}, {"inputs", ours.inputs.value_or("")}};
      if (plan_.video && ours.is_video()) {
        entry["video"] = plan_.video->file();
      } else {
        const auto& all = plan_.ours.workloads;
        const auto workload = std::ranges::find(all, ours.workload, &bench::Workload::name);
        const bench::SharedInputs shared = workload->load_inputs(plan_.ours.data).shared;
        entry["numbers"] = shared.numbers;
        for (const bench::SharedArray& array : shared.arrays)
          entry["arrays"].push_back(share(array));
      }
      order_["workloads"].push_back(entry);
    }
  }

  nlohmann::json share(const bench::SharedArray& array) {
    const std::string name = array.name.empty() ? std::to_string(written_.size()) : array.name;
    if (written_.insert(name).second) {
      system::PendingFile file(workshop_.path_of(name), {},
                               system::Durability::survives_a_crash_of_the_process);
      array.write([&](std::string_view bytes) { file.append(bytes); });
      file.commit();
    }
    const auto [pixel, size, depth] = array.shape;
    return {{"file", name},
            {"dtype", name_of(pixel.element)},
            {"shape", {depth, size.height, size.width, pixel.channels}}};
  }

  const PeerPlan& plan_;
  const bench::Results& results_;
  const bench::Watcher& watcher_;
  Workshop workshop_;
  nlohmann::json order_;
  std::set<std::string> written_;
};

}  // namespace

void time_peers(const PeerPlan& plan, bench::Results& results, const bench::Watcher& watcher) {
  if (watcher.interrupted()) return;
  try {
    results.peers = PeerSession(plan, results, watcher).run();
  } catch (const std::exception& error) {
    // Our own results are worth keeping.
    results.peers.emplace().push_back({.id = "all", .name = "Every peer", .missing = error.what()});
  }
}

}  // namespace bifovea::cli
