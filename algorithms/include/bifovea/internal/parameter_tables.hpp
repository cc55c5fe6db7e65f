// The descriptions of the algorithms' parameter structs. Each is defined beside its algorithm.
#pragma once

#include <bifovea/parameter.hpp>

namespace bifovea {

struct BlockMatchParameters;
struct CutoutParameters;
struct FaceParameters;
struct LabelParameters;
struct MotionParameters;
struct SaliencyParameters;
struct SemiGlobalParameters;
struct TileMatchParameters;
struct TrackerParameters;
struct TrainingParameters;

struct ParameterTable {
  std::string name;  ///< The struct's, in C++ and in Python.
  std::string summary;
  std::vector<Parameter> parameters;
};

const ParameterTable& table_of(const BlockMatchParameters& parameters);
const ParameterTable& table_of(const SemiGlobalParameters& parameters);
const ParameterTable& table_of(const TileMatchParameters& parameters);
const ParameterTable& table_of(const AdaptiveParameters& parameters);
const ParameterTable& table_of(const Mog2Parameters& parameters);
const ParameterTable& table_of(const GmmParameters& parameters);
const ParameterTable& table_of(const MotionParameters& parameters);
const ParameterTable& table_of(const TrackerParameters& parameters);
const ParameterTable& table_of(const LabelParameters& parameters);
const ParameterTable& table_of(const CutoutParameters& parameters);
const ParameterTable& table_of(const FaceParameters& parameters);
const ParameterTable& table_of(const TrainingParameters& parameters);
const ParameterTable& table_of(const ChannelWeights& parameters);
const ParameterTable& table_of(const SaliencyParameters& parameters);

/// All of the above. One that holds another comes after it.
std::vector<const ParameterTable*> parameter_tables();

/// Throws a ParameterError that names the first field to break its own rules.
template <class Struct>
void check_fields(const Struct& parameters) {
  for (const Parameter& field : table_of(parameters).parameters)
    std::ignore = field.checked(field.get(&parameters));
}

}  // namespace bifovea
