// The reference of each operation. A file NAME_references.cpp lists some.
#pragma once

#include <bifovea/internal/elements.hpp>
#include <bifovea/operation.hpp>

namespace bifovea::reference {

/// The inputs are single images, of one channel if the operation's reach is that.
struct Call : Operation::Job {
  std::vector<HostArray> arrays;
  std::vector<ArrayShape> results;  ///< The shapes that it is to give.
};

struct Reference {
  std::string operation;
  std::function<std::vector<HostArray>(const Call&)> run = {};
  /// How far a device's floats may lie from these, where the reference computes in doubles. Its
  /// integers may then be rounded the other way. With 0 they are the same bits.
  double tolerance = 0;
  /// In place of `run`, for an operation that gives a table. Its numbers may differ from the
  /// device's in digits that a float does not hold.
  std::function<ResultTable(const Call&)> tabulate = {};
};

/// Throws a ParameterError if the operation has none.
const Reference& reference_of(const Operation& operation);

/// On any inputs that the operation takes.
std::vector<HostArray> run_reference(const Operation& operation,
                                     const std::vector<HostArray>& inputs,
                                     const Settings& settings);
/// For one that gives a table: one for each image.
std::vector<ResultTable> tabulate_reference(const Operation& operation,
                                            const std::vector<HostArray>& inputs,
                                            const Settings& settings);

}  // namespace bifovea::reference
