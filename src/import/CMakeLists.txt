# The importers need expat and zlib. Without them `mote import` says what is missing.
option(MOTE_IMPORT "Build `mote import` where expat and zlib are found" ON)
if(MOTE_IMPORT)
  find_package(EXPAT QUIET)
  find_package(ZLIB QUIET)
endif()
if(NOT (MOTE_IMPORT AND EXPAT_FOUND AND ZLIB_FOUND))
  mote_without("`mote import`" "expat or zlib")
  return()
endif()

mote_sources(sources)
add_library(mote_import STATIC ${sources})
mote_configure(mote_import)
target_link_libraries(mote_import PUBLIC mote_os mote_asset)
target_compile_definitions(mote_import INTERFACE MOTE_HAS_IMPORT)

# Without libtiff, a texture that is a TIFF gets a warning that says so.
find_package(TIFF 4.1 QUIET)
if(TIFF_FOUND)
  target_link_libraries(mote_import PRIVATE TIFF::TIFF)
  target_compile_definitions(mote_import PUBLIC MOTE_HAS_TIFF)
else()
  mote_without("TIFF textures in `mote import`" "libtiff 4.1 or later")
endif()
target_link_libraries(mote_import PRIVATE EXPAT::EXPAT ZLIB::ZLIB) # a static libtiff needs zlib after it
