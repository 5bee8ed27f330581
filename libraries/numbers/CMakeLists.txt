sluice_part(sluice_numbers
  arithmetic.cpp device_library.cpp encoding.cpp natural.cpp opencl_types.cpp parse.cpp print.cpp real.cpp rounded.cpp
  types.cpp)
sluice_embed(sluice_numbers
  aim.cl any_word.cl arithmetic.cl conversion.cl double_word.cl encoding.cl exact.cl machine_word.cl prelude.cl
  rounded.cl)
