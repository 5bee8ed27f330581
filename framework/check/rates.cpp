#include "framework/check/rates.hpp"

#include <fmt/format.h>

#include <numeric>

namespace sluice {
namespace {

constexpr std::int64_t max_every = 1'000'000'000;

bool is_host_source(const Member& member) {
  return member.node.is_source() && !member.node.device && !member.node.constant;
}

bool has_no_pace(const Declaration& source) {
  return !source.live_fps && (source.is_unpaced || source.frames || source.all_rows);
}

void pass_thinning_down(Members& members) {
  for (Member& member : members) {
    if (member.node.constant && member.node.every != 1)
      throw InputError(member.place("every") + ": a constant is in every frame");
    for (const Graph::Input& input : member.node.inputs) {
      if (input.from && input.from->delay == 0)
        at(member.place("inputs"), [&] { thin(member.node, members[input.from->node].node.every); });
    }
  }
  for (const Member& member : members) {
    for (const Graph::Input& input : member.node.inputs) {
      if (!input.from) continue;
      const Graph::Node& producer = members[input.from->node].node;
      if (input.from->delay % producer.every == 0 && member.node.every % producer.every == 0) continue;
      throw InputError(
          fmt::format("{}: {} has a result only every {} frames, so a delay from it, and this component's every, have "
                      "to be multiples of that",
                      member.place("inputs"), producer.name, producer.every));
    }
  }
}

void mark_latest(Members& members) {
  std::set<std::size_t> waited_for;
  for (const Member& member : members) {
    for (const Graph::Input& input : member.node.inputs) {
      if (!input.from) continue;
      Member& source = members[input.from->node];
      const auto refuse = [&](const char* cause) {
        throw InputError(fmt::format(R"({}: take = "latest": {} {})", member.place("inputs"), source.node.name, cause));
      };
      if (!member.takes_latest.contains(input.name)) {
        waited_for.insert(input.from->node);
      } else if (!is_host_source(source)) {
        refuse("is no source on the host; say it on the inputs that read the slower source itself");
      } else if (has_no_pace(source.declared())) {
        refuse("has no pace of its own, and would be at its end at once; give it an fps");
      } else {
        source.node.offer = Graph::Offer::latest;
      }
      if (source.node.offer == Graph::Offer::latest && waited_for.contains(input.from->node))
        refuse("has another reader that waits for each of its frames; say it on all of them");
    }
  }
  const auto is_latest = [](const Member& member) { return member.node.offer == Graph::Offer::latest; };
  const auto sets_pace = [&](const Member& member) {
    return member.node.is_source() && !member.node.constant && !is_latest(member);
  };
  const auto latest = std::ranges::find_if(members, is_latest);
  if (latest != members.end() && std::ranges::none_of(members, sets_pace))
    throw InputError(latest->place() + R"(: every source is read with take = "latest", so none sets the pace)");
}

/// Live sources of one known rate stay paired frame by frame. Others would drift apart.
void mark_newest(Members& members) {
  std::vector<Member*> live;
  std::set<double> rates;
  std::size_t sources = 0;
  for (Member& member : members) {
    if (!is_host_source(member) || member.node.offer != Graph::Offer::in_step) continue;
    ++sources;
    if (!member.declared().live_fps) continue;
    live.push_back(&member);
    rates.insert(member.declared().live_fps.value_or(0));
  }
  if (sources < 2 || (rates.size() == 1 && !rates.contains(0))) return;
  for (Member* member : live) member->node.offer = Graph::Offer::newest;
}

}  // namespace

std::uint64_t read_every(const Value& value) { return value.as_integer(1, max_every); }

void thin(Graph::Node& node, std::uint64_t every) {
  node.every = std::lcm(node.every, every);
  if (node.every > max_every)
    throw InputError(fmt::format("it would run only every {} frames, and the limit is {}", node.every, max_every));
}

void settle_rates(Members& members, bool drops) {
  pass_thinning_down(members);
  mark_latest(members);
  if (drops) mark_newest(members);
  for (Member& member : members) {
    if (member.node.offer == Graph::Offer::in_step) continue;
    // Its frames are no longer the system's, and a step of its own hands them over.
    member.node.frames.reset();
    member.node.fed = false;
  }
}

}  // namespace sluice
