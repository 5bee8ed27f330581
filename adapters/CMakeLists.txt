sluice_part(sluice_adapters
  calls.cpp context.cpp das.cpp devices.cpp modes.cpp pocl_cache.cpp svm.cpp svm_functions.cpp)
target_link_libraries(sluice_adapters PUBLIC ${CMAKE_DL_LIBS})
add_subdirectory(layer)
