# What `sluice new` and `sluice generate` write, with the templates compiled in.
add_library(sluice_projects STATIC generated_files.cpp new_component.cpp program.cpp system_source.cpp text.cpp)
file(GLOB templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/templates/*/*.in)
sluice_embed(sluice_projects ${templates})
target_include_directories(sluice_projects PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(sluice_projects PRIVATE sluice fmt::fmt)
target_compile_definitions(sluice_projects PRIVATE
  SLUICE_PACKAGE_VERSION="${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}")
# They write a few kilobytes once, so build time counts for more than speed.
target_compile_options(sluice_projects PRIVATE -O0)
