#include "framework/run/finishing.hpp"

#include <fmt/format.h>

#include <sluice/commit_group.hpp>

#include "libraries/support/errors.hpp"

namespace sluice {
namespace {

[[noreturn]] void rethrow_naming(const std::exception_ptr& failure, const std::vector<std::filesystem::path>& kept) {
  if (kept.empty()) std::rethrow_exception(failure);
  const std::vector<std::string> names(kept.begin(), kept.end());
  const auto with_names = [&names](std::string_view message) {
    const bool has_lines = message.find('\n') != std::string_view::npos;
    return fmt::format("{}{}what was done is kept in {}", message, has_lines ? "\n" : "; ", fmt::join(names, " and "));
  };
  try {
    std::rethrow_exception(failure);
  } catch (const InputError& error) {
    throw InputError(with_names(error.what()));
  } catch (const std::exception& error) {
    throw Error(with_names(error.what()));
  }
}

}  // namespace

void finish_components(const Job& job, Recorder& recorder, std::exception_ptr failure, Summary& summary) {
  const auto attempt = [&](const std::function<void()>& step) {
    try {
      step();
    } catch (const CheckFailure& check) {
      summary.failed_checks.emplace_back(check.what());
    } catch (...) {
      if (!failure) failure = std::current_exception();
    }
  };

  CommitGroup files;
  for (std::size_t node = 0; node < job.instances.size(); ++node) {
    const Instance& instance = job.instances[node];
    const bool keeps_work = instance.declaration().keeps_work;
    if (failure && !(keeps_work && instance.frame().has_run)) continue;
    const auto finish = [&] { at(job.graph.nodes[node].name, [&] { instance.finish(); }); };
    attempt([&] { keeps_work ? files.gather(finish) : finish(); });
    std::ranges::copy(instance.frame().findings, std::back_inserter(summary.findings));
    if (!failure && !summary.interrupted && !instance.frame().broken_pipe.empty())
      failure = std::make_exception_ptr(Error(job.graph.nodes[node].name + ": " + instance.frame().broken_pipe));
  }
  if (!failure && recorder.trace) attempt([&] { files.gather([&] { recorder.trace->commit(); }); });
  if (!failure) attempt([&] { files.commit(); });
  if (failure) rethrow_naming(failure, files.keep_as_partial());
}

}  // namespace sluice
