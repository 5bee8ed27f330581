sluice_part(sluice_loops body.cpp fused_code.cpp pixel_loop.cpp row_loop.cpp stages.cpp values.cpp)
sluice_embed(sluice_loops loop_helpers.cl)
target_link_libraries(sluice_loops PUBLIC sluice_graph PRIVATE sluice_numbers)
