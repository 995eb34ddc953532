include(cmake/CoreDependencies.cmake)
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg)
# Eigen 5 refuses a request for 3.4, and Eigen 3.4 refuses a range that spans major versions.
find_package(Eigen3 REQUIRED NO_MODULE)
if(Eigen3_VERSION VERSION_LESS 3.4)
    message(FATAL_ERROR "Eigen 3.4 or later is needed, and ${Eigen3_VERSION} was found.")
endif()
find_path(BOOST_INCLUDE_DIR boost/math/distributions.hpp REQUIRED)

# XGBoost is loaded when it is first used, so the build needs its header alone.
find_path(XGBOOST_INCLUDE_DIR xgboost/c_api.h REQUIRED)
