// The bilateral and the guided filter, in double precision.
#include <bifovea/reference/border.hpp>
#include <cmath>
#include <numeric>

namespace bifovea::reference::edge_keeping_references {
namespace {

using detail::ElementPlace;

std::vector<HostArray> bilateral(const Call& call) {
  const Bordered image(call);
  const auto colour = call.get<double>("sigma_colour");
  const auto space = call.get<double>("sigma_space");
  const int diameter = call.get<int>("diameter");
  const int radius =
      std::max(1, diameter > 0 ? diameter / 2 : static_cast<int>(std::lrint(1.5 * space)));
  return {detail::array_of(call.results[0], [&](ElementPlace at) {
    double sum = 0, weights = 0;
    for (int dy = -radius; dy <= radius; ++dy) {
      for (int dx = -radius; dx <= radius; ++dx) {
        if (dx * dx + dy * dy > radius * radius) continue;
        double apart = 0;
        for (int c = 0; c < call.input().pixel.channels; ++c)
          apart += std::abs(image(at.x + dx, at.y + dy, c) - image(at.x, at.y, c));
        if (!std::isfinite(apart)) continue;
        const double weight = std::exp(-(dx * dx + dy * dy) / (2 * space * space) -
                                       apart * apart / (2 * colour * colour));
        sum += weight * image(at.x + dx, at.y + dy, at.channel);
        weights += weight;
      }
    }
    return weights > 0 ? sum / weights : image(at.x, at.y, at.channel);
  })};
}

/// Each row ends with its right-hand side. The matrix is positive definite, so it needs no
/// pivoting.
std::vector<double> solution_of(std::vector<std::vector<double>> rows) {
  for (const std::vector<double>& pivot : rows) {
    const auto column = &pivot - rows.data();
    for (std::vector<double>& row : rows) {
      if (&row == &pivot) continue;
      const double factor = row[column] / pivot[column];
      for (std::size_t k = 0; k < row.size(); ++k) row[k] -= factor * pivot[k];
    }
  }
  std::vector<double> unknowns(rows.size());
  for (std::size_t k = 0; k < rows.size(); ++k) unknowns[k] = rows[k].back() / rows[k][k];
  return unknowns;
}

/// The mean of value(x, y) over the square round a pixel.
double mean_round(int x, int y, int radius, const auto& value) {
  double sum = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) sum += value(x + dx, y + dy);
  }
  return sum / ((2 * radius + 1) * (2 * radius + 1));
}

/// For each window, the slope of one channel on each of the guide's, and then the intercept.
HostArray fits_of(const Call& call, int channel) {
  const Bordered image(call.arrays[0], "reflect"), guide(call.arrays[1], "reflect");
  const int guides = call.inputs[1].pixel.channels;
  const int radius = call.get<int>("radius");
  const auto level = [&](int x, int y, int k) {
    return k < guides ? guide(x, y, k) : image(x, y, channel);
  };
  std::vector<double> fit;
  const auto fit_window = [&](int x, int y) {
    std::vector<double> means;
    for (int k = 0; k <= guides; ++k)
      means.push_back(mean_round(x, y, radius, [&](int u, int v) { return level(u, v, k); }));
    std::vector<std::vector<double>> rows(guides);
    for (int g = 0; g < guides; ++g) {
      for (int k = 0; k <= guides; ++k) {
        rows[g].push_back(mean_round(x, y, radius, [&](int u, int v) {
          return (level(u, v, g) - means[g]) * (level(u, v, k) - means[k]);
        }));
      }
      rows[g][g] += call.get<double>("epsilon");
    }
    fit = solution_of(rows);
    fit.push_back(means.back() - std::inner_product(fit.begin(), fit.end(), means.begin(), 0.0));
  };
  return detail::array_of({{ElementType::f32, guides + 1}, call.input().size},
                          [&](ElementPlace at) {
                            if (at.channel == 0) fit_window(at.x, at.y);
                            return fit[at.channel];
                          });
}

std::vector<HostArray> guided(const Call& call) {
  const int guides = call.inputs[1].pixel.channels;
  std::vector<HostArray> fits;
  for (int c = 0; c < call.input().pixel.channels; ++c) fits.push_back(fits_of(call, c));
  return {detail::array_of(call.results[0], [&](ElementPlace at) {
    const Bordered fit(fits[at.channel], "reflect");
    return mean_round(at.x, at.y, call.get<int>("radius"), [&](int x, int y) {
      double level = fit(x, y, guides);
      for (int g = 0; g < guides; ++g)
        level += fit(x, y, g) * detail::element_at(call.arrays[1], {at.x, at.y, g, 0});
      return level;
    });
  })};
}

}  // namespace

std::vector<Reference> describe() {
  return {{"bilateral", bilateral, 1e-3}, {"guided_filter", guided, 1e-2}};
}

}  // namespace bifovea::reference::edge_keeping_references
