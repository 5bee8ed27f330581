#pragma once

#include "framework/component/state.hpp"
#include "framework/kernel_file/value_layout.hpp"
#include "libraries/opencl_c/declarations.hpp"
#include "libraries/opencl_c/outline.hpp"

namespace sluice {

/// Reads the functions of some sources into a component's declaration. Each method throws InputError.
class FunctionReader {
 public:
  FunctionReader(std::vector<Source> sources, std::string options, std::function<Compiler&()> compiler,
                 FunctionTerms terms = {});

  /// `wanted`, else `usual` if there is such a function, else the only one.
  const opencl_c::FunctionHead& choose(const std::string& wanted, const std::string& usual = "") const;
  /// The type of a port that holds such values. A struct is its bytes.
  ElementType port_type(const std::string& spelling) const;
  bool is_struct(const std::string& spelling) const { return !declared(spelling).numbers; }
  ValueLayout layout_for(const std::string& spelling, const Value& sample) const;

  /// What Sluice fills in for an argument of that name, if anything. `tables` names the inputs that are pointers.
  static std::optional<FunctionCode::Argument> filled_in(const std::string& name,
                                                         const std::map<std::string, std::size_t>& tables);

  /// Gives the index of a parameter that has the argument's name; nothing if there is none.
  using FindParameter = std::function<std::optional<std::size_t>(const opencl_c::FunctionHead::Parameter&)>;
  /// `entries` has a chain of functions for each output.
  FunctionCode describe(const std::vector<std::vector<std::string>>& entries, const std::vector<InputPort*>& inputs,
                        const FindParameter& find_parameter) const;

 private:
  [[noreturn]] void refuse(const std::string& cause) const;
  DeclaredType declared(const std::string& spelling) const;
  FunctionCode::Type type_of(const std::string& spelling) const;
  Sides radius_of(const opencl_c::FunctionHead::Parameter& parameter) const;
  FunctionCode::Argument read_input(const opencl_c::FunctionHead::Parameter& parameter) const;
  std::size_t side_of(const std::string& written) const;
  FunctionCode::Argument read_argument(const opencl_c::FunctionHead::Parameter& parameter,
                                       const std::map<std::string, std::size_t>& inputs,
                                       const FindParameter& find_parameter) const;
  FunctionCode::Argument read_previous(const opencl_c::FunctionHead::Parameter& parameter,
                                       const FunctionCode::Stage& previous) const;
  void require_results() const;
  void require_plain(const opencl_c::FunctionHead& head) const;
  void require_inside(const opencl_c::FunctionHead& head, const std::string& name, Sides radius) const;

  FunctionTerms terms_;
  FunctionCode code_;
  std::string text_;
  opencl_c::Declarations declarations_;
  opencl_c::Outline outline_;
  TypeProbe probe_;
};

/// Throws InputError unless the inputs that a function reads pixel by pixel have the shape of its output, as far as the
/// shapes are known.
void check_function_shapes(const Declaration& declared);

}  // namespace sluice
