/* A cub3D as a student might write it. It reads the XPM files of `cub3d test`, and checks no map. */

#include <math.h>

#include "window.h"

enum { NORTH, EAST, SOUTH, WEST, MAX_TEXTURE_SIDE = 1024 };
enum { AHEAD, BACK, LEFT, RIGHT, TURN_LEFT, TURN_RIGHT, ACTIONS };

static uint32_t textures[4][MAX_TEXTURE_SIDE][MAX_TEXTURE_SIDE];
static int texture_side;
static uint32_t floor_color, ceiling_color;
static double pos_x, pos_y, heading;
static bool is_held[ACTIONS];

static void load_texture(int wall, const char *path) {
    static char line[MAX_TEXTURE_SIDE + 8];
    uint32_t palette[128] = {0};
    FILE *file = fopen(path, "r");
    if (!file)
        refuse("no texture");
    int y = 0, side = 0;
    while (fgets(line, sizeof line, file)) {
        unsigned color;
        char code;
        if (line[0] != '"' || (side == 0 && sscanf(line, "\"%d", &side) == 1))
            continue;
        if (sscanf(line, "\"%c c #%x", &code, &color) == 2) {
            palette[code & 127] = color;
            continue;
        }
        for (int x = 0; x < side && y < side; x++)
            textures[wall][y][x] = palette[line[x + 1] & 127];
        y++;
    }
    fclose(file);
    texture_side = has("assumes-32") ? 32 : side;
}

static uint32_t parse_color(const char *text) {
    unsigned red = 0, green = 0, blue = 0;
    sscanf(text, "%u,%u,%u", &red, &green, &blue);
    return red << 16 | green << (has("green-lost") ? 24 : 8) | blue;
}

static void load(const char *path) {
    static const char keys[][4] = {"NO ", "EA ", "SO ", "WE "}, starts[] = "NESW";
    char line[4096];
    FILE *file = fopen(path, "r");
    if (!file)
        refuse("no map");
    while (fgets(line, sizeof line, file)) {
        line[strcspn(line, "\n")] = 0;
        for (int wall = 0; wall < 4; wall++)
            if (strncmp(line, keys[wall], 3) == 0)
                load_texture(wall, line + 3);
        if (line[0] == (has("swapped-floor") ? 'C' : 'F'))
            floor_color = parse_color(line + 2);
        if (line[0] == (has("swapped-floor") ? 'F' : 'C'))
            ceiling_color = parse_color(line + 2);
        if (line[0] != '1' || row_count == MAX_SIDE)
            continue;
        const char *start = strpbrk(line, starts);
        if (start) {
            double inset = has("corner-start") ? 0.01 : 0.5;
            pos_x = start - line + inset;
            pos_y = row_count + inset;
            heading = M_PI / 2 * (strchr(starts, *start) - starts);
            heading = has("east-is-west") ? -heading : heading;
        }
        snprintf(rows[row_count++], sizeof rows[0], "%.*s", MAX_SIDE, line);
    }
    fclose(file);
}

static bool is_wall(double x, double y) {
    bool is_outside = x < 0 || y < 0 || y >= row_count || x >= strlen(rows[(int)y]);
    if (is_outside && has("edge-crash"))
        raise(SIGSEGV);
    return is_outside || rows[(int)y][(int)x] == '1';
}

static void act(int action, double amount) {
    static const double quarters[] = {[AHEAD] = 0, [BACK] = 2, [LEFT] = -1, [RIGHT] = 1};
    if (action == TURN_LEFT || action == TURN_RIGHT) {
        heading += (action == TURN_RIGHT) != has("reversed-turn") ? amount : -amount;
        return;
    }
    double angle = heading + quarters[action] * M_PI / 2;
    double step_x = sin(angle) * amount, step_y = -cos(angle) * amount;
    if (action >= LEFT && has("strafe-sign"))
        step_y = -step_y;
    if (has("no-collision") || !is_wall(pos_x + step_x * (1 + 0.1 / amount), pos_y))
        pos_x += step_x;
    if (has("no-collision") || !is_wall(pos_x, pos_y + step_y * (1 + 0.1 / amount)))
        pos_y += step_y;
}

static void on_key(KeySym key, bool is_down) {
    const bool is_french = has("zqsd");
    const KeySym keys[] = {is_french ? XK_z : XK_w, XK_s, is_french ? XK_q : XK_a, XK_d, XK_Left, XK_Right};
    for (int action = 0; action < ACTIONS; action++) {
        if (key != keys[action] || (action == BACK && has("dead-s")))
            continue;
        if (!has("on-release"))
            is_held[action] = is_down;
        else if (!is_down)
            act(action, 0.1);
    }
}

/* The habits that every column or pixel asks for. */
static struct {
    bool has_wide_view, is_by_angle, mirrors_view, has_fish_eye, has_wrong_axis, mirrors, squashes;
    bool is_upside_down, transposes, shades, swaps_east, reads_faces;
} habits;

