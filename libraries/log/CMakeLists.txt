sluice_part(sluice_log log.cpp)
target_link_libraries(sluice_log PRIVATE spdlog::spdlog)
