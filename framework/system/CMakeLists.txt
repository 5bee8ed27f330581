sluice_part(sluice_system
  expression.cpp flatten.cpp keys.cpp layers.cpp sizes.cpp system.cpp toml.cpp value.cpp variables.cpp)
target_link_libraries(sluice_system PUBLIC sluice_support PRIVATE tomlplusplus::tomlplusplus)
