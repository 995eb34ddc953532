include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The build tree is laid out as an installation is, so one library path serves both. If they differed, CMake would pad
# the path with an empty entry, which makes the loader search the current folder.
set_target_properties(cawpe cawpe-draw cawpe-workbench PROPERTIES
    INSTALL_RPATH "$ORIGIN/../lib/cawpe" INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)

# Two components: `programs` is what the .deb holds, and `development` adds the core as a library.
install(TARGETS cawpe cawpe-draw cawpe-workbench COMPONENT programs)

set(desktop ${PROJECT_SOURCE_DIR}/resources/desktop)
set(data ${CMAKE_INSTALL_DATADIR})
install(FILES ${desktop}/cawpe-workbench.desktop DESTINATION ${data}/applications COMPONENT programs)
install(FILES ${desktop}/cawpe-workbench.xml DESTINATION ${data}/mime/packages COMPONENT programs)
install(FILES ${desktop}/cawpe.bash DESTINATION ${data}/bash-completion/completions RENAME cawpe COMPONENT programs)
install(FILES ${desktop}/cawpe.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT programs)
install(FILES resources/icons/cawpe-workbench.svg DESTINATION ${data}/icons/hicolor/scalable/apps COMPONENT programs)
install(DIRECTORY docs/ DESTINATION ${data}/doc/cawpe-workbench COMPONENT programs)
install(FILES LICENSE DESTINATION ${data}/doc/cawpe-workbench RENAME copyright COMPONENT programs)

install(TARGETS cawpe_core ${CAWPE_CORE_RESOURCES} EXPORT Cawpe
    ARCHIVE DESTINATION lib/cawpe COMPONENT development
    OBJECTS DESTINATION lib/cawpe COMPONENT development)
install(DIRECTORY core DESTINATION include/cawpe COMPONENT development FILES_MATCHING PATTERN *.h)
install(EXPORT Cawpe NAMESPACE Cawpe:: FILE CawpeTargets.cmake DESTINATION lib/cmake/Cawpe COMPONENT development)
write_basic_package_version_file(CawpeConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/CawpeConfig.cmake cmake/CoreDependencies.cmake ${PROJECT_BINARY_DIR}/CawpeConfigVersion.cmake
    DESTINATION lib/cmake/Cawpe COMPONENT development)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME cawpe-workbench)
set(CPACK_PACKAGE_CONTACT "The CAWPE Workbench maintainers")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/package)
set(CPACK_STRIP_FILES ON)
set(CPACK_COMPONENTS_ALL programs)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Explore, teach and compare ensembles of classifiers, in a window or from a shell.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded while running, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libxgboost0, qt6-qpa-plugins, fonts-inter, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-core, fonts-noto-cjk")
include(CPack)
