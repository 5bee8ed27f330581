sluice_part(sluice_flow flow.cpp)
target_link_libraries(sluice_flow PUBLIC sluice_plan Threads::Threads)
