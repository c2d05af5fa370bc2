# The engine. It links no Qt module that draws, so no widget can creep in.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(loewner_core STATIC ${sources})
enable_unity_build(loewner_core)
target_precompile_headers(loewner_core PRIVATE ${standard_headers} <Eigen/Core> <QFileInfo> <QJsonArray> <QJsonObject>)
target_include_directories(loewner_core PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(loewner_core PUBLIC EIGEN_USE_BLAS LOEWNER_VERSION="${PROJECT_VERSION}")
target_compile_definitions(loewner_core PRIVATE LOEWNER_WORDNET="${LOEWNER_WORDNET}")
# Lets `#pragma omp simd` vectorise a loop. No OpenMP threads or library are involved.
set_source_files_properties(algebra/sturm.cpp algebra/tridiagonal.cpp model/operator_builder.cpp PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "-O3;-fopenmp-simd;-ffp-contract=fast")
# oneTBB has a member named like Qt's macro `emit`, so it cannot follow Qt's headers.
set_source_files_properties(base/thread_pool.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
if(LOEWNER_THREAD_SANITIZER)
    # oneTBB's templates synchronise inside its uninstrumented library. thread_pool.cpp annotates the edges.
    set_source_files_properties(base/thread_pool.cpp PROPERTIES
        COMPILE_OPTIONS -fno-sanitize=thread COMPILE_DEFINITIONS LOEWNER_THREAD_SANITIZER)
endif()
target_link_libraries(loewner_core
    PUBLIC Qt6::Core Eigen3::Eigen PkgConfig::OpenBLAS
    PRIVATE LibArchive::LibArchive PkgConfig::xxHash Qt6::Network Boost::headers TBB::tbb ZLIB::ZLIB ${LIBCSV}
    ICU::uc PkgConfig::LinkGrammar PkgConfig::Raptor)
# std::format needs __extendbfsf2, which Debian 12's libgcc_s lacks. Unlike -static-libgcc, linking libgcc.a keeps
# the shared unwinder, which Qt uses too.
target_link_libraries(loewner_core PRIVATE -lgcc)

file(GLOB_RECURSE data CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*.json
    ${PROJECT_SOURCE_DIR}/resources/*.loewner)
qt_add_resources(loewner_core data PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${data})
