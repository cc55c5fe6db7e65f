// The whole runtime: devices, memory, programs and queues.
#pragma once

#include <bifovea/array.hpp>
#include <bifovea/device.hpp>
#include <bifovea/error.hpp>
#include <bifovea/geometry.hpp>
#include <bifovea/host_image.hpp>
#include <bifovea/memory.hpp>
#include <bifovea/pixels.hpp>
#include <bifovea/program.hpp>
#include <bifovea/queue.hpp>
#include <bifovea/shared_image.hpp>
