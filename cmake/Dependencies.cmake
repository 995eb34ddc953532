find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Charts Svg Test)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(Boost REQUIRED)
find_package(LibArchive REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Threads REQUIRED)

# For libraries whose Debian package has no working CMake description.
function(cawpe_find_library name header)
    find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
    find_library(${name}_LIBRARY ${name} REQUIRED)
    add_library(external::${name} UNKNOWN IMPORTED)
    set_target_properties(external::${name} PROPERTIES
        IMPORTED_LOCATION ${${name}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
endfunction()

# XGBoost is loaded when it is first used, so the build needs its header alone.
find_path(XGBOOST_INCLUDE_DIR xgboost/c_api.h REQUIRED)
cawpe_find_library(svm libsvm/svm.h)
cawpe_find_library(csv csv.h)
cawpe_find_library(fftw3f fftw3.h)
