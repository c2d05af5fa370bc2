cmake_minimum_required(VERSION 4.4)
project(Loewner VERSION 0.1.0 DESCRIPTION "Workbench for words as positive operators" LANGUAGES CXX)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "Loewner requires GCC 16 or later, found ${CMAKE_CXX_COMPILER_ID} "
        "${CMAKE_CXX_COMPILER_VERSION}. docs/install.md says how to get it.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Lets each layer compile without waiting for the one below to link.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
# CMake pads a build tree's RPATH with an empty entry, which the loader reads as the current directory.
set(CMAKE_SKIP_RPATH ON)

option(LOEWNER_TESTS "Build the tests and the development tools" ON)
option(LOEWNER_UNITY_BUILD "Compile each layer as one translation unit" ON)
set(LOEWNER_WORDNET /usr/share/wordnet CACHE PATH "The directory of WordNet's database at run time")
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Widgets PrintSupport Svg)
find_package(QCustomPlotQt6 REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(CLI11 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(TBB REQUIRED CONFIG COMPONENTS tbb)
find_package(ICU REQUIRED COMPONENTS uc)
find_library(LIBCSV csv REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(OpenBLAS REQUIRED IMPORTED_TARGET openblas)
pkg_check_modules(LinkGrammar REQUIRED IMPORTED_TARGET link-grammar)
pkg_check_modules(Raptor REQUIRED IMPORTED_TARGET raptor2)
pkg_check_modules(xxHash REQUIRED IMPORTED_TARGET libxxhash)

# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
# Debian 12's libstdc++ ends at GLIBCXX_3.4.30, and GCC 16 needs 3.4.35.
add_link_options(-static-libstdc++)

include(cmake/build_speed.cmake)

file(GLOB_RECURSE layer_sources CONFIGURE_DEPENDS core/*.cpp core/*.h ui/*.cpp ui/*.h app/*.cpp app/*.h)
add_custom_command(OUTPUT check_layers.stamp COMMENT "Checking the includes between layers" VERBATIM
    COMMAND ${CMAKE_COMMAND} -D root=${PROJECT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake
    COMMAND ${CMAKE_COMMAND} -E touch check_layers.stamp
    DEPENDS ${layer_sources} cmake/check_layers.cmake)
add_custom_target(check_layers DEPENDS check_layers.stamp)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)

if(LOEWNER_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(tools EXCLUDE_FROM_ALL)
endif()
