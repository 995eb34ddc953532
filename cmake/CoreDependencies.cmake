# What the core links. It is installed too, for programs that link the core.
find_package(Qt6 6.4 REQUIRED COMPONENTS Core)
find_package(LibArchive REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Threads REQUIRED)

# For libraries whose Debian package has no working CMake description.
function(cawpe_find_library name header)
    if(TARGET external::${name})
        return()
    endif()
    find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES lib${name} REQUIRED)
    find_library(${name}_LIBRARY ${name} REQUIRED)
    add_library(external::${name} UNKNOWN IMPORTED)
    set_target_properties(external::${name} PROPERTIES
        IMPORTED_LOCATION ${${name}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
endfunction()

cawpe_find_library(fftw3f fftw3.h)
cawpe_find_library(readstat readstat.h)
