// An operation, described once: a function from arrays to arrays that keeps no state. Its Python
// function, its step of `bifovea apply`, its benchmark, its self-test and its page in the manual
// all come from that description. <bifovea/operators.hpp> has a C++ function for each.
//
//     BuiltOperation edges(device, "sobel", {photo.shape()}, {{"dx", 1}, {"dy", 0}});
//     edges.run(queue, {photo}, {gradient});
#pragma once

#include <memory>
#include <span>

#include <bifovea/parameter.hpp>
#include <bifovea/runtime.hpp>

namespace bifovea {

/// A result on the host whose length depends on the pixels, such as a row for each region.
struct ResultTable {
  /// A column that is measured in each channel has `channels` values for each row, side by side.
  std::map<std::string, std::vector<double>, std::less<>> columns;
  int channels = 1;
};

struct Operation {
  struct Input {
    std::string name;
    std::vector<ElementType> elements;
    std::vector<int> channels = {1};
    bool is_optional = false;  ///< Only the last may be, and the job then has one input fewer.

    /// Each element type with each number of channels.
    [[nodiscard]] std::vector<PixelType> pixel_types() const;
  };

  /// What it is asked to do. The shapes are among those that it takes, and the settings are
  /// checked.
  struct Job {
    std::vector<ArrayShape> inputs;
    Settings settings;

    [[nodiscard]] const ArrayShape& input() const { return inputs.front(); }
    template <class T>
    [[nodiscard]] T get(const char* parameter) const {
      return settings.at(parameter).as<T>();
    }
  };

  using Arrays = std::span<const DeviceArray>;
  /// Enqueues the kernels. The arrays have the job's shapes, and do not overlap.
  using Launcher = std::function<void(Queue&, Arrays inputs, Arrays results)>;
  /// In place of a launcher: measures one image, and waits for its table.
  using Tabulator = std::function<ResultTable(Queue&, Arrays inputs)>;

  /// The most that its launcher takes at once. It is called once for each of more channels, and
  /// the launches for more images are merged.
  enum class Reach { one_channel, one_image, a_batch };

  /// What the benchmark times and the self-test checks.
  struct Sample {
    Settings settings = {};
    std::string checksum = {};  ///< Of its last result, at the self-test's size.
    /// By default, the operation's name with dashes.
    std::string workload = {};
    /// By default, a textured picture of the first type that it takes. It may add settings.
    std::function<std::vector<HostArray>(Size, Settings&)> inputs = {};
  };

  /// One combination that the tests and the audit try.
  struct Case {
    PixelType pixel;         ///< Of the first input.
    Settings settings = {};  ///< The sample's fill in the rest.
    Size multiple = {1, 1};  ///< The input's sides are rounded up to multiples of these.
  };

  std::string name;
  std::string summary;       ///< One sentence.
  std::string details = {};  ///< What it gives, and its rules.
  std::vector<Input> inputs;
  std::vector<Parameter> parameters = {};
  /// The shapes of its results, which may throw a ParameterError. By default, that of its input.
  std::function<std::vector<ArrayShape>(const Job&)> results = {};
  Reach reach = Reach::one_image;
  std::function<Launcher(const Device&, const Job&)> build = {};
  /// In place of `build` and `results`, for one that gives a table.
  std::function<Tabulator(const Device&, const Job&)> build_table = {};
  /// Its launcher looks at the device between launches. It cannot be recorded then, and the images
  /// of a batch take turns. One that gives a table always waits.
  bool waits = false;
  Sample sample = {};
  /// Settings besides the sample's that take other kernels or branches, for the tests and the
  /// audit.
  std::vector<Settings> variants = {};
  /// Each variant is tried on every type. Where the settings decide which types it takes, or that
  /// would compile too many kernels, these are tried instead.
  std::vector<Case> cases = {};

  /// The Python class that keeps one built, if it has one.
  std::string python_class = {};
  bool gives_list = false;       ///< Python returns a list, however many results there are.
  bool takes_disparity = false;  ///< Python fills in `min_disparity` from what the map remembers.
  bool gives_disparity = false;  ///< The result remembers it too.

  /// The type that Python makes of its table, with the function of its name in `_tables.py`.
  std::string python_table = {};

  /// Checks what it is given, and fills in the defaults. Throws a ParameterError.
  [[nodiscard]] Job job_for(std::vector<ArrayShape> shapes, Settings settings) const;
};

/// All of them, in the order of their names.
const std::vector<Operation>& operations();
/// Throws a ParameterError that lists the names, if there is none of this name.
const Operation& find_operation(std::string_view name);

/// An operation with its kernels compiled and its scratch memory allocated, for inputs of one
/// shape. Its runs take turns, and may be recorded.
class BuiltOperation {
 public:
  BuiltOperation(const Device& device, std::string_view name, std::vector<ArrayShape> inputs,
                 Settings settings = {});
  BuiltOperation(BuiltOperation&& other) noexcept;
  BuiltOperation& operator=(BuiltOperation&& other) noexcept;
  ~BuiltOperation();

  [[nodiscard]] const std::vector<ArrayShape>& input_shapes() const;
  [[nodiscard]] const std::vector<ArrayShape>& result_shapes() const;

  /// Enqueues the work, and returns at once. No result may overlap another array.
  void run(Queue& queue, const std::vector<DeviceArray>& inputs,
           const std::vector<DeviceArray>& results) const;
  /// The same, into new arrays from the device's pool.
  [[nodiscard]] std::vector<DeviceArray> run(Queue& queue,
                                             const std::vector<DeviceArray>& inputs) const;
  /// In place of run(), for one that gives a table. It waits, and returns one for each image.
  [[nodiscard]] std::vector<ResultTable> tabulate(Queue& queue,
                                                  const std::vector<DeviceArray>& inputs) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Builds it, enqueues it once, and returns its results.
std::vector<DeviceArray> run_operation(Queue& queue, std::string_view name,
                                       const std::vector<DeviceArray>& inputs,
                                       Settings settings = {});
/// The same for one that gives a table, on single images.
ResultTable tabulate_operation(Queue& queue, std::string_view name,
                               const std::vector<DeviceArray>& inputs, Settings settings = {});

}  // namespace bifovea
