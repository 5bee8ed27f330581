add_subdirectory(calibration)
add_subdirectory(npy)
add_subdirectory(tables)
