// Other programs, and requests to stop this one.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <bifovea/platform/files.hpp>

namespace bifovea::system {

/// Makes Ctrl-C and a request to terminate set the flag that it returns; a later one ends the
/// process. A write to a closed pipe becomes an error.
StopFlag& stop_on_interrupt();
/// That last part alone.
void ignore_closed_pipes();

/// Another program, with pipes on its three streams. It is started with no shell, and apart from
/// the terminal's Ctrl-C. Destroying this kills it, if it still runs.
class Child {
 public:
  /// Null if there is no such program on the path.
  static std::unique_ptr<Child> start(const std::vector<std::string>& words, const StopFlag* stop);

  /// Each platform defines it.
  struct Process;

  Child(std::unique_ptr<Process> process, const std::string& name, const StopFlag* stop);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// False if it has stopped reading.
  [[nodiscard]] bool write(std::string_view bytes) const;
  void close_input();
  [[nodiscard]] InputFile& output() { return output_; }
  [[nodiscard]] InputFile& errors() { return errors_; }
  void kill() const;
  /// Whether it ended with status 0.
  bool wait();

 private:
  std::unique_ptr<Process> process_;
  InputFile output_;
  InputFile errors_;
};

}  // namespace bifovea::system
