#include <bifovea/internal/elements.hpp>
#include <bifovea/internal/samples.hpp>

namespace bifovea::samples {
namespace {

std::vector<Case> listed_cases(const Operation& operation, const Case& sample, Size size) {
  std::vector<Case> all;
  for (const auto& [pixel, settings, multiple] : operation.cases) {
    Case& made = all.emplace_back(Case{sample.inputs, settings});
    made.settings.insert(sample.settings.begin(), sample.settings.end());
    made.inputs[0] = textured({pixel,
                               {detail::round_up(size.width, multiple.width),
                                detail::round_up(size.height, multiple.height)}});
  }
  all.push_back(sample);
  return all;
}

}  // namespace

HostArray textured(const ArrayShape& shape) {
  return detail::array_of(shape, [&](detail::ElementPlace at) -> double {
    const int level = texture(at.x, at.y, at.z * max_channels + at.channel);
    const int fine = 256 * level + lattice_value(at.x, at.y, at.channel);
    switch (shape.pixel.element) {
      case ElementType::u8:
        return level;
      case ElementType::boolean:
        return level > 128 ? 1 : 0;
      case ElementType::u16:
        return fine;
      case ElementType::f16:
      case ElementType::f32:
        return (fine - 32768) / 128.0;
      default:
        return fine - 32768;
    }
  });
}

std::string workload_of(const Operation& operation) {
  std::string name = operation.sample.workload.empty() ? operation.name : operation.sample.workload;
  std::ranges::replace(name, '_', '-');
  return name;
}

std::vector<ArrayShape> Case::shapes() const {
  std::vector<ArrayShape> all;
  for (const HostArray& input : inputs) all.push_back(input.shape());
  return all;
}

Case sample_of(const Operation& operation, Size size) {
  Case made{{}, operation.sample.settings};
  if (operation.sample.inputs) {
    made.inputs = operation.sample.inputs(size, made.settings);
    return made;
  }
  for (const Operation::Input& input : operation.inputs)
    made.inputs.push_back(textured({input.pixel_types().front(), size}));
  return made;
}

std::vector<Case> every_case(const Operation& operation, Size size) {
  const Case sample = sample_of(operation, size);
  if (!operation.cases.empty()) return listed_cases(operation, sample, size);
  std::vector<Settings> variants = operation.variants;
  variants.emplace_back();
  std::vector<Case> all;
  for (Settings& settings : variants) {
    settings.insert(sample.settings.begin(), sample.settings.end());
    for (const PixelType pixel : operation.inputs[0].pixel_types()) {
      all.push_back({sample.inputs, settings});
      if (pixel != sample.inputs[0].shape().pixel) all.back().inputs[0] = textured({pixel, size});
    }
  }
  return all;
}

}  // namespace bifovea::samples
