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

# Parsing these would be half the work of compiling a small file.
set(common_headers
  <algorithm> <array> <chrono> <cmath> <deque> <filesystem> <fstream> <functional> <map> <memory> <mutex> <optional>
  <set> <span> <sstream> <string> <thread> <unordered_map> <variant> <vector> <fmt/format.h>)

# sluice_precompiled(NAME HEADER...)
#
# Compiles the headers once, for `target_precompile_headers(... REUSE_FROM NAME)` in targets with this folder's options.
function(sluice_precompiled name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE fmt::fmt)
  target_precompile_headers(${name} PRIVATE ${ARGN})
endfunction()

sluice_precompiled(sluice_common_headers ${common_headers})

# sluice_part(NAME SOURCE...)
#
# A static library that goes whole into libsluice.so. Its headers are included by their path from the project's root.
# A test or an app that wants its hidden functions links `sluice` and then NAME.
function(sluice_part name)
  add_library(${name} STATIC ${ARGN})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC sluice_headers fmt::fmt)
  target_precompile_headers(${name} REUSE_FROM sluice_common_headers)
  target_link_libraries(sluice PRIVATE ${name})
  target_sources(sluice PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()
