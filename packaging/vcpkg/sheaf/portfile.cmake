# Builds the checkout that this port lies in.
get_filename_component(SOURCE_PATH "${CURRENT_PORT_DIR}/../../.." ABSOLUTE)

vcpkg_check_features(OUT_FEATURE_OPTIONS options FEATURES
    3mf SHEAF_WITH_3MF
    assimp SHEAF_WITH_ASSIMP
    avif SHEAF_WITH_AVIF
    cad SHEAF_WITH_CAD
    draco SHEAF_WITH_DRACO
    egl SHEAF_WITH_EGL
    exr SHEAF_WITH_EXR
    libjpeg SHEAF_WITH_LIBJPEG
    spng SHEAF_WITH_SPNG
    tiff SHEAF_WITH_TIFF
    viewer SHEAF_BUILD_VIEWER
    webp SHEAF_WITH_WEBP
    zip SHEAF_WITH_ZIP
    zstd SHEAF_WITH_ZSTD)
set(has_tool OFF)
if("tool" IN_LIST FEATURES OR "viewer" IN_LIST FEATURES)
    set(has_tool ON)
endif()

vcpkg_cmake_configure(SOURCE_PATH "${SOURCE_PATH}"
    OPTIONS ${options} -DCMAKE_UNITY_BUILD=ON
    OPTIONS_RELEASE -DSHEAF_BUILD_CLI=${has_tool}
    OPTIONS_DEBUG -DSHEAF_BUILD_CLI=OFF)
vcpkg_cmake_install()
vcpkg_cmake_config_fixup(CONFIG_PATH lib/cmake/sheaf)
if("cad" IN_LIST FEATURES)
    vcpkg_copy_tools(TOOL_NAMES sheaf-cad-reader AUTO_CLEAN)
endif()
if(has_tool)
    vcpkg_copy_tools(TOOL_NAMES sheaf AUTO_CLEAN)
endif()

file(REMOVE_RECURSE
    "${CURRENT_PACKAGES_DIR}/debug/include" "${CURRENT_PACKAGES_DIR}/debug/share" "${CURRENT_PACKAGES_DIR}/share/doc")
file(INSTALL "${CURRENT_PORT_DIR}/usage" DESTINATION "${CURRENT_PACKAGES_DIR}/share/${PORT}")
vcpkg_install_copyright(FILE_LIST "${SOURCE_PATH}/LICENSE")
