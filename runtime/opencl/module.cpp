#include "opencl/objects.hpp"
#include "programs/kernel_sources.hpp"

namespace bifovea::opencl {
namespace {

class Module final : public backend::Module {
 public:
  Module(cl::Program program, const Context& context)
      : program_(std::move(program)), device_(context.device()), device_id_(context.info.id) {}

  std::shared_ptr<backend::Kernel> kernel(const std::string& name) override {
    cl_int status = CL_SUCCESS;
    auto created = std::make_shared<Kernel>(cl::Kernel(program_, name.c_str(), &status));
    if (status == CL_INVALID_KERNEL_NAME) throw ParameterError("the program has no kernel " + name);
    check(status, device_id_, "load kernel " + name);

    const cl::Kernel& kernel = created->kernel;
    created->info = {
        name,
        static_cast<int>(kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device_)[0]),
        kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device_),
        std::vector<std::size_t>(kernel.getInfo<CL_KERNEL_NUM_ARGS>(), 0)};
    return created;
  }

  /// Empty if the driver gives none. A caller's context may hold other devices, which have none.
  [[nodiscard]] std::string binary() const override {
    for (const auto& binary : program_.getInfo<CL_PROGRAM_BINARIES>()) {
      if (!binary.empty()) return {binary.begin(), binary.end()};
    }
    return {};
  }

 private:
  Held<cl::Program> program_;
  Held<cl::Device> device_;
  std::string device_id_;
};

}  // namespace

std::shared_ptr<backend::Module> build_module(cl::Program program, const Context& context,
                                              const backend::Source& source) {
  std::string options;
  for (const std::string& option : source.options) options += option + ' ';
  const cl_int status = program.build(std::vector{context.device()}, options.c_str());
  if (status == CL_BUILD_PROGRAM_FAILURE) {
    throw DeviceError(detail::concat(
        "cannot compile ", source.name, " for ", context.info.id, ":\n",
        detail::with_own_lines(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(context.device()),
                               source.text)));
  }
  check(status, context.info.id, "compile " + source.name);
  return std::make_shared<Module>(std::move(program), context);
}

}  // namespace bifovea::opencl
