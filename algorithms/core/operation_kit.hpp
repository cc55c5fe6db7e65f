// What a file of operations uses. docs/internals/adding-an-operation.md shows how.
#pragma once

#include <bifovea/internal/samples.hpp>
#include <bifovea/operation.hpp>

#include "core/pixel_grid.hpp"
#include "core/variants/shapes.hpp"

namespace bifovea {

inline const std::vector<int> any_channels{1, 2, 3, 4};

/// One of the library's kernels, with GROUP_SIZE, these integers, and these element types as the
/// macros of prelude/arrays.h take them.
inline Kernel kernel_for(const Device& device, std::string_view file, const std::string& name,
                         Defines defines, const std::map<std::string, ElementType>& types = {}) {
  defines.emplace("GROUP_SIZE", tuning::plain_group_size);
  Macros macros;
  for (const auto& [macro, type] : types) macros[macro] = macro_for(type);
  return Program::built_in(device, file, defines, macros).kernel(name);
}

/// For an object with run(queue, Image<In>, Image<Out>).
template <class In, class Out, class Runner>
Operation::Launcher launcher_of(Runner runner) {
  return [held = std::make_shared<Runner>(std::move(runner))](
             Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    held->run(queue, inputs[0].image<In>(), results[0].image<Out>());
  };
}

/// For Operation::results: the input's shape, with another element type.
inline auto each_element_as(ElementType element) {
  return [element](const Operation::Job& job) { return std::vector{job.input().of(element)}; };
}

}  // namespace bifovea
