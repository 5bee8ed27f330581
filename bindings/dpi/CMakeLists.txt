add_library(sluice_dpi SHARED calls.cpp sample_stream.cpp)
target_link_libraries(sluice_dpi PRIVATE sluice)
