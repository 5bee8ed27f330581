add_library(sluice_headers INTERFACE)
target_include_directories(sluice_headers INTERFACE
  ${PROJECT_SOURCE_DIR}/libraries/include ${PROJECT_SOURCE_DIR}/adapters/include ${PROJECT_SOURCE_DIR}/framework/include
  ${PROJECT_SOURCE_DIR}/components/include)
target_link_libraries(sluice_headers INTERFACE OpenCL::OpenCL)

# The one library that users link. Each folder adds its part with sluice_part().
add_library(sluice SHARED)
add_library(sluice::sluice ALIAS sluice)
# Raise SOVERSION and SLUICE_PLUGIN_VERSION when the layout of a type in the public headers changes.
set_target_properties(sluice PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)
target_compile_features(sluice PUBLIC cxx_std_20)
target_include_directories(sluice
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/libraries/include>
         $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/adapters/include>
         $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/framework/include>
         $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/components/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(sluice PUBLIC OpenCL::OpenCL)
# A missing symbol fails the build, not the first call. A sanitizer's own come with the program.
if(NOT SLUICE_SANITIZE AND NOT SLUICE_FUZZ)
  target_link_options(sluice PRIVATE LINKER:--no-undefined)
endif()

# sluice_part(NAME SOURCE...)
#
# A static library that goes whole into libsluice.so. Its headers are included by their path from the project's root.
# A test or an app that wants its hidden functions links `sluice` and then NAME.
function(sluice_part name)
  add_library(${name} STATIC ${ARGN})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC sluice_headers fmt::fmt)
  target_link_libraries(sluice PRIVATE ${name})
  target_sources(sluice PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()
