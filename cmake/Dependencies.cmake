include(cmake/CoreDependencies.cmake)
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg Test)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(Boost REQUIRED)

# XGBoost is loaded when it is first used, so the build needs its header alone.
find_path(XGBOOST_INCLUDE_DIR xgboost/c_api.h REQUIRED)
# The tests check the support vector machines against it.
cawpe_find_library(svm libsvm/svm.h)
