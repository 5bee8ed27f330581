#include "components/images/image_function.hpp"
#include "components/images/images.hpp"
#include "morphology_cl.hpp"

namespace sluice::images {
namespace {

std::vector<std::string> chain_for(const std::string& operation) {
  if (operation == "open") return {"erode_along", "erode_down", "dilate_along", "dilate_down"};
  if (operation == "close") return {"dilate_along", "dilate_down", "erode_along", "erode_down"};
  return {operation + "_along", operation + "_down"};
}

class Morphology : public ImageFunction {
  Parameter<std::string> operation{this,
                                   "operation",
                                   required,
                                   "\"open\" erodes and then dilates",
                                   {.choices = {"erode", "dilate", "open", "close"}}};
  Parameter<int> size{this, "size", 3, "The side of the square", {1, 31}};

  void configure() override {
    derive_size();
    define_constant("SIZE", size);
    define_constant("SIDE", size | 1);
    define_on_pixels({morphology_cl}, chain_for(operation));
  }
};

}  // namespace

void add_morphology(Registry& registry) {
  registry.add<Morphology>("morphology", "Erodes, dilates, opens or closes with a square");
}

}  // namespace sluice::images
