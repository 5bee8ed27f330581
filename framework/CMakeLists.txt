sluice_part(sluice_framework
  api/api.cpp api/handles.cpp
  system/system.cpp system/toml.cpp system/value.cpp
  component/c_component.cpp component/component.cpp component/parameter.cpp component/port.cpp component/registry.cpp
  kernel/argument_types.cpp kernel/buffer.cpp kernel/cache.cpp kernel/commands.cpp kernel/kernel.cpp
  kernel/kernel_component.cpp kernel/kernel_file.cpp kernel/programs.cpp kernel/source.cpp kernel/work.cpp
  check/check.cpp check/configure.cpp check/connect.cpp check/create.cpp check/paths.cpp check/platform.cpp
  plan/planner.cpp plan/routes.cpp plan/steps.cpp
  run/app_ports.cpp run/at_exit.cpp run/cell.cpp run/component_runner.cpp run/crossings.cpp run/executor.cpp
  run/flow.cpp run/performer.cpp run/pipeline.cpp run/recorder.cpp run/trace.cpp run/warnings.cpp)
sluice_embed(sluice_framework kernel/prelude.cl)
target_link_libraries(sluice_framework
  PUBLIC sluice_adapters sluice_support Threads::Threads
  PRIVATE nlohmann_json::nlohmann_json spdlog::spdlog tomlplusplus::tomlplusplus)
