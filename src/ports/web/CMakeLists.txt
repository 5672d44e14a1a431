# .ci/web builds the target `web` twice: with graphics and threads for the studio, and without them
# for the package. Each folder adds its modules to that target.
add_custom_target(web)
if(MOTE_GRAPHICS)
  mote_add_folders(studio)
else()
  mote_add_folders(runtime models command)
endif()
