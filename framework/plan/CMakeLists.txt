sluice_part(sluice_plan planner.cpp print.cpp queues.cpp routes.cpp steps.cpp storage.cpp)
target_link_libraries(sluice_plan PUBLIC sluice_graph PRIVATE sluice_support)
