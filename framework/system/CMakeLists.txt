sluice_part(sluice_system expression.cpp keys.cpp sizes.cpp system.cpp toml.cpp value.cpp)
target_link_libraries(sluice_system PUBLIC sluice_support PRIVATE tomlplusplus::tomlplusplus)
