#include "faces/scanner.hpp"

namespace bifovea {

Cascade::Cascade(std::shared_ptr<const faces::Model> model) : model_(std::move(model)) {
  if (!model_) throw ParameterError("a cascade needs a model; load one with read_cascade()");
}

Cascade::Kind Cascade::kind() const {
  return model_->kind();
}

Size Cascade::window() const {
  return model_->window();
}

int Cascade::stage_count() const {
  return model_->stage_count();
}

}  // namespace bifovea
