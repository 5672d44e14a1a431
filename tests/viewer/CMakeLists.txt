find_package(X11 REQUIRED)
mote_add_tests(mote_viewer X11::X11)
add_dependencies(test_viewer_exporter mote)
add_dependencies(test_viewer_window_export mote)

add_executable(bench_reload ../bench/reload.c)
mote_configure(bench_reload)
target_link_libraries(bench_reload PRIVATE test_helpers_viewer)

foreach(target test_viewer_window_saving test_viewer_window_editing test_viewer_window_playing
               test_viewer_window_materials test_viewer_window_cues test_viewer_window_tree
               test_viewer_window_handles test_viewer_window_authoring bench_reload)
  add_dependencies(${target} mote)
endforeach()
