find_package(Qt6 REQUIRED COMPONENTS Test GLOBAL)
# Test code is not timed, and compiles in half the time unoptimised.
add_compile_options(-O0)
set(skipped_exit_status 77)

# Tests of the core link no widget, and so build quickly under a sanitizer.
file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(loewner_test_support STATIC ${sources})
enable_unity_build(loewner_test_support)
target_link_libraries(loewner_test_support PUBLIC loewner_core Qt6::Test Qt6::Network PRIVATE LibArchive::LibArchive)
target_compile_definitions(loewner_test_support PUBLIC
    LOEWNER_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LOEWNER_PROGRAM="$<TARGET_FILE:loewner>"
    LOEWNER_SKIPPED_EXIT_STATUS=${skipped_exit_status})
target_precompile_headers(loewner_test_support PRIVATE ${standard_headers} <Eigen/Core> <QtTest>)

file(GLOB sources CONFIGURE_DEPENDS gui_support/*.cpp)
add_library(loewner_gui_test_support STATIC ${sources})
enable_unity_build(loewner_gui_test_support)
target_link_libraries(loewner_gui_test_support PUBLIC loewner_test_support loewner_ui Qt6::Svg)
target_precompile_headers(loewner_gui_test_support PRIVATE ${standard_headers} <QtWidgets> <QtTest>)

# The tests never touch the user's own cache, data or settings.
set(home ${CMAKE_CURRENT_BINARY_DIR}/home)
# All presets share a cache, because building the default model takes minutes under a sanitizer.
set(cache ${PROJECT_SOURCE_DIR}/build/tests/home/cache)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS test_*.cpp)
list(FILTER sources EXCLUDE REGEX "/test_support\\.cpp$")
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    set(support loewner_test_support)
    if(source MATCHES "/ui/[^/]+$")
        set(support loewner_gui_test_support)
    endif()
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE ${support})
    target_precompile_headers(${name} REUSE_FROM ${support})
    add_test(NAME ${name} COMMAND ${name})
    set(environment QT_QPA_PLATFORM=offscreen QTEST_FUNCTION_TIMEOUT=1200000 XDG_CACHE_HOME=${cache}
        LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leak_suppressions.txt:print_suppressions=0
        XDG_DATA_HOME=${home}/${name} XDG_CONFIG_HOME=${home}/${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 1500 SKIP_RETURN_CODE ${skipped_exit_status} ENVIRONMENT "${environment}")
endforeach()
# CTest starts the longest tests first, so that no core is idle at the end.
set_tests_properties(test_reference test_views test_fault_injection test_random_actions PROPERTIES COST 100)
