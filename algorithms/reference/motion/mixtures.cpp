#include <cmath>
#include <span>

#include <bifovea/reference/background.hpp>

namespace bifovea::reference {
namespace {

using Values = std::vector<float>;

struct Slot {
  float weight;
  float variance;
  Values mean;
};

float squared_distance(const Values& a, const Values& b) {
  float sum = 0;
  for (std::size_t c = 0; c < a.size(); ++c) sum += (a[c] - b[c]) * (a[c] - b[c]);
  return sum;
}

void learn(Slot& slot, const Values& pixel, float step, float least, float most) {
  slot.variance = std::clamp(
      slot.variance + step * (squared_distance(slot.mean, pixel) - slot.variance), least, most);
  for (std::size_t c = 0; c < pixel.size(); ++c) slot.mean[c] -= step * (slot.mean[c] - pixel[c]);
}

/// A list of slots for each pixel.
class Mixture : public Model {
 public:
  Mixture(FrameFormat format, float unit)
      : format_(format), unit_(unit), pixels_(format.size.area()) {}

  Grey run(const Samples& frame) override {
    ++frames;
    Grey mask(format_.size);
    Values pixel(format_.channels);
    for (std::size_t i = 0; i < pixels_.size(); ++i) {
      for (std::size_t c = 0; c < pixel.size(); ++c)
        pixel[c] = static_cast<float>(frame[i * pixel.size() + c]) / unit_;
      mask.data()[i] = static_cast<std::uint8_t>(update(pixels_[i], pixel));
    }
    return mask;
  }

  [[nodiscard]] Samples background() const override {
    Samples samples;
    for (const auto& slots : pixels_) {
      for (const float value : typical(slots)) {
        samples.push_back(std::min(static_cast<int>(std::nearbyint(value * unit_)),
                                   format_.bits == 8 ? 255 : 65535));
      }
    }
    return samples;
  }

 protected:
  virtual int update(std::vector<Slot>& slots, const Values& pixel) = 0;
  [[nodiscard]] virtual Values typical(const std::vector<Slot>& slots) const = 0;

  int frames = 0;

 private:
  FrameFormat format_;
  float unit_;
  std::vector<std::vector<Slot>> pixels_;
};

class Mog2 final : public Mixture {
 public:
  Mog2(FrameFormat format, const Mog2Parameters& parameters) : Mixture(format, 1), p_(parameters) {}

 private:
  static float reciprocal(float total) { return total > 0x1p-23F ? 1 / total : 0; }

  static std::size_t move_forward(std::vector<Slot>& slots, std::size_t i) {
    for (; i > 0 && slots[i - 1].weight <= slots[i].weight; --i) std::swap(slots[i], slots[i - 1]);
    return i;
  }

  int update(std::vector<Slot>& slots, const Values& pixel) override {
    const int time = p_.learning_rate >= 1 ? 1 : frames;
    if (time == 1) slots.clear();
    const double exact_rate =
        p_.learning_rate && time > 1 ? *p_.learning_rate : 1.0 / std::min(2 * time, p_.history);
    const auto rate = static_cast<float>(exact_rate);
    const auto prior = static_cast<float>(exact_rate * p_.complexity_prior);
    const auto [least, most] = std::minmax(p_.least_variance, p_.most_variance);

    float total = 0;
    bool background = false;
    bool owned = false;
    std::size_t count = slots.size();
    for (std::size_t i = 0; i < count; ++i) {
      std::size_t place = i;
      slots[i].weight = (1 - rate) * slots[i].weight - prior;
      if (!owned) {
        const float distance = squared_distance(slots[i].mean, pixel);
        background |=
            total < p_.background_share && distance < p_.background_threshold * slots[i].variance;
        owned = distance < p_.ownership_threshold * slots[i].variance;
        if (owned) {
          slots[i].weight += rate;
          learn(slots[i], pixel, rate / slots[i].weight, least, most);
          place = move_forward(slots, i);
        }
      }
      if (slots[place].weight < prior) {
        slots[place].weight = 0;
        --count;
      }
      total += slots[place].weight;
    }
    slots.resize(count);
    for (Slot& slot : slots) slot.weight *= reciprocal(total);

    if (!owned && rate > 0) {
      if (std::ssize(slots) == p_.gaussians) slots.pop_back();
      for (Slot& slot : slots) slot.weight *= 1 - rate;
      slots.push_back({slots.empty() ? 1 : rate, p_.new_variance, pixel});
      move_forward(slots, slots.size() - 1);
    }
    if (background) return 0;
    return p_.shadows && is_shadow(slots, pixel) ? p_.shadow_value : 255;
  }

