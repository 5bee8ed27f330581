sluice_part(sluice_kernel
  argument_types.cpp built_kernel.cpp cache.cpp commands.cpp group_use.cpp image_converter.cpp kernel_arguments.cpp
  launch_rules.cpp launch_sizes.cpp programs.cpp signature.cpp source.cpp)
sluice_embed(sluice_kernel fourth_channel.cl prelude.cl tiles.cl)
target_link_libraries(sluice_kernel
  PUBLIC sluice_api sluice_graph sluice_opencl_c PRIVATE sluice_log sluice_numbers sluice_support)
