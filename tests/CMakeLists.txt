find_package(fmt REQUIRED)
find_package(GLEW REQUIRED)
find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Open3D REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)
include(GoogleTest)

conifer_layer(support PUBLIC conifer_export nlohmann_json::nlohmann_json GTest::gmock)
set_source_files_properties(support/random_edits.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # It alone needs tools.
target_compile_definitions(conifer_support PRIVATE CONIFER_SOURCE="${PROJECT_SOURCE_DIR}")

# conifer_tests(<folder> <libraries>...) makes the program <folder's name>-tests from the sources under the folder.
function(conifer_tests name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  cmake_path(GET name FILENAME name)
  add_executable(${name}-tests ${sources})
  conifer_batch(${name}-tests ${sources})
  target_link_libraries(${name}-tests PRIVATE conifer_support ${ARGN})
  foreach(source IN LISTS sources)  # Tests that draw nothing need not wait for those layers to be built.
    file(STRINGS ${source} drawing REGEX "^#include .(draw/|tools/|support/random_edits)")
    if(drawing)
      target_link_libraries(${name}-tests PRIVATE conifer_tools)
    endif()
  endforeach()
  target_compile_options(${name}-tests PRIVATE -O0)  # They compile several times sooner, and the work is not in them.
  add_dependencies(${name}-tests conifer-import)
endfunction()

# Each folder of core/ is a program, such as fire-tests.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/core core/*)
foreach(folder IN LISTS folders)
  conifer_tests(core/${folder} GTest::gtest_main PkgConfig::Bullet PkgConfig::Highway)
  target_include_directories(${folder}-tests PRIVATE ${PROJECT_SOURCE_DIR}/resources)
  gtest_discover_tests(${folder}-tests DISCOVERY_MODE PRE_TEST)
endforeach()

# Only the files of core/ that hold a Fuzz suite. `./dev test` builds this under the sanitisers, which is slow.
file(GLOB_RECURSE candidates CONFIGURE_DEPENDS core/*.cpp)
add_executable(fuzz-tests EXCLUDE_FROM_ALL)
foreach(candidate IN LISTS candidates)
  file(STRINGS ${candidate} suites REGEX "^TEST(_[FP])?\\(Fuzz")
  if(suites)
    target_sources(fuzz-tests PRIVATE ${candidate})
  endif()
endforeach()
target_include_directories(fuzz-tests PRIVATE ${PROJECT_SOURCE_DIR}/resources)
target_link_libraries(fuzz-tests PRIVATE conifer_support conifer_tools GTest::gtest_main PkgConfig::Bullet PkgConfig::Highway)
target_compile_options(fuzz-tests PRIVATE -O0)
set_target_properties(fuzz-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP EXPORT_COMPILE_COMMANDS OFF)
add_dependencies(fuzz-tests conifer-import)

# The job class alone, so that `./dev test` can quickly build it again under ThreadSanitizer.
add_executable(jobs-tests jobs/job_test.cpp ${PROJECT_SOURCE_DIR}/app/editor/session/job.cpp)
target_include_directories(jobs-tests PRIVATE ${PROJECT_SOURCE_DIR}/app ${PROJECT_SOURCE_DIR}/core)
target_link_libraries(jobs-tests PRIVATE Qt6::Core GTest::gmock fmt::fmt)
add_test(NAME Jobs COMMAND jobs-tests)

conifer_tests(app GTest::gtest_main conifer_shots Open3D::Open3D GLEW::GLEW)
add_dependencies(app-tests conifer)
gtest_discover_tests(app-tests DISCOVERY_MODE PRE_TEST)

conifer_tests(window conifer_editor Qt6::Test)
add_dependencies(window-tests conifer)
set(shards 6)
foreach(shard RANGE 1 ${shards})
  # Each starts its search for a free display from a number of its own, since two that start together would pick one.
  add_test(NAME Window.${shard} COMMAND xvfb-run --server-num=${shard}10 --auto-servernum
                                        "--server-args=-screen 0 1600x1000x24" $<TARGET_FILE:window-tests>)
  math(EXPR index "${shard} - 1")
  set_tests_properties(Window.${shard} PROPERTIES COST 100
                       ENVIRONMENT "GTEST_TOTAL_SHARDS=${shards};GTEST_SHARD_INDEX=${index}")
endforeach()

add_executable(system-check system/system_check.cpp)
target_link_libraries(system-check PRIVATE conifer_base)
add_test(NAME System.Here COMMAND system-check)
find_program(MINGW x86_64-w64-mingw32-g++-posix)
if(MINGW)
  add_test(NAME System.UnderWine COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/system/windows_test.sh ${PROJECT_BINARY_DIR} run)
  add_test(NAME System.CoreCompilesForWindows
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/system/windows_test.sh ${PROJECT_BINARY_DIR} compile)
  set_tests_properties(System.CoreCompilesForWindows PROPERTIES COST 200)
endif()

if(RECAST_HEADERS AND RECAST_LIBRARY AND DETOUR_LIBRARY)
  add_test(NAME Screenshots COMMAND conifer check ${CMAKE_CURRENT_SOURCE_DIR}/screenshots --output ${PROJECT_BINARY_DIR}/screenshots)
else()  # Only a scene whose patrols are on a navmesh is skipped.
  file(GLOB shot_scenes CONFIGURE_DEPENDS screenshots/*.conifer)
  foreach(scene IN LISTS shot_scenes)
    cmake_path(GET scene STEM name)
    add_test(NAME Screenshots.${name} COMMAND conifer check ${scene} --output ${PROJECT_BINARY_DIR}/screenshots/${name})
    set_tests_properties(Screenshots.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "built without Recast")
  endforeach()
endif()

# GCC drops a prefetch that it takes to have no effect, and nothing but the speed would show it.
if(CMAKE_OBJDUMP AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_test(NAME SearchesPrefetch COMMAND sh -c "\"$0\" -d \"$1\" | grep -qE 'prefetcht0|prfm'" ${CMAKE_OBJDUMP}
                                         $<TARGET_FILE:conifer_spatial>)
endif()

add_test(NAME Install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/install_test.sh ${PROJECT_BINARY_DIR}
                              ${CMAKE_CXX_COMPILER} "${CMAKE_CXX_FLAGS_RELEASE} -O0")

add_subdirectory(bench)
