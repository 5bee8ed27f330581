sluice_part(sluice_kernel_file
  argument_values.cpp arguments.cpp build_keys.cpp declared_types.cpp kernel_component.cpp kernel_file.cpp
  kernel_program.cpp launch_keys.cpp manual.cpp port_checks.cpp port_memory.cpp value_layout.cpp)
target_link_libraries(sluice_kernel_file PUBLIC sluice_component sluice_system PRIVATE sluice_numbers)
