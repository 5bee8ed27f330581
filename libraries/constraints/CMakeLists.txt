# Compiling constraints takes milliseconds, so build time counts for more than speed.
add_compile_options($<$<CONFIG:Release>:-O1>)

add_subdirectory(syntax)
add_subdirectory(tree)
add_subdirectory(ir)
add_subdirectory(lowering)
add_subdirectory(solver)
add_subdirectory(kernel)
