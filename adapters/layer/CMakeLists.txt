# Any OpenCL program can load this, so it links neither Sluice nor the ICD loader.
add_compile_definitions(CL_TARGET_OPENCL_VERSION=300)
include_directories(SYSTEM ${OpenCL_INCLUDE_DIRS})
add_subdirectory(strict)

add_library(sluice_layer MODULE layer.cpp arm_svm.cpp gpu.cpp discrete.cpp mali.cpp serial.cpp)
target_link_libraries(sluice_layer PRIVATE sluice_layer_strict Threads::Threads)
# The driver's threads and the fault handler may run its code at any time, so it stays loaded.
target_link_options(sluice_layer PRIVATE LINKER:-z,nodelete)
install(TARGETS sluice_layer LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
