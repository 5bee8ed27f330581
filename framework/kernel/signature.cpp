#include "framework/kernel/signature.hpp"

#include <fmt/format.h>

#include <sstream>

#include "adapters/quirks.hpp"

namespace sluice {
namespace {

const char* space_name(cl_kernel_arg_address_qualifier space) {
  if (space == CL_KERNEL_ARG_ADDRESS_GLOBAL) return "global";
  if (space == CL_KERNEL_ARG_ADDRESS_CONSTANT) return "constant";
  return space == CL_KERNEL_ARG_ADDRESS_LOCAL ? "local" : "private";
}

const char* access_name(cl_kernel_arg_access_qualifier access) {
  if (access == CL_KERNEL_ARG_ACCESS_READ_ONLY) return "read_only";
  if (access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY) return "write_only";
  return access == CL_KERNEL_ARG_ACCESS_READ_WRITE ? "read_write" : "none";
}

/// Its space, access, constness, star, name and type.
std::string list_argument(cl_kernel kernel, cl_uint index) {
  auto space = SLUICE_QUERY(cl_uint, clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
  auto access = SLUICE_QUERY(cl_uint, clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER);
  const auto flags = SLUICE_QUERY(cl_bitfield, clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER);
  auto type = SLUICE_QUERY(std::string, clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_TYPE_NAME);
  const bool has_star = type.find('*') != std::string::npos;
  type.erase(type.find_last_not_of("* ") + 1);
  // Drivers differ in the space that they give an image or a sampler, and in the access that they give a pointer.
  if (has_star || type == "sampler_t") access = CL_KERNEL_ARG_ACCESS_NONE;
  if (type == "sampler_t") space = CL_KERNEL_ARG_ADDRESS_PRIVATE;
  if (access != CL_KERNEL_ARG_ACCESS_NONE && type.find("image") != std::string::npos)
    space = CL_KERNEL_ARG_ADDRESS_GLOBAL;
  if (space == CL_KERNEL_ARG_ADDRESS_PRIVATE) access = CL_KERNEL_ARG_ACCESS_NONE;
  const bool is_const = space == CL_KERNEL_ARG_ADDRESS_CONSTANT || access == CL_KERNEL_ARG_ACCESS_READ_ONLY ||
                        (flags & CL_KERNEL_ARG_TYPE_CONST) != 0;
  return fmt::format("{} {} {:d} {:d} {} {}\n", space_name(space), access_name(access), is_const, has_star,
                     SLUICE_QUERY(std::string, clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_NAME), type);
}

std::string list_kernel(cl_kernel kernel, const std::string& name, cl_device_id device) {
  using Triple = std::array<std::size_t, 3>;
  const auto required =
      SLUICE_QUERY(Triple, clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  std::string text =
      fmt::format("kernel {} {} {} {}\n", name, fmt::join(required, " "),
                  SLUICE_QUERY(std::size_t, clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE),
                  SLUICE_QUERY(cl_ulong, clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_LOCAL_MEM_SIZE));
  const auto count = SLUICE_QUERY(cl_uint, clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS);
  for (cl_uint index = 0; index < count; ++index) text += list_argument(kernel, index);
  return text;
}

}  // namespace

std::string Signature::Argument::declaration() const {
  if (is_image()) return access + " " + type;
  if (!has_star || space == "private") return type;
  return fmt::format("{} {}{}*", space, is_const && space != "constant" ? "const " : "", type);
}

std::string list_signatures(cl_program program, cl_device_id device) {
  std::string text;
  std::istringstream names(SLUICE_QUERY(std::string, clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES));
  for (std::string name; std::getline(names, name, ';');) {
    const KernelHandle kernel(SLUICE_CREATE(clCreateKernel, program, name.c_str()));
    text += list_kernel(kernel.get(), name, device);
  }
  return text;
}

std::vector<Signature> parse_signatures(const std::string& listed) {
  std::vector<Signature> signatures;
  std::istringstream lines(listed);
  for (std::string word; lines >> word;) {
    if (word == "kernel") {
      Signature& kernel = signatures.emplace_back();
      lines >> kernel.symbol;
      kernel.name = quirks::name_as_written(kernel.symbol);
      for (std::size_t& side : kernel.required_group) lines >> side;
      lines >> kernel.max_group_size >> kernel.local_bytes;
      continue;
    }
    Signature::Argument& argument = signatures.back().arguments.emplace_back();
    argument.space = word;
    lines >> argument.access >> argument.is_const >> argument.has_star >> argument.name;
    std::getline(lines >> std::ws, argument.type);
    argument.name = quirks::name_as_written(argument.name);
    if (argument.access == "none") argument.access.clear();
  }
  return signatures;
}

}  // namespace sluice
