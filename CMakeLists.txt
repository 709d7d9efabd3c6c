cmake_minimum_required(VERSION 3.25)
if(POLICY CMP0205)
  cmake_policy(SET CMP0205 NEW)  # Where a folder cannot be linked, what it holds is copied.
endif()
project(Conifer VERSION 0.2.0 LANGUAGES C CXX)  # Open3D's and Qt's packages need C.

# conda-forge's compiler does not tell CMake where Debian and its kin keep libraries, such as Recast.
if(LINUX AND NOT CMAKE_LIBRARY_ARCHITECTURE)
  set(CMAKE_LIBRARY_ARCHITECTURE ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Contraction into fused multiply-adds would make results depend on the instruction set.
# Never add -march=native or -mavx2: Eigen's alignment would then differ from Open3D's.
if(MSVC)
  add_compile_options(/W3 /fp:precise /utf-8 /permissive- /bigobj)
else()
  add_compile_options(-Wall -Wextra -Wpedantic $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local> -Wno-missing-field-initializers
                      -ffp-contract=off -fno-math-errno)
  # Position-independent code would otherwise keep GCC from inlining any function that another file can call.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endif()
if(WIN32)
  add_compile_options($<IF:$<BOOL:${MSVC}>,/FI,-include>${PROJECT_SOURCE_DIR}/core/base/system_windows.h)
endif()

include(cmake/Embed.cmake)
include(cmake/Layer.cmake)
include(cmake/Runtime.cmake)
find_package(PkgConfig REQUIRED)

add_subdirectory(core)
add_subdirectory(app)
add_subdirectory(packaging)
if(WIN32)
  enable_language(RC)
  foreach(program IN ITEMS conifer conifer-import)
    target_sources(${program} PRIVATE packaging/windows/conifer.$<IF:$<BOOL:${MSVC}>,manifest,rc>)
  endforeach()
endif()

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
