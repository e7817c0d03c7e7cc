/* A game between two of the plain players of benchmarks/quality/opponents.py, at depth 1.
   A set of cells is a bit mask, as in games/rules/slovoboy.py. */

#include <limits.h>
#include <stdint.h>
#include <string.h>

typedef uint32_t Cells;
enum Judge { CELLS, ROWS, ROOM, FRONT };
enum { SIDE = 5, BOARD = (1 << 25) - 1, LEFT_EDGE = 0x108421, RIGHT_EDGE = LEFT_EDGE << 4 };
enum { WON = 10000, WORDLESS_TURNS_TO_DRAW = 4, LAST_TURN = 300, MOST_TIES = 1 << 14 };
static const Cells BASES[] = {31 << 20, 31};

#define count __builtin_popcount
#define first __builtin_ctz

typedef struct {
    Cells needs;   /* For n of a letter, the first n cells that have it. */
    Cells letters; /* Every cell that has one of its letters. */
} Word;

typedef struct {
    Cells taken;
    int32_t word; /* -1 for a pass. */
} Move;

typedef struct {
    const Cells *twins; /* By cell, all the cells with its letter. */
    const Word *words;
    int judge, front, seat, best, ties;
    Cells mine, theirs;
    Move *tied;
} Turn;

static inline Cells available(Cells owned) {
    Cells row = owned | (owned & ~RIGHT_EDGE) << 1 | (owned & ~LEFT_EDGE) >> 1;
    return (row | row << SIDE | row >> SIDE) & BOARD;
}

static inline int by_rows(int seat, Cells owned) {
    int sum = 0;
    for (int shift = 0; shift < SIDE * SIDE; shift += SIDE)
        sum += count(seat ? owned >> shift : owned & BOARD >> shift);
    return sum;
}

static inline int worth(const Turn *turn, int seat, Cells owned) {
    switch (turn->judge) {
    case CELLS: return count(owned);
    case ROWS: return by_rows(seat, owned);
    case ROOM: return 2 * by_rows(seat, owned) + count(available(owned));
    }
    int steps = seat ? (31 - __builtin_clz(owned)) / SIDE : SIDE - 1 - first(owned) / SIDE;
    return count(owned) + turn->front * steps;
}

static inline int score(const Turn *turn, Cells taken) {
    Cells mine = turn->mine | (taken & ~turn->theirs), theirs = turn->theirs & ~taken;
    if (mine & BASES[1 - turn->seat] || !theirs) return WON;
    return worth(turn, turn->seat, mine) - worth(turn, 1 - turn->seat, theirs);
}

/* Keeps the best captures, each with the first word that makes it. */
static void consider(Turn *turn, Move move) {
    int points = score(turn, move.taken);
    if (points < turn->best) return;
    if (points > turn->best) turn->best = points, turn->ties = 0;
    for (int each = 0; each < turn->ties; each++)
        if (turn->tied[each].taken == move.taken) return;
    if (turn->ties < MOST_TIES) turn->tied[turn->ties++] = move;
}

/* Tries each way in which a word can take as many as possible of the cells that are left. */
static void choose(Turn *turn, Move move, Cells left) {
    while (left) {
        Cells letter = turn->twins[first(left)], twins = letter & left;
        int wanted = count(turn->words[move.word].needs & letter);
        left &= ~twins;
        if (wanted < count(twins)) {
            for (Cells some = twins; some; some = (some - 1) & twins)
                if (count(some) == wanted && score(turn, move.taken | some | left) >= turn->best)
                    choose(turn, (Move){move.taken | some, move.word}, left);
            return;
        }
        move.taken |= twins;
    }
    consider(turn, move);
}

static void find_best(Turn *turn, const uint8_t *played, int size) {
    Cells open = available(turn->mine), frontier = open & ~turn->mine, supply = 0;
    for (Cells left = open; left; left &= left - 1)
        supply |= 1u << first(turn->twins[first(left)] & ~supply);
    int playable[size + 1], found = 0;
    for (int word = 0; word < size; word++) {
        playable[found] = word;
        found += !(turn->words[word].needs & ~supply);
    }
    turn->best = INT_MIN, turn->ties = 0;
    for (int each = 0; each < found; each++) {
        int word = playable[each];
        Cells most = turn->words[word].letters & frontier;
        /* Another cell never lowers a score, so most words are ruled out by all that they touch. */
        if (score(turn, most) >= turn->best && most && !played[word])
            choose(turn, (Move){0, word}, most);
    }
}

/* Writes the moves, and returns the first mover's result. `lots` has a random number a turn. */
int play(const Cells *twins, const Word *words, int size, int judge, int front,
         const uint32_t *lots, Move *moves) {
    static Move tied[MOST_TIES];
    uint8_t played[size + 1];
    memset(played, 0, sizeof played);
    Turn turn = {twins, words, judge, front, .mine = BASES[0], .theirs = BASES[1], .tied = tied};
    for (int ply = 0, wordless = 0; ply < LAST_TURN && wordless < WORDLESS_TURNS_TO_DRAW; ply++) {
        turn.seat = ply % 2;
        find_best(&turn, played, size);
        Move move = moves[ply] = turn.ties ? tied[lots[ply] % turn.ties] : (Move){0, -1};
        if (turn.best == WON) return turn.seat ? -1 : 1;
        if (turn.ties) played[move.word] = 1;
        wordless = turn.ties ? 0 : wordless + 1;
        Cells mine = turn.mine | (move.taken & ~turn.theirs);
        turn.mine = turn.theirs & ~move.taken, turn.theirs = mine;
    }
    return 0;
}
