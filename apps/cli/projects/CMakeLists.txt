# `sluice new` and `sluice generate`, with their templates compiled in.
add_library(sluice_projects STATIC
  ../new_command.cpp ../generate_command.cpp generated_files.cpp system_source.cpp text.cpp)
file(GLOB templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/templates/*/*.in)
sluice_embed(sluice_projects ${templates})
target_include_directories(sluice_projects PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(sluice_projects PRIVATE sluice sluice_support fmt::fmt)
target_compile_definitions(sluice_projects PRIVATE
  SLUICE_PACKAGE_VERSION="${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}")
# They write a few kilobytes once, so build time counts for more than speed.
target_compile_options(sluice_projects PRIVATE -O0)
