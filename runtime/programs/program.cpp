#include "device_state.hpp"
#include "programs/kernel_sources.hpp"
#include "queues/launch_parts.hpp"

namespace bifovea {
namespace {

using detail::concat;

/// Of our kernels that state none. Those that move memory alone take no longer than this would.
constexpr double usual_cost = 1000;

std::string definitions_of(const Macros& macros) {
  std::string lines;
  for (const auto& [name, text] : macros) {
    std::string line = concat("#define ", name, ' ', text);
    std::ranges::replace_if(
        line, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    lines += line + '\n';
  }
  return lines;
}

backend::Source assemble(const backend::Dialect& dialect, std::string_view name,
                         std::string_view text, const Defines& defines, const Macros& macros) {
  backend::Source source{
      std::string(name),
      detail::expand_includes(dialect.prelude_file, detail::kernel_file(dialect.prelude_file)) +
          definitions_of(macros) + detail::expand_includes(name, text),
      dialect.options};
  for (const auto& [key, value] : defines) source.options.push_back(concat("-D", key, '=', value));
  return source;
}

}  // namespace

std::string macro_for(ElementType type) {
  return type == ElementType::boolean ? "u8" : concat(kind_of(type), 8 * bytes_in(type));
}

const std::string& Kernel::name() const {
  return kernel_->info.name;
}

int Kernel::group_size() const {
  return kernel_->info.group_size;
}

Kernel Kernel::with_cost(double instructions_for_each_item) const {
  if (!(instructions_for_each_item > 0))
    throw ParameterError(concat("the cost of kernel ", name(), " must be above 0"));
  detail::limit_launches(kernel_->info, device_.info(), instructions_for_each_item);
  return *this;
}

Program::Program(const Device& device, std::string_view name, std::string_view source,
                 const Defines& defines, const Macros& macros)
    : device_(device) {
  detail::DeviceState& state = device.state();
  compiled_ = state.programs.get(*state.backend,
                                 assemble(state.backend->dialect, name, source, defines, macros));
}

Program Program::built_in(const Device& device, std::string_view file, const Defines& defines,
                          const Macros& macros) {
  Program program(device, file, detail::kernel_file(file), defines, macros);
  program.is_built_in_ = true;
  return program;
}

Kernel Program::kernel(const std::string& name) const {
  auto kernel = compiled_->module->kernel(name);
  if (const auto found = compiled_->signatures.find(name); found != compiled_->signatures.end()) {
    // The driver's count of parameters, where there is one, shows whether we read them rightly.
    const auto& sizes = kernel->info.parameter_bytes;
    if (!sizes || sizes->size() == found->second.size()) kernel->info.signature = found->second;
  }
  kernel->info.source = compiled_->source;
  const backend::KernelInfo& needs = kernel->info;
  const DeviceInfo& has = device_.info();
  if (needs.group_size < 1) {
    throw ParameterError(concat("kernel ", name, " must be declared with KERNEL(group size)"));
  }
  if (needs.group_size > has.max_group_size || needs.local_memory_bytes > has.local_memory_bytes) {
    throw DeviceError(concat("kernel ", name, " needs groups of ", needs.group_size, " items and ",
                             needs.local_memory_bytes, " bytes of local memory, but ", has.id,
                             " allows ", has.max_group_size, " and ", has.local_memory_bytes));
  }
  if (is_built_in_) detail::limit_launches(kernel->info, has, usual_cost);
  return {device_, std::move(kernel)};
}

}  // namespace bifovea
