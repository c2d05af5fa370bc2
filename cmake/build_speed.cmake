# Compiler cache, unity builds and precompiled headers.

find_program(CCACHE ccache)
if(CCACHE)
    # Without these settings ccache skips every file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

# Compiles each layer of `target` as one translation unit, so that its templates are instantiated once. Names in
# anonymous namespaces must therefore be unique within a layer.
function(enable_unity_build target)
    # Clang's analyser follows #include into .cpp files only from a file whose name has this prefix.
    set_target_properties(${target} PROPERTIES
        UNITY_BUILD ${LOEWNER_UNITY_BUILD} UNITY_BUILD_MODE GROUP UNITY_BUILD_FILENAME_PREFIX UnifiedSource_)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative_path)
        string(REGEX MATCH "^[^/]+(/[^/.]+/)?" layer ${relative_path})
        string(MAKE_C_IDENTIFIER ${layer} group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# These precede Qt's headers in a precompiled header, because <syncstream> has a member named like Qt's macro `emit`.
set(standard_headers <algorithm> <array> <chrono> <cmath> <expected> <format> <functional> <map> <memory> <mutex>
    <optional> <random> <ranges> <set> <span> <string> <unordered_map> <variant> <vector>
    ${PROJECT_SOURCE_DIR}/core/base/format_instantiation.h)
