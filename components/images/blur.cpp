#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "components/images/image_function.hpp"
#include "components/images/images.hpp"
#include "median_cl.hpp"
#include "weighted_mean_cl.hpp"

namespace sluice::images {
namespace {

using Weights = std::vector<double>;

/// They add up to 1. With no sigma they are OpenCV's for that size.
Weights gaussian_weights(int size, double sigma) {
  const std::array<Weights, 5> usual{
      {{1}, {1, 2, 1}, {1, 4, 6, 4, 1}, {2, 7, 14, 18, 14, 7, 2}, {4, 13, 30, 51, 60, 51, 30, 13, 4}}};
  Weights weights;
  if (sigma == 0 && size / 2 < std::ssize(usual)) {
    weights = usual.at(size / 2);
  } else {
    const double spread = sigma != 0 ? sigma : 0.15 * size + 0.35;
    for (int x = -size / 2; x <= size / 2; ++x)
      weights.push_back(x == 0 ? 1 : std::exp(-0.5 * x * x / (spread * spread)));
  }
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= sum;
  return weights;
}

/// With that many fraction bits, in lowest terms. Each rounding's error is passed inwards, as OpenCV does.
std::vector<std::int64_t> whole_weights(const Weights& weights, int bits) {
  std::vector<std::int64_t> whole(weights.size());
  std::int64_t& middle = whole[whole.size() / 2];
  middle = std::int64_t{1} << bits;
  double error = 0;
  for (std::size_t i = 0; i < weights.size() / 2; ++i) {
    const double wanted = std::ldexp(weights[i], bits) + error;
    whole[i] = whole[whole.size() - 1 - i] = std::lrint(wanted);
    error = wanted - static_cast<double>(whole[i]);
    middle -= 2 * whole[i];
  }
  const std::int64_t common =
      std::accumulate(whole.begin(), whole.end(), std::int64_t{0}, std::gcd<std::int64_t, std::int64_t>);
  for (std::int64_t& weight : whole) weight /= common;
  return whole;
}

/// The narrower a sum, the more of them fit a vector.
ScalarType type_for(std::uint64_t greatest) {
  return ScalarType::unsigned_integer(greatest <= 0xFFFF ? 16 : greatest <= 0xFFFFFFFF ? 32 : 64);
}

class Blur : public ImageFunction {
  Parameter<std::string> method{
      this, "method", "gaussian", "The kind of mean", {.choices = {"gaussian", "box", "median"}}};
  Parameter<int> size{this, "size", 3, "The side of the square; odd, unless it is a box", {1, 31}};
  Parameter<double> sigma{this, "sigma", 0, "A Gaussian's standard deviation; 0 takes it from the size", {0, 1000}};

  void configure() override {
    if (size % 2 == 0 && *method != "box")
      throw InputError(fmt::format("a {} blur's size is odd, and cannot be {}", *method, *size));
    if (*sigma != 0 && *method != "gaussian") throw InputError("only a gaussian blur has a sigma");
    if (*sigma != 0 && !size.is_set()) throw InputError("give a size beside sigma, of about six times that");
    derive_size();
    define_constant("SIDE", size | 1);
    const ElementType type = usual_pixels(frame);
    if (*method == "median") return define_median(type);
    const bool is_unsigned = type.scalar.kind == ScalarType::Kind::unsigned_integer;
    const Source weights = is_unsigned ? define_whole_sums(type) : define_float_sums(type);
    define_on_pixels({weights, weighted_mean_cl}, {"weigh_along", "weigh_down"}, Border::mirror);
  }

  void define_median(const ElementType& type) {
    constexpr int widest_of_few = 5;
    if (size > widest_of_few && type.scalar != u8) frame.refuse_type("8-bit pixels, for a median wider than 5");
    constexpr std::size_t pixels_an_item = 4, passes = 10;
    require_within(loop_limit(), pixels_an_item * passes * (size * size + 32) * type.channels, "a median of that size");
    define_on_pixels({median_cl}, {size > widest_of_few ? "median_of_many" : "median_of_few"});
  }

  /// An even box reaches further to the left and up, as OpenCV's does.
  template <class Weight>
  std::vector<Weight> box_weights(Weight each) const {
    std::vector<Weight> weights(size, each);
    weights.resize(size | 1);
    return weights;
  }

  Source define_whole_sums(const ElementType& type) {
    const std::vector<std::int64_t> weights = *method == "box"
                                                  ? box_weights<std::int64_t>(1)
                                                  : whole_weights(gaussian_weights(size, sigma), type.scalar.bits);
    const std::int64_t total = std::accumulate(weights.begin(), weights.end(), std::int64_t{0});
    const std::int64_t greatest = greatest_of(type.scalar);
    define_sums(type, type_for(greatest * total), type_for(greatest * total * total + total * total / 2));
    define_constant("TOTAL", total);
    return {"weights", fmt::format("#define WEIGHTS {}", fmt::join(weights, ", "))};
  }

  Source define_float_sums(const ElementType& type) {
    const Weights weights = *method == "box" ? box_weights(1.0 / size) : gaussian_weights(size, sigma);
    define_sums(type, f32, f32);
    return {"weights", fmt::format("#define WEIGHTS {:.9e}f", fmt::join(weights, "f, "))};
  }

  void define_sums(const ElementType& type, ScalarType along_row, ScalarType whole) {
    define_pixel("Row", {along_row, type.channels});
    define_scalar("RowSum", along_row);
    define_scalar("Sum", whole);
  }
};

}  // namespace

void add_blur(Registry& registry) { registry.add<Blur>("blur", "Smooths an image with a Gaussian, a box or a median"); }

}  // namespace sluice::images
