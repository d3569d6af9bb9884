# Language level and warnings for one of our own targets. All private, so none of it reaches a consumer.
function(sheaf_configure_target target)
    target_compile_features(${target} PRIVATE cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
    endif()
    if(MINGW)
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
    endif()
    if(MSVC)
        # The two that are off ask that standard types be exported along with the classes that hold them.
        set(warnings /W4 /wd4251 /wd4275 /bigobj /permissive- /utf-8 /Zc:__cplusplus /Zc:preprocessor
            $<$<BOOL:${SHEAF_WARNINGS_AS_ERRORS}>:/WX>)
    else()
        # Designated initialisers leave fields out on purpose: descriptor structs have defaults.
        set(warnings -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
            -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wno-missing-field-initializers
            $<$<BOOL:${SHEAF_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
    # GCC 12 reports overlaps and overruns inside std::string and std::vector that cannot happen.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        list(APPEND warnings -Wno-restrict)
    endif()
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${warnings}>")
    if(CMAKE_UNITY_BUILD)
        cmake_language(EVAL CODE "cmake_language(DEFER CALL sheaf_group_by_folder ${target})")
    endif()
endfunction()

# The files of one folder keep their private names apart, so a unity build compiles a folder at a time.
function(sheaf_group_by_folder target)
    get_target_property(sources ${target} SOURCES)
    get_target_property(home ${target} SOURCE_DIR)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${home})
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_property(SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY UNITY_GROUP ${group})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>
        $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-Wno-shadow>)
endfunction()

# A program of ours that links the library: sheaf_add_program(NAME SOURCES...)
function(sheaf_add_program name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE sheaf::sheaf)
    sheaf_configure_target(${name})
endfunction()
