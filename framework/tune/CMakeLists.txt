sluice_part(sluice_tune tune.cpp tuning.cpp)
target_link_libraries(sluice_tune PRIVATE sluice_system)
