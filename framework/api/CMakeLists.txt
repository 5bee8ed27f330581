sluice_part(sluice_api api.cpp foreign.cpp handles.cpp)
target_link_libraries(sluice_api PUBLIC sluice_adapters PRIVATE sluice_log)
