#include "cuda/objects.hpp"

namespace bifovea::cuda {
namespace {

class Module final : public backend::Module {
 public:
  Module(ContextPointer context, std::string cubin)
      : context_(std::move(context)), cubin_(std::move(cubin)) {
    CUmod_st* module = nullptr;
    context_->call("load a program", &Driver::cuModuleLoadData, &module, cubin_.data());
    module_.reset(module, [context = context_](CUmod_st* dying) {
      context->release(&Driver::cuCtxSynchronize);  // Its kernels may still be queued.
      context->release(&Driver::cuModuleUnload, dying);
    });
  }

  std::shared_ptr<backend::Kernel> kernel(const std::string& name) override {
    auto kernel = std::make_shared<Kernel>();
    kernel->module = module_;
    const Result result = context_->attempt(&Driver::cuModuleGetFunction, &kernel->function,
                                            module_.get(), name.c_str());
    if (result == error_not_found) throw ParameterError("the program has no kernel " + name);
    context_->check(result, "load kernel " + name);
    kernel->info = {
        name, attribute(kernel->function, function_max_threads_per_block),
        static_cast<std::size_t>(attribute(kernel->function, function_shared_size_bytes)),
        parameter_bytes(kernel->function)};
    return kernel;
  }

  [[nodiscard]] std::string binary() const override { return cubin_; }

 private:
  int attribute(CUfunc_st* function, int which) const {
    int value = 0;
    context_->call("inspect a kernel", &Driver::cuFuncGetAttribute, &value, which, function);
    return value;
  }

  std::optional<std::vector<std::size_t>> parameter_bytes(CUfunc_st* function) const {
    if (driver().cuFuncGetParamInfo == nullptr) return std::nullopt;
    std::vector<std::size_t> sizes;
    std::size_t offset = 0;
    std::size_t size = 0;
    // The driver has no call for the count: it refuses the index after the last.
    while (context_->attempt(&Driver::cuFuncGetParamInfo, function, sizes.size(), &offset, &size) ==
           success) {
      sizes.push_back(size);
    }
    return sizes;
  }

  ContextPointer context_;
  std::string cubin_;
  std::shared_ptr<CUmod_st> module_;
};

}  // namespace

std::shared_ptr<backend::Module> load_module(const ContextPointer& context, std::string cubin) {
  return std::make_shared<Module>(context, std::move(cubin));
}

}  // namespace bifovea::cuda
