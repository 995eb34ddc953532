set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/cawpe)

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

find_program(MOLD mold)
if(MOLD)
    add_link_options(-fuse-ld=mold LINKER:--as-needed)
endif()

# A newer compiler or Qt brings new warnings, which must not stop a user's build.
option(CAWPE_WARNINGS_AS_ERRORS "Stop at any warning, as CI does" OFF)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${CAWPE_WARNINGS_AS_ERRORS})

# g++ 12 warns falsely about bounds and uninitialised values inside Eigen and libstdc++ once they are inlined.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
    "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-array-bounds;-Wno-stringop-overflow;-Wno-restrict>")
# From version 13 it takes a reference from a static table for dangling, if the key that looked it up was a temporary.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    add_compile_options(-Wno-dangling-reference)
endif()
add_compile_definitions(QT_NO_FOREACH QT_NO_CAST_TO_ASCII EIGEN_DONT_PARALLELIZE)

set(CAWPE_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")
if(CAWPE_SANITIZE)
    add_compile_options(-fsanitize=${CAWPE_SANITIZE} -fno-sanitize-recover=all -g1 -O1)
    add_compile_definitions(_GLIBCXX_ASSERTIONS CAWPE_SANITIZED)
    add_link_options(-fsanitize=${CAWPE_SANITIZE})
endif()

# Lists the sources below the given folders, so that a new file needs no line in CMake.
function(cawpe_sources result)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE sources)
    list(TRANSFORM ARGN APPEND /*.h OUTPUT_VARIABLE headers)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${sources} ${headers})
    set(${result} ${files} PARENT_SCOPE)
endfunction()

# Most of a compilation goes on Qt's headers, so each folder of a target is compiled as one unit. A private name must
# therefore differ from the others in its folder.
option(CAWPE_UNITY "Compile each folder as one unit: quicker from scratch, slower after a small change" ON)
function(cawpe_compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${CAWPE_UNITY} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source ${sources})
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
        cmake_path(GET relative PARENT_PATH folder)
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# For code with no inner loops, where a short build is worth more than the last few per cent.
function(cawpe_optimise_lightly target)
    target_compile_options(${target} PRIVATE $<IF:$<CONFIG:Release>,-O1,-O0>)
endfunction()
