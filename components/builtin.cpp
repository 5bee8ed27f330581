#include <sluice/registry.hpp>

#include "components/accuracy/accuracy.hpp"
#include "components/basic/basic.hpp"
#include "components/floats/floats.hpp"
#include "components/heron/heron.hpp"
#include "components/images/images.hpp"
#include "components/tables/tables.hpp"
#include "components/vectors/vectors.hpp"
#include "components/vision/vision.hpp"

namespace sluice {

Registry builtin_components() {
  Registry registry;
  add_accuracy_components(registry);
  add_app_components(registry);
  add_basic_components(registry);
  add_floats_components(registry);
  add_heron_components(registry);
  add_image_components(registry);
  add_table_components(registry);
  add_vector_components(registry);
  add_vision_components(registry);
  return registry;
}

}  // namespace sluice
