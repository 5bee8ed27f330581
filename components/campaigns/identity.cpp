#include "components/campaigns/identity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <sluice/system.hpp>

#include "libraries/support/digest.hpp"
#include "libraries/support/quoting.hpp"

namespace sluice::campaigns {
namespace {

namespace fs = std::filesystem;
using Member = RunInfo::Member;

std::string full_path(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

std::string describe_file(const fs::path& path) {
  if (!fs::is_regular_file(path)) return path.filename().string();
  std::ifstream file(path, std::ios::binary);
  return fmt::format("a file with digest {:016x}", digest(file));
}

bool chooses_rows(const Member& member, const std::string& key) {
  return member.gives_rows && (key == "first" || key == "count" || key == "batch");
}

/// Whether "component.port" or "component.key=value" may be this member's. Names and ports may hold dots.
bool may_belong_to(const std::string& text, const Member& member) { return text.starts_with(member.name + "."); }

/// The components whose outputs reach `name`, also by way of a delay.
std::vector<const Member*> upstream_of(const RunInfo& run, const std::string& name) {
  std::vector<const Member*> found{&*std::ranges::find(run.components, name, &Member::name)};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const auto& [port, producer] : found[next]->inputs) {
      for (const Member& member : run.components) {
        if (may_belong_to(producer, member) && std::ranges::count(found, &member) == 0) found.push_back(&member);
      }
    }
  }
  found.erase(found.begin());
  return found;
}

/// Reports from before these parameters existed do not list them, and still have to merge with new ones.
bool is_default_of_later_parameter(const Member& member, const std::string& key, const std::string& value) {
  if (member.type == "camera")
    return (key == "format" && value == R"("auto")") || (key == "on_damage" && value == R"("fail")");
  if (member.type == "stimulus")
    return (key == "ieee" && value == "false") || (key == "class" && value == R"("")") ||
           ((key == "defines" || key == "where") && value == "[]");
  return member.type == "table_reader" && (key == "header" || key == "separator") && value == R"("auto")";
}

/// The number of threads changes no result, so shards may differ in it.
bool chooses_threads(const Member& member, const std::string& key) {
  return key == "threads" && (member.type == "table_reader" || member.type == "camera");
}

/// Whether another device might give other bits.
bool depends_on_device(const Member* member) {
  const auto native = member->parameters.find("native");
  return (native != member->parameters.end() && native->second == "true") || member->input_paths.contains("kernel") ||
         member->input_paths.contains("function") || member->input_paths.contains("plugin");
}

/// Otherwise a program has added it, and no command can.
bool is_in(const System& files, const Member& member) {
  return std::ranges::count(files.components, member.name, &Section::name) != 0;
}

/// False if the member is not there, or has lost or changed a key in a way that the run's flags do not show.
bool gives_member(const System& files, const Member& member) {
  const auto section = std::ranges::find(files.components, member.name, &Section::name);
  const auto is_as_run = [&](const Setting& setting) {
    const auto value = member.parameters.find(setting.key);
    return value == member.parameters.end() || chooses_rows(member, setting.key) ||
           value->second == setting.value.to_toml() || value->second == Value(setting.typed).to_toml();
  };
  return section != files.components.end() && std::ranges::all_of(section->settings, is_as_run);
}

/// A `--set` of this run as a replay needs it, or nothing if it has no bearing on the findings.
std::optional<std::string> replayed_setting(const RunInfo& run, const System& files, const std::string& setting) {
  if (setting.starts_with("vars.")) return setting;
  const Member* member = nullptr;
  for (const Member& other : run.components) {
    if (may_belong_to(setting, other) && (member == nullptr || other.name.size() > member->name.size()))
      member = &other;
  }
  if (member == nullptr || !is_in(files, *member)) return std::nullopt;
  const std::string& name = member->name;
  const std::string rest = setting.substr(name.size() + 1), key = rest.substr(0, rest.find_first_of(".= "));
  if (key == "work" || chooses_rows(*member, key)) return std::nullopt;
  if (member->output_paths.contains(key)) return std::nullopt;
  const auto input = member->input_paths.find(key);
  return input == member->input_paths.end() ? setting : fmt::format("{}.{}={}", name, key, full_path(input->second));
}

/// Whether an output would land in the `--out` folder if no `--set` named it.
bool stays_in_out_folder(const System& files, const Member& member, const std::string& key) {
  const auto section = std::ranges::find(files.components, member.name, &Section::name);
  const Setting* setting = section == files.components.end() ? nullptr : section->find(key);
  if (setting == nullptr || !setting->value.is<std::string>())
    return setting == nullptr && (member.type == "heron_report" || member.type == "ulp_report");
  const fs::path path = fs::path(setting->value.as_string()).lexically_normal();
  return path.empty() || (path.is_relative() && *path.begin() != "..");
}

/// Works from any folder, and writes only under the `--out` that is added to it. Empty unless it gives `needed`.
std::string base_command(const RunInfo& run, const std::vector<const Member*>& needed) {
  System files = System::load(run.system_path);
  std::vector<std::string> words{"sluice", "run", full_path(run.system_path)};
  for (std::size_t i = 0; i + 1 < run.arguments.size(); i += 2) {
    const std::string& value = run.arguments[i + 1];
    if (run.arguments[i] == "--with") {
      if (!fs::is_regular_file(value)) return "";
      files.overlay(value);
      words.insert(words.end(), {"--with", full_path(value)});
    } else if (const auto setting = replayed_setting(run, files, value)) {
      files.set(*setting);
      words.insert(words.end(), {"--set", *setting});
    }
  }
  const System filled_in = files.flattened();
  const auto is_given = [&](const Member* member) { return is_in(files, *member) && gives_member(filled_in, *member); };
  if (!std::ranges::all_of(needed, is_given)) return "";
  for (const Member& member : run.components) {
    for (const auto& [key, path] : member.output_paths) {
      if (!is_in(files, member) || stays_in_out_folder(files, member, key)) continue;
      words.insert(words.end(),
                   {"--set", fmt::format("{0}.{1}=./{0}-{1}{2}", member.name, key, path.extension().string())});
    }
  }
  if (std::ranges::any_of(needed, depends_on_device)) words.insert(words.end(), {"--device", run.device});
  std::ranges::transform(words, words.begin(), shell_word);
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace

Campaign campaign_of(const RunInfo& run, const std::string& name) {
  Campaign campaign;
  const std::vector<const Member*> upstream = upstream_of(run, name);
  for (const Member* member : upstream) {
    const auto note = [&](const std::string& key, const std::string& value) {
      campaign.settings[member->name + "." + key] = value;
    };
    note("type", member->type);
    for (const auto& [key, value] : member->parameters) {
      if (chooses_rows(*member, key) || chooses_threads(*member, key)) continue;
      if (!is_default_of_later_parameter(*member, key, value)) note(key, value);
    }
    for (const auto& [key, path] : member->input_paths) note(key, describe_file(path));
    for (std::size_t i = 0; i < member->input_files.size(); ++i)
      note(fmt::format("file {}", i + 1), describe_file(member->input_files[i]));
    for (const auto& [port, producer] : member->inputs) note("inputs." + port, producer);
  }

  bool can_replay = fs::is_regular_file(run.system_path);
  for (const Member& member : run.components) {
    if (!member.gives_rows) continue;
    const auto offset = static_cast<std::int64_t>(member.rows.first - run.all_rows.first);
    campaign.sources[member.name] = offset;
    if (offset != 0) campaign.settings[member.name + ".offset"] = std::to_string(offset);
    can_replay = can_replay && member.parameters.contains("first") && member.parameters.contains("count");
  }
  if (can_replay && !campaign.sources.empty()) campaign.command = base_command(run, upstream);
  return campaign;
}

bool tests_the_device(const RunInfo& run, const std::string& name) {
  return std::ranges::any_of(upstream_of(run, name), depends_on_device);
}

Campaign Campaign::after(const std::vector<ChangedParameter>& changes) const {
  Campaign changed = *this;
  for (const auto& [component, key, value] : changes) {
    const auto setting = changed.settings.find(fmt::format("{}.{}", component, key));
    if (setting == changed.settings.end() || setting->second == value) continue;
    setting->second = value;
    if (!command.empty()) changed.command += " --set " + shell_word(fmt::format("{}={}", setting->first, value));
  }
  return changed;
}

bool Campaign::records_a_source() const {
  const auto is_recorded = [this](const auto& source) { return settings.contains(source.first + ".type"); };
  return sources.empty() || std::ranges::any_of(sources, is_recorded);
}

std::string Campaign::command_for(Rows rows, const std::string& folder) const {
  if (command.empty()) return "";
  std::string text = command;
  for (const auto& [name, offset] : sources) {
    text += fmt::format(" --set {} --set {}", shell_word(fmt::format("{}.first={}", name, rows.first + offset)),
                        shell_word(fmt::format("{}.count={}", name, rows.count)));
  }
  return fmt::format("{} --out {}", text, shell_word(folder));
}

std::string Campaign::replay_command(std::uint64_t index) const {
  return command_for({index, 1}, fmt::format("replay-{}", index));
}

}  // namespace sluice::campaigns
