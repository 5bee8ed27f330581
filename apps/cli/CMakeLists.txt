add_subdirectory(projects)

add_executable(sluice_cli
  main.cpp common.cpp watch.cpp json.cpp launch.cpp ranks.cpp
  components_command.cpp devices_command.cpp generate_command.cpp merge_command.cpp new_command.cpp plan_command.cpp
  run_command.cpp sample_command.cpp tune_command.cpp verify_command.cpp
  check_command.cpp vectors_command.cpp)
set_target_properties(sluice_cli PROPERTIES OUTPUT_NAME sluice)
target_include_directories(sluice_cli PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(sluice_cli PRIVATE sluice sluice_projects CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
# CLI11 runs once, and takes four times as long to compile optimised.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS SLUICE_VERSION="${PROJECT_VERSION}")
