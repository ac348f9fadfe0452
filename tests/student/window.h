/* What the two stand-ins for students' programs share: a window of pixels, and its events.
 *
 * Each is right unless $HABITS names a mistake or a peculiarity. Its words are split by blanks. */

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/keysym.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_SIDE = 64 };

static Display *display;
static Window window;
static XImage *image;
static Atom delete_request;
static int width, height;
static char rows[MAX_SIDE][MAX_SIDE + 2];
static int row_count;
static bool shows_title;

static void on_key(KeySym key, bool is_down);

static bool has(const char *habit) {
    char words[512], word[64];
    const char *given = getenv("HABITS");
    snprintf(words, sizeof words, " %s ", given ? given : "");
    snprintf(word, sizeof word, " %s ", habit);
    return strstr(words, word) != NULL;
}

static void refuse(const char *why) {
    fprintf(stderr, "Error\n%s\n", why);
    exit(1);
}

static void fill(int left, int top, int across, int down, uint32_t color) {
    for (int y = top < 0 ? 0 : top; y < top + down && y < height; y++)
        for (int x = left < 0 ? 0 : left; x < left + across && x < width; x++)
            ((uint32_t *)image->data)[y * width + x] = color;
}

static void show(void) {
    if (shows_title) {
        fill(0, 0, width, height, 0x202040);
        fill(width / 4, height / 3, width / 2, height / 3, 0xe0c080);
    }
    GC context = DefaultGC(display, DefaultScreen(display));
    XPutImage(display, window, context, image, 0, 0, 0, 0, width, height);
    XSync(display, False);
}

static void open_window(int across, int down) {
    while (has("no-window"))
        pause();
    display = XOpenDisplay(NULL);
    if (!display)
        refuse("no display");
    width = across;
    height = down;
    window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, width, height, 0, 0, 0);
    XSelectInput(display, window, KeyPressMask | KeyReleaseMask | ExposureMask);
    delete_request = XInternAtom(display, "WM_DELETE_WINDOW", False);
    XSetWMProtocols(display, window, &delete_request, 1);
    XMapRaised(display, window);
    XEvent exposure;
    XWindowEvent(display, window, ExposureMask, &exposure);

    Visual *visual = DefaultVisual(display, DefaultScreen(display));
    char *pixels = calloc((size_t)width * height, sizeof(uint32_t));
    image = XCreateImage(display, visual, 24, ZPixmap, 0, pixels, width, height, 32, 0);
    shows_title = has("title");
    if (has("grabby")) {
        XAutoRepeatOff(display);
        XWarpPointer(display, None, window, 0, 0, 0, 0, width / 2, height / 2);
    }
}

static void quit(void) {
    XDestroyImage(image);
    XCloseDisplay(display);
    exit(0);
}

static void on_escape(void) {
    if (has("escape-crash"))
        raise(SIGSEGV);
    if (has("escape-leak"))
        image->data = NULL;
    if (!has("no-escape"))
        quit();
}

/* Returns whether the window has to be drawn again. */
static bool handle_events(void) {
    bool is_stale = false;
    while (XPending(display)) {
        XEvent event;
        XNextEvent(display, &event);
        if (event.type == ClientMessage && !has("no-close"))
            quit();
        if (event.type == Expose)
            is_stale |= !has("no-redraw");
        if (event.type != KeyPress && event.type != KeyRelease)
            continue;
        KeySym key = XLookupKeysym(&event.xkey, 0);
        if (key == XK_Escape)
            on_escape();
        else if (shows_title)
            shows_title = key != XK_space;
        else
            on_key(key, event.type == KeyPress);
        is_stale = true;
    }
    return is_stale;
}
