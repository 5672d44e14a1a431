/* Why a build cannot do something, and what will. */
#ifndef MOTE_CLI_LACKS_H
#define MOTE_CLI_LACKS_H

#ifdef __EMSCRIPTEN__
#define MOTE_NOT_IN_NPM                                                                            \
  "the mote of the npm package has none. The full command does: docs/install.md in mote's "        \
  "repository says how to get it"
#define MOTE_LACKS_GRAPHICS MOTE_NOT_IN_NPM
#define MOTE_LACKS_IMPORTERS MOTE_NOT_IN_NPM
#else
#define MOTE_LACKS_GRAPHICS "this mote was built with -DMOTE_GRAPHICS=OFF"
#define MOTE_LACKS_IMPORTERS                                                                       \
  "this mote was built without expat and zlib. Install them (libexpat1-dev and zlib1g-dev on "     \
  "Debian) and build with -DMOTE_IMPORT=ON"
#endif

#endif
