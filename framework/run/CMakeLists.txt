sluice_part(sluice_run
  capture.cpp cell.cpp cell_binding.cpp component_runner.cpp crossings.cpp executor.cpp finishing.cpp fused_launch.cpp
  performer.cpp pool.cpp recorder.cpp trace.cpp)
target_link_libraries(sluice_run PUBLIC sluice_component sluice_flow PRIVATE nlohmann_json::nlohmann_json sluice_support)
