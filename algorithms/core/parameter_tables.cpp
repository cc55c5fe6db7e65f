#include <bifovea/cutout.hpp>
#include <bifovea/internal/parameter_tables.hpp>
#include <bifovea/motion.hpp>
#include <bifovea/saliency.hpp>
#include <bifovea/stereo.hpp>
#include <bifovea/training.hpp>

namespace bifovea {

std::vector<const ParameterTable*> parameter_tables() {
  return {&table_of(BlockMatchParameters{}), &table_of(SemiGlobalParameters{}),
          &table_of(TileMatchParameters{}),  &table_of(AdaptiveParameters{}),
          &table_of(Mog2Parameters{}),       &table_of(GmmParameters{}),
          &table_of(MotionParameters{}),     &table_of(TrackerParameters{}),
          &table_of(LabelParameters{}),      &table_of(CutoutParameters{}),
          &table_of(FaceParameters{}),       &table_of(TrainingParameters{}),
          &table_of(ChannelWeights{}),       &table_of(SaliencyParameters{})};
}

}  // namespace bifovea
