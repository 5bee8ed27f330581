// A kernel file as a compiler and an outline read it.
#pragma once

#include "framework/kernel_file/declared_types.hpp"
#include "framework/kernel_file/kernel_file.hpp"
#include "libraries/opencl_c/pointer_use.hpp"
#include "libraries/opencl_c/reach.hpp"

namespace sluice {

struct KernelProgram {
  KernelFile file;
  KernelCode code;  ///< With no entry
  opencl_c::Outline outline;
  std::vector<Signature> kernels;
};

/// Throws InputError if the file does not build.
KernelProgram read_kernel_program(const std::filesystem::path& file, const BuildKeys& keys, bool as_written,
                                  Compiler& compiler);

/// With no `entry`, it is the file's only kernel, or the one that is named like the file.
const Signature& choose_kernel(const KernelProgram& program, const std::string& entry);

/// What is known of one kernel, before a system says anything about it.
struct KernelFacts {
  Signature signature;
  std::vector<DeclaredType> types;         ///< By argument
  std::vector<opencl_c::PointerUse> uses;  ///< By argument
  opencl_c::Reach reach;
};

KernelFacts facts_of(const KernelProgram& program, const Signature& kernel, const TypeProbe& probe);

/// Whether an argument of this name is taken to change with every frame.
inline bool counts_frames(std::string_view name) { return name == "frame_index" || name == "first_index"; }

}  // namespace sluice
