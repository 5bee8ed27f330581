sluice_part(sluice_adapters
  calls.cpp context.cpp das.cpp devices.cpp events.cpp images.cpp limits.cpp modes.cpp pocl_cache.cpp quirks.cpp svm.cpp
  svm_functions.cpp)
target_link_libraries(sluice_adapters PUBLIC ${CMAKE_DL_LIBS} PRIVATE sluice_log)
add_subdirectory(layer)
