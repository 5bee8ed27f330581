add_subdirectory(peers)

add_executable(sluice_bench
  bench.cpp fusion_rows.cpp host_rows.cpp image_rows.cpp launched_rows.cpp main.cpp overlap_rows.cpp
  process.cpp python_rows.cpp sample_rows.cpp scaling_rows.cpp verification_rows.cpp video_rows.cpp vision_rows.cpp)
target_link_libraries(sluice_bench PRIVATE sluice sluice_bench_peers fmt::fmt nlohmann_json::nlohmann_json)
add_dependencies(sluice_bench sluice_cli)
if(SLUICE_PYTHON)
  add_dependencies(sluice_bench sluice_python)
endif()
if(TARGET sluice_bench_opencv)
  add_dependencies(sluice_bench sluice_bench_opencv sluice_opencv)
endif()
