// A parent project may build the library without nlohmann-json. JSON is then read as the YAML that
// it also is, which differs only in refusing comments and some escapes.
#include <bifovea/error.hpp>

#include "calibration/tree.hpp"
#include "io/reader.hpp"

#if BIFOVEA_HAS_JSON
#include <nlohmann/json.hpp>
#endif

namespace bifovea::calibration {

#if BIFOVEA_HAS_JSON
namespace {

using detail::concat;
using Json = nlohmann::json;

/// Takes the parser's events, so that the numbers of a whole map are never held.
class TreeBuilder final : public nlohmann::json_sax<Json> {
 public:
  bool null() override { return scalar("null"); }
  bool boolean(bool value) override { return scalar(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) override { return scalar(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) override { return scalar(std::to_string(value)); }
  // The parser's own spelling has the locale's decimal point.
  bool number_float(double value, const std::string& /*text*/) override {
    return !is_wanted() || scalar(Json(value).dump());
  }
  bool string(std::string& value) override { return scalar(value); }
  bool key(std::string& value) override { return scalar(value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Node::mapping); }
  bool start_array(std::size_t /*size*/) override { return open(Node::sequence); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool parse_error(std::size_t at, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    fault_at = at;
    return false;
  }

  std::vector<Tree> roots;
  std::size_t fault_at = 0;

 private:
  [[nodiscard]] bool is_wanted() const {
    if (open_.empty()) return true;
    const std::shared_ptr<Node>& parent = open_.back();
    return parent && (parent->kind == Node::mapping || parent->children.size() < most_words);
  }

  /// Null if it is not wanted.
  std::shared_ptr<Node> add(Node::Kind kind, std::string_view text) {
    if (!is_wanted()) return nullptr;
    if (++nodes_ > most_nodes)
      throw ParameterError(concat("the JSON has more than ", most_nodes, " values"));
    auto node = std::make_shared<Node>(Node{kind, shortened(text)});
    (open_.empty() ? roots : open_.back()->children).push_back(node);
    return node;
  }

  bool scalar(std::string_view text) {
    add(Node::scalar, text);
    return true;
  }

  bool open(Node::Kind kind) {
    if (open_.size() == io::most_nesting)
      throw ParameterError(concat("the JSON is nested more than ", io::most_nesting, " deep"));
    open_.push_back(add(kind, ""));
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  std::vector<std::shared_ptr<Node>> open_;
  std::size_t nodes_ = 0;
};

}  // namespace

Entries parse_json(std::string_view text) {
  TreeBuilder builder;
  if (Json::sax_parse(text, &builder, Json::input_format_t::json, /*strict=*/true,
                      /*ignore_comments=*/true)) {
    return entries_of(builder.roots);
  }
  try {
    // Braces also start YAML, in which OpenCV's .Nan, Python's NaN and a last comma are allowed.
    return parse_yaml(text);
  } catch (const ParameterError&) {
    const auto lines = std::ranges::count(text.substr(0, builder.fault_at - 1), '\n');
    throw ParameterError(concat("line ", lines + 1, ": the JSON is ",
                                builder.fault_at > text.size() ? "truncated" : "damaged"));
  }
}
#else
Entries parse_json(std::string_view text) {
  return parse_yaml(text);
}
#endif

}  // namespace bifovea::calibration
