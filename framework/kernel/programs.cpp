#include "framework/kernel/programs.hpp"

#include <fmt/format.h>

#include <chrono>
#include <random>
#include <sstream>

#include "adapters/quirks.hpp"
#include "framework/kernel/cache.hpp"
#include "framework/kernel/source.hpp"
#include "libraries/log/log.hpp"

namespace sluice {
namespace {

/// A line for each kernel's name, and one for each of its arguments: space, constness, name and type.
std::string list_signatures(cl_program program) {
  std::string text;
  std::istringstream names(SLUICE_QUERY(std::string, clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES));
  for (std::string name; std::getline(names, name, ';');) {
    const KernelHandle kernel(SLUICE_CREATE(clCreateKernel, program, name.c_str()));
    text += fmt::format("kernel {}\n", name);
    const auto count = SLUICE_QUERY(cl_uint, clGetKernelInfo, kernel.get(), CL_KERNEL_NUM_ARGS);
    for (cl_uint i = 0; i < count; ++i) {
      const auto space = SLUICE_QUERY(cl_uint, clGetKernelArgInfo, kernel.get(), i, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
      const auto flags = SLUICE_QUERY(cl_bitfield, clGetKernelArgInfo, kernel.get(), i, CL_KERNEL_ARG_TYPE_QUALIFIER);
      auto type = SLUICE_QUERY(std::string, clGetKernelArgInfo, kernel.get(), i, CL_KERNEL_ARG_TYPE_NAME);
      type.erase(type.find_last_not_of("* ") + 1);
      text += fmt::format("{} {:d} {} {}\n",
                          space == CL_KERNEL_ARG_ADDRESS_GLOBAL     ? "global"
                          : space == CL_KERNEL_ARG_ADDRESS_CONSTANT ? "constant"
                          : space == CL_KERNEL_ARG_ADDRESS_LOCAL    ? "local"
                                                                    : "private",
                          space == CL_KERNEL_ARG_ADDRESS_CONSTANT || (flags & CL_KERNEL_ARG_TYPE_CONST) != 0,
                          SLUICE_QUERY(std::string, clGetKernelArgInfo, kernel.get(), i, CL_KERNEL_ARG_NAME), type);
    }
  }
  return text;
}

std::vector<Signature> parse_signatures(const std::string& text) {
  std::vector<Signature> signatures;
  std::istringstream lines(text);
  for (std::string word; lines >> word;) {
    if (word == "kernel") {
      lines >> signatures.emplace_back().name;
      continue;
    }
    Signature::Argument& argument = signatures.back().arguments.emplace_back();
    argument.space = word;
    std::getline(lines >> argument.is_const >> argument.name >> std::ws, argument.type);
  }
  return signatures;
}

/// Empty if the driver gives none.
std::string binary_of(cl_program program) {
  std::size_t size = 0;
  if (clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr) != CL_SUCCESS) return "";
  std::string binary(size, '\0');
  char* address = binary.data();
  return clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof address, &address, nullptr) == CL_SUCCESS ? binary : "";
}

}  // namespace

Programs::Programs(const Context& context) : context_(context), options_("-cl-std=CL1.2 -w") {
  if (context.info().ieee_float_divide) options_ += " -cl-fp32-correctly-rounded-divide-sqrt";
  options_ += quirks::build_options(context.info());
}

std::string Programs::key(std::string_view kind, const std::string& source) const {
  const DeviceInfo& info = context_.info();
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}", kind, info.platform, info.name, info.driver,
                     context_.device().version, options_, source);
}

ProgramHandle& Programs::compile(const std::string& source, const std::string& name) {
  ProgramHandle& compiled = compiled_[source];
  if (compiled) return compiled;
  const std::string options = options_ + " -cl-kernel-arg-info";
  // A driver's own cache may not see an edited header either, so such a source is new text each time.
  const std::string marked =
      leaves_includes(source) ? fmt::format("{}\n// {}\n", source, std::random_device()()) : source;
  const char* text = marked.c_str();
  cl_device_id device = context_.device().id;
  ProgramHandle program(SLUICE_CREATE(clCreateProgramWithSource, context_.get(), 1, &text, nullptr));
  const auto start = std::chrono::steady_clock::now();
  const cl_int code = clBuildProgram(program.get(), 1, &device, options.c_str(), nullptr, nullptr);
  if (code == CL_BUILD_PROGRAM_FAILURE) {
    auto log = SLUICE_QUERY(std::string, clGetProgramBuildInfo, program.get(), device, CL_PROGRAM_BUILD_LOG);
    log = locate_messages(log, source);
    log.erase(log.find_last_not_of(" \n") + 1);
    if (const std::string cause = quirks::hidden_build_failure(context_.info()); !cause.empty()) log += "\n" + cause;
    throw InputError(fmt::format("the kernel does not build on {}:\n{}", context_.info().name, log));
  }
  check(code, "clBuildProgram");
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
  log_info(fmt::format("built {} in {:.2f} s", name, took.count()));
  return compiled = std::move(program);
}

ProgramHandle Programs::load(const std::string& binary) const {
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  const std::size_t size = binary.size();
  cl_device_id device = context_.device().id;
  ProgramHandle program(clCreateProgramWithBinary(context_.get(), 1, &device, &size, &bytes, nullptr, nullptr));
  if (program && clBuildProgram(program.get(), 1, &device, options_.c_str(), nullptr, nullptr) != CL_SUCCESS) return {};
  return program;
}

cl_program Programs::program(const std::string& source, const std::string& name) {
  ProgramHandle& program = programs_[source];
  if (program) return program.get();
  if (leaves_includes(source)) return (program = std::move(compile(source, name))).get();
  const std::string cache_key = key("binary", source);
  if (const auto binary = read_cached(cache_key)) program = load(*binary);
  if (program) {
    log_info(fmt::format("cache hit for {}", name));
    return program.get();
  }
  program = std::move(compile(source, name));
  if (const std::string binary = binary_of(program.get()); !binary.empty()) write_cached(cache_key, binary);
  return program.get();
}

// Only a program built from source has to know its arguments' names, so they are cached as text.
std::vector<Signature> Programs::signatures(const std::string& source, const std::string& name) {
  std::string& text = signatures_[source];
  const std::string cache_key = key("signatures", source);
  if (text.empty() && leaves_includes(source)) text = list_signatures(compile(source, name).get());
  if (text.empty()) text = read_cached(cache_key).value_or("");
  if (text.empty()) {
    text = list_signatures(compile(source, name).get());
    write_cached(cache_key, text);
  }
  return parse_signatures(text);
}

}  // namespace sluice
