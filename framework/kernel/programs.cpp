#include "framework/kernel/programs.hpp"

#include <fmt/format.h>

#include <chrono>
#include <iterator>
#include <random>
#include <sstream>

#include "adapters/quirks.hpp"
#include "framework/kernel/cache.hpp"
#include "framework/kernel/source.hpp"
#include "libraries/log/log.hpp"

namespace sluice {
namespace {

constexpr const char* evaluator_name = "sluice_evaluate";

std::string evaluator_for(const std::vector<std::string>& expressions) {
  std::string text = line_mark(1, "evaluator");
  text += fmt::format("__kernel void {}(__global unsigned int* sluice_values) {{\n", evaluator_name);
  for (std::size_t i = 0; i < expressions.size(); ++i)
    text += fmt::format("sluice_values[{}] = {};\n", i, expressions[i]);
  return text + "}\n";
}

/// The values, with spaces between them.
std::string run_evaluator(const Context& context, cl_program program, std::size_t count) {
  std::vector<cl_uint> values(count);
  const std::size_t bytes = count * sizeof(cl_uint), one = 1;
  const KernelHandle kernel(SLUICE_CREATE(clCreateKernel, program, evaluator_name));
  const MemHandle buffer(SLUICE_CREATE(clCreateBuffer, context.get(), CL_MEM_WRITE_ONLY, bytes, nullptr));
  cl_mem raw = buffer.get();
  SLUICE_CALL(clSetKernelArg, kernel.get(), 0, sizeof(cl_mem), &raw);
  SLUICE_CALL(clEnqueueNDRangeKernel, context.service_queue(), kernel.get(), 1, nullptr, &one, &one, 0, nullptr,
              nullptr);
  SLUICE_CALL(clEnqueueReadBuffer, context.service_queue(), raw, CL_TRUE, 0, bytes, values.data(), 0, nullptr, nullptr);
  return fmt::format("{}", fmt::join(values, " "));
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

std::string Programs::options_for(const ProgramText& source) const {
  const DeviceInfo& info = context_.info();
  // Some drivers print warnings.
  std::string options = "-w";
  if (!source.as_written && source.options.find("-cl-std=") == std::string::npos) options += " -cl-std=CL1.2";
  if (!source.as_written && info.ieee_float_divide) options += " -cl-fp32-correctly-rounded-divide-sqrt";
  if (source.text.find("image2d_t") != std::string::npos) options += quirks::options_for_images(info);
  return options + quirks::build_options(info) + (source.options.empty() ? "" : " " + source.options);
}

std::string Programs::key(std::string_view kind, const ProgramText& source) const {
  const DeviceInfo& info = context_.info();
  // A layer may change what a device offers, and leave its name alone.
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", kind, info.platform, info.name, info.driver,
                     context_.device().version, info.extensions, options_for(source), source.text);
}

ProgramHandle& Programs::compile(const ProgramText& source, const std::string& name) {
  ProgramHandle& compiled = compiled_[source];
  if (compiled) return compiled;
  const std::string options = options_for(source) + " -cl-kernel-arg-info";
  // A driver's own cache may not see an edited header either, so such a source is new text each time.
  const std::string marked =
      leaves_includes(source.text) ? fmt::format("{}\n// {}\n", source.text, std::random_device()()) : source.text;
  const char* text = marked.c_str();
  cl_device_id device = context_.device().id;
  ProgramHandle program(SLUICE_CREATE(clCreateProgramWithSource, context_.get(), 1, &text, nullptr));
  const auto start = std::chrono::steady_clock::now();
  const cl_int code = clBuildProgram(program.get(), 1, &device, options.c_str(), nullptr, nullptr);
  if (code == CL_INVALID_BUILD_OPTIONS && !source.options.empty())
    throw InputError(fmt::format("{} does not take the options '{}'", context_.info().name, source.options));
  if (code == CL_BUILD_PROGRAM_FAILURE) {
    auto log = SLUICE_QUERY(std::string, clGetProgramBuildInfo, program.get(), device, CL_PROGRAM_BUILD_LOG);
    log = locate_messages(log, source.text);
    log.erase(log.find_last_not_of(" \n") + 1);
    if (const std::string cause = quirks::hidden_build_failure(context_.info()); !cause.empty()) log += "\n" + cause;
    throw InputError(fmt::format("the kernel does not build on {}:\n{}", context_.info().name, log));
  }
  check(code, "clBuildProgram");
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
  log_info(fmt::format("built {} in {:.2f} s", name, took.count()));
  return compiled = std::move(program);
}

ProgramHandle Programs::load(const std::string& binary, const ProgramText& source) const {
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  const std::size_t size = binary.size();
  cl_device_id device = context_.device().id;
  ProgramHandle program(clCreateProgramWithBinary(context_.get(), 1, &device, &size, &bytes, nullptr, nullptr));
  const std::string options = options_for(source);
  if (program && clBuildProgram(program.get(), 1, &device, options.c_str(), nullptr, nullptr) != CL_SUCCESS) return {};
  return program;
}

// Only where a binary costs a compile. Other people's files may hold dozens of kernels, of which a system runs one.
bool Programs::is_worth_caching(cl_program program, const ProgramText& source) const {
  if (!quirks::compiles_all_kernels_for_binary(context_.info())) return true;
  const char* wanted = std::getenv("SLUICE_CACHE_PROGRAMS");
  if (wanted != nullptr && std::string_view(wanted) == "0") return false;
  if (!source.as_written) return true;
  return SLUICE_QUERY(std::size_t, clGetProgramInfo, program, CL_PROGRAM_NUM_KERNELS) == 1;
}

cl_program Programs::program(const ProgramText& source, const std::string& name) {
  ProgramHandle& program = programs_[source];
  if (program) return program.get();
  if (leaves_includes(source.text)) return (program = std::move(compile(source, name))).get();
  const std::string cache_key = key("binary", source);
  if (const auto binary = read_cached(cache_key)) program = load(*binary, source);
  if (program) {
    log_info(fmt::format("cache hit for {}", name));
    return program.get();
  }
  program = std::move(compile(source, name));
  const std::string binary = is_worth_caching(program.get(), source) ? binary_of(program.get()) : "";
  if (!binary.empty()) write_cached(cache_key, binary);
  return program.get();
}

const std::string& Programs::answer(std::string_view kind, const ProgramText& source, const std::string& name,
                                    const std::function<std::string(cl_program)>& ask) {
  const std::string cache_key = key(kind, source);
  const bool is_cached = !leaves_includes(source.text);
  std::string& text = answers_[cache_key];
  if (text.empty() && is_cached) text = read_cached(cache_key).value_or("");
  if (!text.empty()) return text;
  text = ask(compile(source, name).get());
  if (is_cached) write_cached(cache_key, text);
  return text;
}

// Only a program built from source has to know its arguments' names, so they are cached as text.
std::vector<Signature> Programs::signatures(const ProgramText& source, const std::string& name) {
  const auto list = [this](cl_program program) { return list_signatures(program, context_.device().id); };
  return parse_signatures(answer("kernels", source, name, list));
}

std::vector<std::uint32_t> Programs::evaluate(const ProgramText& source, const std::vector<std::string>& expressions,
                                              const std::string& name) {
  if (expressions.empty()) return {};
  ProgramText extended = source;
  extended.text += evaluator_for(expressions);
  const auto run = [&](cl_program program) { return run_evaluator(context_, program, expressions.size()); };
  std::istringstream words(answer("values", extended, name, run));
  return {std::istream_iterator<std::uint32_t>(words), {}};
}

}  // namespace sluice
