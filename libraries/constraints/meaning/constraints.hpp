// A constraint file, compiled with the meaning that applies to it. It needs no device.
#pragma once

#include <filesystem>
#include <memory>

#include "libraries/constraints/joint_kernel/joint_kernel.hpp"
#include "libraries/constraints/solver/program.hpp"

namespace sluice::floats {

/// Any of these asks for the standard's meaning.
struct Reading {
  bool ieee = false;
  std::string class_name{};
  std::vector<std::string> defines{};  ///< "NAME=VALUE"
  std::vector<std::string> where{};

  bool operator==(const Reading&) const = default;
};

/// What runs for the standard's meaning: the joint draw, then the floats that are drawn afterwards, then the `let`s.
struct StandardProgram {
  sv::Terms terms{};
  sv::JointPlan plan{};
  std::vector<sv::ComputedCell> defined{}, picked_items{}, lets{};

  std::optional<Program> afterwards{};
  std::vector<int> afterwards_cells{}, afterwards_item_cells{};  ///< By its columns

  /// By column, the cells of its values and of their `dist` items. -1 stands for zero.
  std::vector<std::vector<int>> value_cells{}, item_cells{};
  int first_work_cell = 0;
};

struct Constraints {
  SourceFile source;
  std::vector<Column> columns{};
  /// What a column's item port counts from 1. An item may stand here more than once.
  std::vector<Item> items{};
  std::vector<bool> has_items{};  ///< By column
  std::vector<std::filesystem::path> included{};
  std::vector<std::string> warnings{};
  std::string meaning{};  ///< A line for the summary

  // It has one of these.
  std::optional<Program> release1{};
  std::unique_ptr<StandardProgram> standard{};
};

/// With release 1's meaning if that reads the file and `reading` asks for nothing else. Includes are looked for in
/// `folder`. Throws InputError.
Constraints compile_constraints(SourceFile source, const std::filesystem::path& folder, const Reading& reading);

/// The same, with the standard's meaning.
Constraints compile_standard(SourceFile source, const std::filesystem::path& folder, const Reading& reading);

}  // namespace sluice::floats
