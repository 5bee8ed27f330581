sluice_part(sluice_graph function.cpp print.cpp work.cpp)
target_link_libraries(sluice_graph PUBLIC sluice_adapters)