  [[nodiscard]] bool is_shadow(const std::vector<Slot>& slots, const Values& pixel) const {
    float total = 0;
    for (Slot slot : slots) {
      float along = 0;
      float length = 0;
      for (std::size_t c = 0; c < pixel.size(); ++c) {
        along += pixel[c] * slot.mean[c];
        length += slot.mean[c] * slot.mean[c];
      }
      if (length == 0) return false;
      const float ratio = along / length;
      for (float& value : slot.mean) value *= ratio;
      if (along <= length && along >= p_.shadow_ratio * length &&
          squared_distance(slot.mean, pixel) <
              p_.background_threshold * slot.variance * ratio * ratio) {
        return true;
      }
      total += slot.weight;
      if (total > p_.background_share) break;
    }
    return false;
  }

  [[nodiscard]] Values typical(const std::vector<Slot>& slots) const override {
    Values sums(slots.at(0).mean.size());
    float total = 0;
    for (const Slot& slot : slots) {
      for (std::size_t c = 0; c < sums.size(); ++c) sums[c] += slot.weight * slot.mean[c];
      total += slot.weight;
      if (total > p_.background_share) break;
    }
    for (float& sum : sums) sum *= reciprocal(total);
    return sums;
  }

  Mog2Parameters p_;
};

class Gmm final : public Mixture {
 public:
  Gmm(FrameFormat format, const GmmParameters& parameters)
      : Mixture(format, static_cast<float>(1 << (format.bits - 8))), p_(parameters) {}

 private:
  static bool lighter(const Slot& a, const Slot& b) { return a.weight < b.weight; }

  int update(std::vector<Slot>& slots, const Values& pixel) override {
    slots.resize(p_.gaussians, {0, 0, pixel});
    const float rate = std::max(p_.learning_rate, 1 / static_cast<float>(frames));
    const auto channels = static_cast<float>(pixel.size());
    Slot* match = nullptr;
    for (Slot& slot : slots) {
      const bool fits =
          slot.weight > 0 && squared_distance(slot.mean, pixel) < 2.5F * 2.5F * slot.variance;
      if (fits && (match == nullptr || slot.weight > match->weight)) match = &slot;
    }
    Slot& chosen =
        match != nullptr ? *match : *std::min_element(slots.begin(), slots.end(), lighter);
    for (Slot& slot : slots) slot.weight *= 1 - rate;
    if (match == nullptr) {
      chosen = {rate, p_.new_deviation * p_.new_deviation * channels, pixel};
    } else {
      chosen.weight += rate;
      learn(chosen, pixel, rate / chosen.weight, p_.least_deviation * p_.least_deviation * channels,
            1e30F);
    }
    return chosen.weight > p_.background_weight ? 0 : 255;
  }

  [[nodiscard]] Values typical(const std::vector<Slot>& slots) const override {
    return std::max_element(slots.begin(), slots.end(), lighter)->mean;
  }

  GmmParameters p_;
};

}  // namespace

std::unique_ptr<Model> make_model(FrameFormat format, const Mog2Parameters& parameters) {
  return std::make_unique<Mog2>(format, parameters);
}

std::unique_ptr<Model> make_model(FrameFormat format, const GmmParameters& parameters) {
  return std::make_unique<Gmm>(format, parameters);
}

}  // namespace bifovea::reference
