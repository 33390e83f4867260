# Builds Erdwerk's C library with cargo, and installs it with its header and its files for CMake and
# pkg-config. A game can also take this folder in with add_subdirectory. Both ways give the targets
# Erdwerk::static and Erdwerk::shared.

cmake_minimum_required(VERSION 3.21)
get_filename_component(workspace ../.. ABSOLUTE)
file(STRINGS ${workspace}/Cargo.toml version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version ${version})
project(Erdwerk VERSION ${version} LANGUAGES C)

set(ERDWERK_BUILT "" CACHE PATH "A folder with the libraries, if cargo has built them already")

set(ERDWERK_INCLUDE_DIR ${PROJECT_SOURCE_DIR}/include)
if(ERDWERK_BUILT)
    set(ERDWERK_LIBRARY_DIR ${ERDWERK_BUILT})
else()
    set(ERDWERK_LIBRARY_DIR ${workspace}/target/release)
endif()
include(cmake/ErdwerkTargets.cmake)

if(NOT ERDWERK_BUILT)
    find_program(CARGO cargo HINTS $ENV{HOME}/.cargo/bin REQUIRED)
    add_custom_target(erdwerk-cargo ALL
        COMMAND ${CARGO} build --release --locked --package erdwerk-c --target-dir target
        WORKING_DIRECTORY ${workspace}
        BYPRODUCTS ${ERDWERK_STATIC} ${ERDWERK_SHARED}
        USES_TERMINAL)
    # `make clean` is not to delete what belongs to cargo.
    set_directory_properties(PROPERTIES CLEAN_NO_CUSTOM TRUE)
    add_dependencies(Erdwerk::static erdwerk-cargo)
    add_dependencies(Erdwerk::shared erdwerk-cargo)
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(CMakePackageConfigHelpers)
    write_basic_package_version_file(ErdwerkConfigVersion.cmake COMPATIBILITY SameMinorVersion)
    list(TRANSFORM ERDWERK_SYSTEM_LIBRARIES PREPEND -l OUTPUT_VARIABLE system_flags)
    list(JOIN system_flags " " system_flags)
    configure_file(cmake/erdwerk.pc.in erdwerk.pc @ONLY)

    install(FILES include/erdwerk.h DESTINATION include)
    install(FILES ${ERDWERK_STATIC} ${ERDWERK_SHARED} DESTINATION lib)
    install(FILES ${PROJECT_BINARY_DIR}/erdwerk.pc DESTINATION lib/pkgconfig)
    install(FILES cmake/ErdwerkConfig.cmake cmake/ErdwerkTargets.cmake
        ${PROJECT_BINARY_DIR}/ErdwerkConfigVersion.cmake DESTINATION lib/cmake/Erdwerk)
endif()
