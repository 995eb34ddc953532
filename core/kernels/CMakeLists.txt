# The inner loops, built once for each level of vector instructions. The copies share one file name, and glibc's
# loader takes the best that the processor can run from the glibc-hwcaps folders beside the plain one.
cawpe_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})

function(cawpe_add_kernels target folder)
    add_library(${target} SHARED ${sources})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    target_compile_options(${target} PRIVATE -O2 -ftree-vectorize -ffp-contract=fast -fno-math-errno ${ARGN})
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME cawpe_kernels LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${folder}
        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    install(TARGETS ${target} EXPORT Cawpe LIBRARY DESTINATION lib/cawpe/${folder} COMPONENT programs)
endfunction()

cawpe_add_kernels(cawpe_kernels "")
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    foreach(level v3 v4)
        cawpe_add_kernels(cawpe_kernels_${level} glibc-hwcaps/x86-64-${level} -march=x86-64-${level})
        add_dependencies(cawpe_kernels cawpe_kernels_${level})
    endforeach()
endif()