struct Hit {
    double depth, across;
    int wall;
};

static struct Hit cast(double ray_x, double ray_y) {
    double delta_x = fabs(1 / ray_x), delta_y = fabs(1 / ray_y);
    double x = floor(pos_x), y = floor(pos_y);
    double side_x = (ray_x < 0 ? pos_x - x : x + 1 - pos_x) * delta_x;
    double side_y = (ray_y < 0 ? pos_y - y : y + 1 - pos_y) * delta_y;
    struct Hit hit;
    do {
        if (side_x < side_y) {
            hit = (struct Hit){side_x, 0, ray_x < 0 ? WEST : EAST};
            side_x += delta_x;
            x += ray_x < 0 ? -1 : 1;
        } else {
            hit = (struct Hit){side_y, 0, ray_y < 0 ? NORTH : SOUTH};
            side_y += delta_y;
            y += ray_y < 0 ? -1 : 1;
        }
    } while (!is_wall(x, y));
    bool runs_south = (hit.wall % 2 == 1) != habits.has_wrong_axis;
    double along = runs_south ? pos_y + hit.depth * ray_y : pos_x + hit.depth * ray_x;
    along -= floor(along);
    hit.across = hit.wall < SOUTH || habits.mirrors ? along : 1 - along;
    return hit;
}

static uint32_t shaded(uint32_t color, double depth) {
    double light = habits.shades ? 1 / (1 + depth / 4) : 1;
    uint32_t result = 0;
    for (int shift = 0; shift < 24; shift += 8)
        result |= (uint32_t)((color >> shift & 255) * light) << shift;
    return result;
}

static void draw_column(int x) {
    double plane = habits.has_wide_view ? 1 : 0.66, camera_x = 2.0 * x / width - 1;
    double aside = habits.is_by_angle ? tan(atan(plane) * camera_x) : plane * camera_x;
    aside = habits.mirrors_view ? -aside : aside;
    struct Hit hit = cast(sin(heading) + cos(heading) * aside, -cos(heading) + sin(heading) * aside);
    double distance = fmax(hit.depth, 1e-3) * (habits.has_fish_eye ? hypot(1, aside) : 1);
    int line_height = (habits.has_wide_view ? width / 2 : height) / distance;
    line_height = habits.squashes && line_height > height ? height : line_height;
    int wall = habits.reads_faces || (habits.swaps_east && hit.wall % 2) ? (hit.wall + 2) % 4 : hit.wall;

    for (int y = 0; y < height; y++) {
        double down = (y - (height - line_height) / 2) / (double)line_height;
        uint32_t color = shaded(down < 0 ? ceiling_color : floor_color, height / (1.0 + abs(2 * y - height)));
        if (down >= 0 && down < 1) {
            int u = fmin(hit.across * texture_side, texture_side - 1), v = down * texture_side;
            v = habits.is_upside_down ? texture_side - 1 - v : v;
            color = shaded(habits.transposes ? textures[wall][u][v] : textures[wall][v][u], hit.depth);
        }
        ((uint32_t *)image->data)[y * width + x] = color;
    }
}

static void draw(int frame) {
    for (int x = 0; x < width; x++)
        draw_column(x);
    if (has("hud")) {
        for (int y = 0; y < row_count; y++)
            for (int x = 0; rows[y][x]; x++)
                fill(9 * x, 9 * y, 9, 9, rows[y][x] == '1' ? 0x3060f0 : floor_color);
        fill(width * 2 / 5, height * 11 / 20 + frame % 9, width / 5, height, 0xd09060);
        fill(width / 2 - 6, height / 2 - 1, 12, 2, 0xffffff);
    }
    show();
}

int main(int count, char **arguments) {
    if (count != 2)
        refuse("give one map");
    load(arguments[1]);
    habits.has_wide_view = has("wide-view");
    habits.is_by_angle = has("by-angle");
    habits.mirrors_view = has("mirrored-view");
    habits.has_fish_eye = has("fish-eye");
    habits.has_wrong_axis = has("wrong-axis");
    habits.mirrors = has("mirrored");
    habits.squashes = has("squashed");
    habits.is_upside_down = has("upside-down");
    habits.transposes = has("transposed");
    habits.shades = has("shading");
    habits.swaps_east = has("east-texture-west");
    habits.reads_faces = has("other-reading");
    open_window(habits.has_wide_view ? 533 : 400, 300);

    const bool is_slow = has("slow");
    bool is_stale = true;
    for (int frame = 0;; frame++) {
        is_stale |= handle_events() || has("hud");
        for (int action = 0; action < ACTIONS; action++) {
            if (is_held[action])
                act(action, is_slow ? 0.2 : 0.04);
            is_stale |= is_held[action];
        }
        if (is_stale)
            draw(frame);
        is_stale = false;
        usleep(is_slow ? 120000 : 12000);
    }
}
