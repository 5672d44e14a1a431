find_library(MOTE_WEBPDEMUX_LIBRARY webpdemux REQUIRED)
find_library(MOTE_STB_LIBRARY stb REQUIRED)
mote_add_tests(mote_export "${MOTE_WEBPDEMUX_LIBRARY}" "${MOTE_WEBP_LIBRARY}" "${MOTE_STB_LIBRARY}")
