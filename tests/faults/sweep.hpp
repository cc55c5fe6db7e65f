// Runs a story once for each of its calls to the back end, with that call failing.
#pragma once

#include <functional>
#include <map>

#include "tests/support/faulty_device.hpp"

namespace bifovea::test {

/// Results by name. One that is given again must be as it was without a fault.
using Results = std::map<std::string, std::string>;

/// What a user does with an algorithm object.
class Story {
 public:
  Story() = default;
  Story(const Story&) = delete;
  Story& operator=(const Story&) = delete;
  virtual ~Story() = default;

  /// From the start, or on from where it failed, as a user would who catches the error.
  virtual void go_on(Queue& queue, Results& results) = 0;
  /// Does what the object asks for if it refuses to go on. False if it has no right to refuse.
  virtual bool start_over() { return false; }
  /// Whether the object has leave to go on reading the caller's memory.
  [[nodiscard]] virtual bool lends_memory() const { return false; }
};

using StoryMaker = std::function<std::unique_ptr<Story>(const Device&)>;

/// On every tested device. Each fault must be thrown with its cause, leave the object right or
/// refusing, and leak nothing. Returns the results with no fault.
///
/// In a long story, a call that has come twice after the same call is not tried again, unless
/// BIFOVEA_TEST_EVERY_FAULT is set.
Results sweep_faults(const StoryMaker& make);

}  // namespace bifovea::test
