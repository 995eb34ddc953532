# The inner loops, built once for each level of vector instructions.
add_library(cawpe_kernels INTERFACE)
