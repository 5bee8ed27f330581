#include <fmt/format.h>

#include <array>
#include <sluice/component.hpp>

#include "components/vectors/operation.hpp"
#include "components/vectors/vectors.hpp"
#include "float_unit_cl.hpp"
#include "libraries/numbers/device_library.hpp"

namespace sluice::vectors {
namespace {

std::string device_function(const Operation& operation) {
  if (operation.kind == Operation::Kind::convert)
    return fmt::format("{}_convert_{}_rounded", operation.to.name(), operation.from.name());
  constexpr std::array verbs{"add", "sub", "mul", "div", "sqrt", "fma"};
  return fmt::format("{}_{}_rounded", operation.to.name(), verbs.at(static_cast<std::size_t>(operation.kind)));
}

class FloatUnit : public DeviceComponent {
  Parameter<std::string> operation{this, "operation", required, "Such as f32_mul, f64_mulAdd or f32_to_bf16"};
  Parameter<std::string> rounding{this, "rounding", "near_even", "near_even, minMag, min, max or near_maxMag"};
  Parameter<std::string> tininess{this, "tininess", "after", "Whether it is detected before or after rounding"};
  Parameter<bool> flush_to_zero{this, "flush_to_zero", false, "Give zero for a tiny result"};
  Parameter<bool> denormals_are_zero{this, "denormals_are_zero", false, "Read a subnormal operand as zero"};
  Kernel kernel{this};

  Operation operation_;
  cl_int mode_ = 0;

  void declare() override {
    operation_ = Operation::named(*operation);
    mode_ = mode_bits({rounding, tininess, flush_to_zero, denormals_are_zero});
    for (int i = 0; i < operation_.operand_count(); ++i) add_input(operand_names.at(i));
    add_output("result", {operation_.to});
    add_output("flags", element_type_of<std::uint8_t>);
  }

  void configure() override {
    const Format &from = operation_.from, &to = operation_.to;
    for (const InputPort* port : inputs()) {
      const bool is_code_of_scale = numbers::is_scale(from) && port->type() == element_type_of<std::uint8_t>;
      if (port->type() != ElementType{from} && !is_code_of_scale) port->refuse_type(from.name());
    }
    const std::string names = fmt::format("#define OPERAND {}_stored\n#define OPERAND_COUNT {}\n#define OPERATE {}\n",
                                          from.name(), operation_.operand_count(), device_function(operation_));
    kernel.define({{"numbers", numbers::device_library({from, to}, device()) + numbers::conversion_library(to, from)},
                   {"names", names},
                   {"float_unit.cl", numbers::instantiate(float_unit_cl.text, to)}},
                  "float_unit");
  }

  void run() override {
    const InputPort& first = *inputs().front();
    std::vector<Argument> arguments;
    for (const InputPort* port : inputs()) {
      if (port->count() != first.count())
        throw InputError(fmt::format("'{}' has {} rows but 'a' has {}", port->name(), port->count(), first.count()));
      arguments.emplace_back(*port);
    }
    for (const OutputPort* port : outputs()) arguments.emplace_back(*port);
    arguments.emplace_back(mode_);
    kernel.launch_list(Range(first.count()), arguments);
  }
};

}  // namespace
}  // namespace sluice::vectors

void sluice::add_vector_components(Registry& registry) {
  registry.add<vectors::FloatUnit>("float_unit", "The correctly rounded result of an operation, and its flags");
}
