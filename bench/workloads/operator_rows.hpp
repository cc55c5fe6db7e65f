// The op-* workloads: everyday operators on full-HD frames, as other libraries are timed.
#pragma once

#include <bifovea/bench/workload.hpp>
#include <bifovea/operation.hpp>

namespace bifovea::bench {

/// What is made of each of vtest's frames, once it is scaled to 1920x1080.
enum class RowInput {
  rgb,
  grey,  ///< Its green channel.
  mask,  ///< 255 where green is above 100.
  nv12,  ///< One channel: the rows of luma, and below them half as many of chroma pairs.
};

struct OperatorRow {
  std::string name;
  std::string operation;
  RowInput input;
  Settings settings = {};
  int images = 16;  ///< In one batch.
};

std::vector<OperatorRow> operator_rows();

ArrayShape input_shape_of(const OperatorRow& row);
HostArray input_of(const OperatorRow& row, const DataFolder& data);

}  // namespace bifovea::bench
