# What `cmake --install` and `cpack` ship. Every path in it is relative to the prefix, so the prefix can be moved.
include(CMakePackageConfigHelpers)
set(here ${CMAKE_CURRENT_LIST_DIR})

# Hidden visibility alone would still export what a library instantiates from std, fmt and spdlog.
foreach(library sluice sluice_dpi sluice_layer sluice_opencv)
  if(TARGET ${library})
    target_link_options(${library} PRIVATE LINKER:--version-script=${here}/exports.map)
    set_property(TARGET ${library} APPEND PROPERTY LINK_DEPENDS ${here}/exports.map)
  endif()
endforeach()

add_executable(sluice::cli ALIAS sluice_cli)
file(RELATIVE_PATH lib_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(sluice_cli PROPERTIES EXPORT_NAME cli INSTALL_RPATH $ORIGIN/${lib_from_bin})
set_target_properties(sluice_dpi PROPERTIES INSTALL_RPATH $ORIGIN)
# A wheel holds no links, so there the library has one name, and pkg-config's -lsluice would not find it.
if(SKBUILD)
  set_property(TARGET sluice PROPERTY VERSION)
  set(without_link LIBRARY NAMELINK_SKIP)
endif()
install(TARGETS sluice sluice_cli EXPORT sluice-targets ${without_link})
install(TARGETS sluice_dpi)
install(FILES bindings/dpi/sluice_pkg.sv DESTINATION ${CMAKE_INSTALL_DATADIR}/sluice)
if(TARGET sluice_opencv)
  set_target_properties(sluice_opencv PROPERTIES INSTALL_RPATH $ORIGIN)
  install(TARGETS sluice_opencv LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
endif()

install(DIRECTORY libraries/include/ adapters/include/ framework/include/ components/include/ TYPE INCLUDE)
install(DIRECTORY docs/ TYPE DOC)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/sluice)
install(DIRECTORY apps DESTINATION ${CMAKE_INSTALL_DATADIR}/sluice
  FILES_MATCHING REGEX "\\.(toml|sv|cl|csv|py|yaml)$" REGEX "/apps/(cli|bench)$|/__pycache__$" EXCLUDE)

# find_package(sluice), for which the build folder is a prefix too.
set(built_package ${PROJECT_BINARY_DIR}/lib/cmake/sluice)
set(installed_package ${CMAKE_INSTALL_LIBDIR}/cmake/sluice)
file(MAKE_DIRECTORY ${built_package})
configure_file(${here}/sluice-config.cmake ${built_package} COPYONLY)
configure_file(cmake/sluice-embed.cmake ${built_package} COPYONLY)
write_basic_package_version_file(${built_package}/sluice-config-version.cmake COMPATIBILITY SameMajorVersion)
export(EXPORT sluice-targets NAMESPACE sluice:: FILE ${built_package}/sluice-targets.cmake)
install(EXPORT sluice-targets NAMESPACE sluice:: DESTINATION ${installed_package})
install(FILES ${here}/sluice-config.cmake cmake/sluice-embed.cmake ${built_package}/sluice-config-version.cmake
  DESTINATION ${installed_package})

file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${here}/sluice.pc.in sluice.pc @ONLY)
if(NOT SKBUILD)
  install(FILES ${PROJECT_BINARY_DIR}/sluice.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(${here}/deb.cmake)
endif()
