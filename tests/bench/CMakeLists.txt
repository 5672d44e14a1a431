add_library(bench_no_draw MODULE love/no_draw.c)
mote_configure(bench_no_draw)
target_compile_definitions(bench_no_draw PRIVATE _GNU_SOURCE)
target_link_libraries(bench_no_draw PRIVATE ${CMAKE_DL_LIBS})

add_library(bench_runtime STATIC calls.c entries.c hills.c runtime.c clock.c)
mote_configure(bench_runtime)
target_link_libraries(bench_runtime PUBLIC mote_os mote_test_support ${CMAKE_DL_LIBS})

add_executable(bench_compare compare.c)
mote_configure(bench_compare)
target_link_libraries(bench_compare PRIVATE bench_runtime)

add_executable(bench_scene compare_scene.c scene.c)
mote_configure(bench_scene)
target_link_libraries(bench_scene PRIVATE bench_runtime)

add_executable(bench_simulation simulation.c hand_loop.c child.c)
mote_configure(bench_simulation)
target_link_libraries(bench_simulation PRIVATE bench_runtime)
target_compile_definitions(bench_simulation PRIVATE NO_DRAW_LIBRARY="$<TARGET_FILE:bench_no_draw>")
add_dependencies(bench_simulation bench_no_draw)

add_executable(bench_impacts impacts.c)
mote_configure(bench_impacts)
target_link_libraries(bench_impacts PRIVATE bench_runtime)

if(MOTE_GRAPHICS)
  add_executable(bench_draw draw.c clock.c)
  mote_configure(bench_draw)
  target_link_libraries(bench_draw PRIVATE mote_stage mote_test_support)

  add_executable(bench_draw_scene draw_scene.c scene.c)
  mote_configure(bench_draw_scene)
  target_link_libraries(bench_draw_scene PRIVATE mote_stage bench_runtime)
endif()

add_executable(bench_lsp lsp.c)
mote_configure(bench_lsp)
target_link_libraries(bench_lsp PRIVATE mote_lsp mote_test_support)
