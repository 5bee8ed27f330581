sluice_part(sluice_component
  app_ports.cpp buffer.cpp c_component.cpp component.cpp instance.cpp kernel.cpp parameters.cpp ports.cpp registry.cpp
  state.cpp)
target_link_libraries(sluice_component PUBLIC sluice_kernel PRIVATE sluice_support)
