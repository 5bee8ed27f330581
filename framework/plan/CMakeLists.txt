sluice_part(sluice_plan fusion.cpp planner.cpp print.cpp queues.cpp routes.cpp sharing.cpp steps.cpp storage.cpp)
target_link_libraries(sluice_plan PUBLIC sluice_loops PRIVATE sluice_support)
