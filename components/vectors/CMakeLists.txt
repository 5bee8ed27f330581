sluice_part(sluice_vectors
  check.cpp class_files.cpp classes.cpp float_unit.cpp lines.cpp operation.cpp vector_writer.cpp write_vectors.cpp)
target_link_libraries(sluice_vectors PUBLIC sluice_numbers sluice_support)
sluice_embed(sluice_vectors float_unit.cl
  classes/add.sv classes/common.svh classes/convert.sv classes/div.sv classes/from_scale.sv classes/mul.sv
  classes/mul_add.sv classes/sqrt.sv classes/to_scale.sv)
