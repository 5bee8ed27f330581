#include <sluice/component.hpp>

#include "libraries/numbers/device_library.hpp"
#include "operations.hpp"
#include "operations_cl.hpp"
#include "tests/support/support.hpp"

namespace sluice::numbers {

namespace {

template <class Row>
constexpr ElementType words_of{ScalarType::unsigned_integer(64), sizeof(Row) / 8};

class Operations : public DeviceComponent {
 public:
  Operations(const Format& format, bool integers_only) : format_(format), integers_only_(integers_only) {}

 private:
  void configure() override {
    const std::string sizes = "#define OPERANDS " + std::to_string(sizeof(Operands) / sizeof(Bits)) +
                              "\n#define OPERATIONS " + std::to_string(operation_names.size()) + "\n";
    const std::vector formats{format_, ScalarType::floating(5, 10), f64_type};
    kernel_.define({{"numbers", device_library(formats, integers_only_ ? DeviceInfo{} : device())},
                    {"operations.cl", sizes + instantiate(operations_cl.text, format_)}},
                   "operations");
  }
  void run() override { kernel_.launch(operands_, results_); }

  Format format_;
  bool integers_only_;
  InputPort operands_{this, "operands", words_of<Operands>};
  OutputPort results_{this, "results", words_of<Results>};
  Kernel kernel_{this};
};

}  // namespace

std::vector<Results> operate_on_device(const Format& format, const std::vector<Operands>& rows, bool integers_only) {
  RunOptions options;
  options.registry.add("operations", "", [=] { return std::make_unique<Operations>(format, integers_only); });
  const test::Ports frame{{"operands", Array::of(rows, Shape::batch(rows.size()), words_of<Operands>)}};
  return test::apply_frames({{"type", "operations"}}, {frame}, "auto", options).at(0).at("results").values<Results>();
}

}  // namespace sluice::numbers
