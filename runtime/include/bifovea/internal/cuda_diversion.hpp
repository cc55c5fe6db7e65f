#pragma once

#include <bifovea/queue.hpp>

struct CUstream_st;

namespace bifovea::cuda {

class Stream;

/// While it lives, a CUDA queue's work goes to another stream. Unlike a queue from wrap_stream(),
/// it waits for nothing as it ends, and the stream may then be destroyed. Diverted work must end
/// with mark() or finish(), so that the memory pool knows of it.
class Diversion {
 public:
  Diversion(Queue& queue, CUstream_st* stream);
  Diversion(const Diversion&) = delete;
  Diversion& operator=(const Diversion&) = delete;
  ~Diversion();

 private:
  Stream& diverted_;
  CUstream_st* before_;
};

}  // namespace bifovea::cuda
