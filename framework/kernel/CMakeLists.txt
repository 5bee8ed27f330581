sluice_part(sluice_kernel
  argument_types.cpp built_kernel.cpp cache.cpp commands.cpp launch_sizes.cpp programs.cpp source.cpp)
sluice_embed(sluice_kernel prelude.cl)
target_link_libraries(sluice_kernel PUBLIC sluice_api sluice_graph PRIVATE sluice_log sluice_numbers sluice_support)
