#include "drop.h"

#include "screen.h"

#include <X11/Xlib.h>
#include <stdlib.h>
#include <string.h>

enum { XDND_VERSION = 5 };

static void tell(Display *display, Window target, const char *message, Window source, long second,
                 long third) {
  XEvent event = {.xclient = {.type = ClientMessage,
                              .window = target,
                              .message_type = XInternAtom(display, message, False),
                              .format = 32,
                              .data.l = {(long)source, second, third}}};
  XSendEvent(display, target, False, NoEventMask, &event);
}

void drop_file(const char *path) {
  Window target = strtoul(test_run("xdotool search --class mote").out, NULL, 10);
  Display *display = XOpenDisplay(NULL);
  require(display && target);
  Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
  Atom list = XInternAtom(display, "text/uri-list", False);
  XSetSelectionOwner(display, XInternAtom(display, "XdndSelection", False), source, CurrentTime);
  tell(display, target, "XdndEnter", source, (long)XDND_VERSION << 24, (long)list);
  tell(display, target, "XdndDrop", source, 0, CurrentTime);

  XEvent event;
  WAIT_FOR(XCheckTypedEvent(display, SelectionRequest, &event));
  XSelectionRequestEvent asked = event.xselectionrequest;
  const char *uri = test_format("file://%s\r\n", path);
  XChangeProperty(display, asked.requestor, asked.property, list, 8, PropModeReplace,
                  (const unsigned char *)uri, (int)strlen(uri));
  event.xselection = (XSelectionEvent){.type = SelectionNotify,
                                       .requestor = asked.requestor,
                                       .selection = asked.selection,
                                       .target = list,
                                       .property = asked.property};
  XSendEvent(display, asked.requestor, False, NoEventMask, &event);
  WAIT_FOR(XCheckTypedEvent(display, ClientMessage, &event)); /* XdndFinished */
  XCloseDisplay(display);
}
