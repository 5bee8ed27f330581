#pragma once

#include <sluice/system.hpp>

namespace sluice {

/// The `[vars]` of one file.
class Variables {
 public:
  /// From the table "vars" of a `[platform]` section, and the keys "vars.NAME" that were laid over it.
  explicit Variables(const Section& platform);
  static bool is_among(const Setting& setting) { return setting.key == "vars" || setting.key.starts_with("vars."); }

  std::vector<std::string> names() const;
  /// As expressions see them. Text that is no expression over the others stays text, and is an error where it is used
  /// as one.
  Value::Table constants() const;

  /// Gives one of them a value from an outer system, whose constants an expression for a number sees.
  void give(Setting given, const Value::Table& outer_constants);
  /// Replaces each string "$NAME" that names one of them. A path then counts from where the variable was set.
  Setting fill_in(Setting setting) const;

 private:
  const Setting* named_by(const Value& value) const;
  Value fill_in(const Value& value) const;

  Section all_{"vars"};
};

}  // namespace sluice
