find_package(Python 3.11 REQUIRED COMPONENTS Interpreter OPTIONAL_COMPONENTS Development.Module)
if(NOT Python_Development.Module_FOUND)
  message(FATAL_ERROR "Sluice's Python package needs Python's headers. On Debian: apt install python3-dev")
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(sluice_python NB_SUPPRESS_WARNINGS
  commands.cpp convert.cpp host_function.cpp interpreter.cpp module.cpp pipeline.cpp)
target_link_libraries(sluice_python PRIVATE sluice)
target_compile_definitions(sluice_python PRIVATE SLUICE_VERSION="${PROJECT_VERSION}")
# nanobind's own sources are not ours to lint.
set_target_properties(nanobind-static PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# The package holds a whole prefix, with bin/, lib/ and share/. The one in build/python is made of links.
set(package ${PROJECT_BINARY_DIR}/python/sluice)
set_target_properties(sluice_python PROPERTIES
  OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH $ORIGIN/${CMAKE_INSTALL_LIBDIR})
file(GLOB sources CONFIGURE_DEPENDS sluice/*.py sluice/*.pyi sluice/py.typed)
file(MAKE_DIRECTORY ${package}/share/sluice)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples ${package}/share/sluice/examples SYMBOLIC)
foreach(source IN LISTS sources ITEMS ${PROJECT_BINARY_DIR}/bin ${PROJECT_BINARY_DIR}/lib)
  cmake_path(GET source FILENAME name)
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/sluice_command ${PROJECT_BINARY_DIR}/python/sluice_command SYMBOLIC)

if(SKBUILD)
  install(TARGETS sluice_python LIBRARY DESTINATION .)
endif()
