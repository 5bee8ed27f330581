add_subdirectory(accuracy)
add_subdirectory(basic)
add_subdirectory(campaigns)
add_subdirectory(floats)
add_subdirectory(heron)
add_subdirectory(images)
add_subdirectory(tables)
add_subdirectory(vectors)
add_subdirectory(vision)

sluice_part(sluice_builtin builtin.cpp merge.cpp)
target_link_libraries(sluice_builtin PRIVATE
  sluice_accuracy sluice_basic sluice_floats sluice_heron sluice_images sluice_tables sluice_vectors sluice_vision)
