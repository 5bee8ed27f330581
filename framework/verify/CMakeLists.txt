sluice_part(sluice_verify difference.cpp probed_system.cpp verify.cpp)
target_link_libraries(sluice_verify PRIVATE sluice_numbers sluice_system)
