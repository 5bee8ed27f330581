sluice_part(sluice_constraints_joint_kernel joint_kernel.cpp term_writer.cpp)
target_link_libraries(sluice_constraints_joint_kernel PUBLIC sluice_constraints_joint sluice_constraints_kernel)
sluice_embed(sluice_constraints_joint_kernel ../joint/steps.h joint.cl ranks.cl sample.cl walks.cl words.cl)
