#include <nlohmann/json.hpp>
#include <set>

#include <bifovea/bench/results_json.hpp>

#include "report/json_fields.hpp"

namespace bifovea::bench {
namespace {

using detail::concat;
using Json = nlohmann::json;

constexpr int most_nesting = 64;
constexpr std::size_t most_values = std::size_t{1} << 20;

void require(bool holds, const std::string& place, const char* what) {
  if (!holds) throw FileError(concat(place, " must be ", what));
}

template <class Value>
void read(const Json& json, const std::string& place, Value& value);

template <class Value>
void read_member(const Json& object, const std::string& place, const char* key, Value& member) {
  const std::string inner = place.empty() ? key : place + '.' + key;
  const auto found = object.find(key);
  if constexpr (is_a<Value, std::optional>) {
    if (found != object.end() && !found->is_null()) {
      read(*found, inner, member.emplace(typename Value::value_type{}));
    }
  } else {
    if (found == object.end()) throw FileError(inner + " is missing");
    read(*found, inner, member);
  }
}

template <class Value>
void read(const Json& json, const std::string& place, Value& value) {
  if constexpr (std::is_same_v<Value, bool>) {
    require(json.is_boolean(), place, "true or false");
    json.get_to(value);
  } else if constexpr (std::is_integral_v<Value>) {
    require(json.is_number_unsigned() && std::in_range<Value>(json.get<std::uint64_t>()), place,
            "a whole number of a usable size");
    json.get_to(value);
  } else if constexpr (std::is_floating_point_v<Value>) {
    require(json.is_number() && json >= 0 && json <= 1e18, place, "a number from 0 to 1e18");
    json.get_to(value);
  } else if constexpr (std::is_same_v<Value, std::string>) {
    require(json.is_string(), place, "text");
    json.get_to(value);
  } else if constexpr (std::is_enum_v<Value>) {
    const auto names = names_of(value);
    const auto name = std::find(names.begin(), names.end(), json);
    require(name != names.end(), place, "one of the names that this version knows");
    value = static_cast<Value>(name - names.begin());
  } else if constexpr (is_a<Value, std::vector>) {
    require(json.is_array(), place, "a list");
    // The reports compare each item with each.
    using Item = Value::value_type;
    constexpr std::size_t most =
        std::is_same_v<Item, DeviceRecord> || std::is_same_v<Item, Peer> ? 256 : 16384;
    if (json.size() > most) throw FileError(concat(place, " has more than ", most, " items"));
    for (const Json& item : json) {
      const std::string inner = concat(place, '[', value.size(), ']');
      read(item, inner, value.emplace_back());
    }
  } else if constexpr (is_a<Value, std::map>) {
    require(json.is_object(), place, "an object");
    for (const auto& entry : json.items()) {
      read(entry.value(), concat(place, '.', entry.key()), value[entry.key()]);
    }
  } else {
    require(json.is_object(), place, "an object");
    each_field(value,
               [&](const char* key, auto& member) { read_member(json, place, key, member); });
  }
}

/// Before the parser, which takes some fifty bytes of memory for a bracket or a comma.
void check_extent(std::string_view text) {
  int depth = 0;
  std::size_t values = 0;
  bool in_text = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\\') ++at;
    if (letter == '"') in_text = !in_text;
    if (in_text) continue;
    if (letter == ']' || letter == '}') --depth;
    const bool opens = letter == '[' || letter == '{';
    if (opens && ++depth > most_nesting) {
      throw FileError(concat("its JSON is nested more than ", most_nesting, " deep"));
    }
    if ((opens || letter == ',') && ++values > most_values) {
      throw FileError(concat("its JSON has more than ", most_values, " values"));
    }
  }
}

Json parse(std::string_view text) {
  if (text.empty()) throw FileError("the file is empty");
  check_extent(text);
  Json root;
  try {
    root = Json::parse(text);
  } catch (const Json::parse_error& error) {
    throw FileError(error.byte > text.size() ? "its JSON is cut short"
                                             : concat("it is not JSON, from byte ", error.byte));
  } catch (const Json::out_of_range&) {
    throw FileError("it has a number that is too large");
  }
  if (!root.is_object() || !root.contains("format") || root.at("format") != format_name) {
    throw FileError("it is JSON, but was not written by bifovea bench");
  }
  int version = 0;
  read_member(root, "", "format_version", version);
  if (version != format_version) {
    throw FileError(concat("its format is version ", version,
                           ", and this bifovea reads only version ", format_version));
  }
  return root;
}

void check_references(const Results& results) {
  std::set<std::string> ids;
  for (const DeviceRecord& device : results.devices) {
    if (!ids.insert(device.info.id).second) throw FileError("two of its devices have one id");
  }
  if (ids.empty()) throw FileError("it lists no device");
  std::set<std::tuple<std::string, std::string, std::optional<std::string>>> seen;
  for (const Measurement& result : results.measurements) {
    const std::string place = concat("results[", seen.size(), ']');
    require(ids.contains(result.device), place + ".device", "the id of one of its devices");
    require(result.times.median_ms >= 1e-9, place + ".median_ms", "above 0");
    if (!seen.emplace(result.workload, result.device, result.inputs).second) {
      throw FileError(place + " repeats an earlier result");
    }
  }
  for (const Peer& peer : all_peers(results)) {
    for (const PeerTime& time : peer.times)
      require(time.times.median_ms >= 1e-9, "the median_ms of each peer", "above 0");
  }
}

Results results_of(const Json& root) {
  Results results;
  read(root, "", results);
  // Older files say these only once.
  std::string version;
  read_member(root, "", "bifovea_version", version);
  for (DeviceRecord& device : results.devices) {
    if (!device.bifovea_version) device.bifovea_version = version;
    if (!device.kernels) device.kernels = results.kernels;
  }
  for (Measurement& result : results.measurements) {
    if (!result.inputs) result.inputs = results.inputs;
  }
  check_references(results);
  return results;
}

}  // namespace

Results parse_results(std::string_view json) {
  return results_of(parse(json));
}

Peer parse_peer(std::string_view json) {
  Peer peer;
  read(Json::parse(json, nullptr, false), "the peer", peer);
  return peer;
}

}  // namespace bifovea::bench
