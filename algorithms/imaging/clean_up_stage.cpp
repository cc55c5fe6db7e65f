#include "imaging/clean_up_stage.hpp"

#include "core/pixel_grid.hpp"
#include "core/variants/shapes.hpp"

namespace bifovea::imaging {

CleanUpStage::CleanUpStage(const Device& device, Size size, const CleanUp& clean_up, Set set)
    : program_(Program::built_in(device, "imaging/clean_mask.cl",
                                 {{"GROUP_SIZE", tuning::plain_group_size},
                                  {"TILE_WORDS", tuning::clean_up_tile_words},
                                  {"TILE_ROWS", tuning::clean_up_tile_rows},
                                  {"MOST_REACH", CleanUp::most_reach},
                                  {"MOST_STEPS", CleanUp::most_steps}})),
      clean_(program_.kernel("clean_mask")),
      unpack_(program_.kernel("unpack_mask")),
      set_(set) {
  clean_up.validate();
  for (const auto& [operation, side] : clean_up.steps) {
    steps_.steps[steps_.count++] = operation + 256 * side;
    steps_.reach += side / 2;
  }
  if (clean_up.fill_holes)
    background_.emplace(device, size, labeling::RunForest::Joins::background);
}

void CleanUpStage::run(Queue& queue, const Image<std::uint8_t>& input, const BitMask& output,
                       const BitMask* copy) const {
  const Grid tiles{detail::divide_up(output.words_across(), tuning::clean_up_tile_words),
                   detail::divide_up(output.size.height, tuning::clean_up_tile_rows)};
  queue.launch(clean_, tiles, input, output.size, static_cast<int>(set_ == Set::only_255), steps_,
               output.words, (copy != nullptr ? *copy : output).words);
  if (background_) background_->fill_holes(queue, output);
}

void CleanUpStage::unpack(Queue& queue, const BitMask& mask,
                          const Image<std::uint8_t>& output) const {
  queue.launch(unpack_, pixel_grid(unpack_, mask.size), mask.words, mask.size, output);
}

}  // namespace bifovea::imaging
