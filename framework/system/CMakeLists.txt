sluice_part(sluice_system system.cpp toml.cpp value.cpp)
target_link_libraries(sluice_system PUBLIC sluice_support PRIVATE tomlplusplus::tomlplusplus)
