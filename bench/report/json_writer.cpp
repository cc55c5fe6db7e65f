#include <nlohmann/json.hpp>

#include <bifovea/bench/results_json.hpp>

#include "report/json_fields.hpp"

namespace bifovea::bench {
namespace {

using OrderedJson = nlohmann::ordered_json;

/// Six digits are more than any clock here can tell.
OrderedJson rounded(double value) {
  return OrderedJson::parse(detail::concat(value));
}

template <class Value>
OrderedJson json_of(const Value& value) {
  if constexpr (std::is_floating_point_v<Value>) {
    return std::isfinite(value) ? rounded(value) : OrderedJson();
  } else if constexpr (std::is_enum_v<Value>) {
    return names_of(value).at(static_cast<std::size_t>(value));
  } else if constexpr (std::is_integral_v<Value> || std::is_same_v<Value, std::string> ||
                       is_a<Value, std::map>) {
    return value;
  } else if constexpr (is_a<Value, std::optional>) {
    return value ? json_of(*value) : OrderedJson();
  } else if constexpr (is_a<Value, std::vector>) {
    OrderedJson array = OrderedJson::array();
    for (const auto& item : value) array.push_back(json_of(item));
    return array;
  } else {
    OrderedJson object = OrderedJson::object();
    each_field(value, [&](const char* key, const auto& member) {
      if (OrderedJson entry = json_of(member); !entry.is_null()) object[key] = std::move(entry);
    });
    return object;
  }
}

/// A driver's text need not be UTF-8.
std::string on_one_line(const OrderedJson& value) {
  return value.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

}  // namespace

const char* kind_name(DeviceKind kind) {
  return names_of(kind).at(static_cast<std::size_t>(kind));
}

OrderedJson device_json(const DeviceInfo& device) {
  return json_of(device);
}

OrderedJson device_json(const DeviceRecord& device) {
  return json_of(device);
}

/// A line for each record, so that a file is small and its changes can be read.
std::string to_json(const Results& results) {
  OrderedJson root{{"format", format_name},
                   {"format_version", format_version},
                   {"bifovea_version", library_version()},
                   {"device", results.devices.front().info.id}};
  root.update(json_of(results));
  std::string text;
  for (const auto& entry : root.items()) {
    text += detail::concat(text.empty() ? "{" : ",", "\n  \"", entry.key(), "\": ");
    if (!entry.value().is_array() || entry.value().empty()) {
      text += on_one_line(entry.value());
      continue;
    }
    for (const OrderedJson& item : entry.value()) {
      text += (&item == &entry.value().front() ? "[\n    " : ",\n    ") + on_one_line(item);
    }
    text += "\n  ]";
  }
  return text + "\n}\n";
}

}  // namespace bifovea::bench
