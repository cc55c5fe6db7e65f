// What the layers above may ask of an open device, beyond what users can.
#pragma once

#include <bifovea/internal/tuning_file.hpp>
#include <bifovea/memory.hpp>

namespace bifovea::detail {

const Device& device_of(const Region& region);

const DeviceOptions& options_of(const Device& device);
Tuning& tuning_of(const Device& device);
const TuningFile& tuning_file_of(const Device& device);

/// Whether files of kernels_cu/ can run on the device.
bool has_native_kernels(const Device& device);

enum class ProgramOrigin { disk, compiler };

/// Forgets the programs in memory, so that a start can be timed. With ProgramOrigin::compiler the
/// disk is still written, but not read, until the next call.
void forget_programs(const Device& device, ProgramOrigin next_from);

}  // namespace bifovea::detail
