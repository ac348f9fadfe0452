/* A so_long as a student might write it. It checks no map. */

#include "window.h"

enum { TILE = 32 };

static int player_x, player_y, facing_x = 0, facing_y = 1;
static int moves, to_collect;
static bool has_won;

static void load(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file)
        refuse("no map");
    while (row_count < MAX_SIDE && fgets(rows[row_count], sizeof rows[0], file)) {
        char *row = rows[row_count];
        row[strcspn(row, "\n")] = 0;
        for (int x = 0; row[x]; x++) {
            to_collect += row[x] == 'C';
            if (row[x] == 'P') {
                player_x = x;
                player_y = row_count;
            }
        }
        row_count++;
    }
    fclose(file);
}

static void count_move(void) {
    moves++;
    if (!has("no-count"))
        printf(has("chatty") ? "\033[32mMoves: %d\033[0m, at %d\n" : "%d\n", moves, player_x);
}

static void move(int step_x, int step_y) {
    bool only_turns = has("turns-first") && (step_x != facing_x || step_y != facing_y);
    facing_x = step_x;
    facing_y = step_y;
    int x = player_x + step_x, y = player_y + step_y;
    if (only_turns || has_won || x < 0 || y < 0 || y >= row_count || !rows[y][x])
        return;
    if (rows[y][x] == '1' && !(has("through-right") && step_x > 0)) {
        moves += has("counts-blocked");
        return;
    }
    player_x = x;
    player_y = y;
    count_move();
    if (rows[y][x] == 'C') {
        rows[y][x] = '0';
        to_collect--;
    }
    has_won = rows[y][x] == 'E' && (to_collect == 0 || has("early-exit")) && !has("no-exit");
    if (has_won && !has("end-screen"))
        quit();
}

static void on_key(KeySym key, bool is_down) {
    const KeySym letters[] = {XK_w, XK_s, XK_a, XK_d}, arrows[] = {XK_Up, XK_Down, XK_Left, XK_Right};
    const KeySym *keys = has("arrows") ? arrows : letters;
    const int up = has("upside-down") ? 1 : -1;
    if (is_down == has("on-release"))
        return;
    if (key == keys[0] || key == keys[1])
        move(0, key == keys[0] ? up : -up);
    if ((key == keys[2] && !has("dead-a")) || key == keys[3])
        move(key == keys[2] ? -1 : 1, 0);
}

static void draw(int frame) {
    const bool scrolls = has("scrolls"), is_animated = has("animated");
    const int left = scrolls ? width / 2 - TILE * player_x : 0;
    const int top = scrolls ? height / 2 - TILE * player_y : 0;
    const int pulse = is_animated ? frame / 8 % 3 : 0;
    fill(0, 0, width, height, 0x305020);
    for (int y = 0; y < row_count; y++) {
        for (int x = 0; rows[y][x]; x++) {
            int inset = rows[y][x] == 'C' ? 8 + 2 * pulse : 1;
            uint32_t color = rows[y][x] == '1' ? 0x806040 : rows[y][x] == 'C' ? 0xf0d020 : 0x4040c0;
            int side = TILE - 2 * inset;
            if (strchr("1CE", rows[y][x]))
                fill(left + TILE * x + inset, top + TILE * y + inset, side, side, color);
        }
    }
    const int x = left + TILE * player_x, y = top + TILE * player_y;
    fill(x + 5, y + 4 + pulse, TILE - 10, TILE - 8 - pulse, 0xe04040);
    fill(x + 13 + 7 * facing_x, y + 13 + 7 * facing_y, 6, 6, 0xffffff);
    if (is_animated)
        fill(4, 4, 4 + 7 * (moves % 5), 12, 0xffffff);
    if (has_won)
        fill(width / 4, height / 4, width / 2, height / 2, 0xf0f0f0);
    show();
}

int main(int count, char **arguments) {
    if (count != 2)
        refuse("give one map");
    load(arguments[1]);
    if (has("scrolls"))
        open_window(400, 300);
    else
        open_window(TILE * strlen(rows[0]), TILE * row_count);
    draw(0);
    for (int frame = 1;; frame++) {
        if (handle_events() || has("animated"))
            draw(frame);
        usleep(8000);
    }
}
