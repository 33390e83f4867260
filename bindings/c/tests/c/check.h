// What the tests in C share. Each gets the folder of a starter project that it may change.

#ifndef CHECK_H
#define CHECK_H

#include <erdwerk.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                                                          \
    do {                                                                                                          \
        if (!(condition)) {                                                                                       \
            fprintf(stderr, "%s:%d: %s\nlast error: %s\n", __FILE__, __LINE__, #condition, erdwerk_last_error()); \
            exit(1);                                                                                              \
        }                                                                                                         \
    } while (0)

#define OK(call) CHECK((call) == ERDWERK_STATUS_OK)
#define FAILS(call, status, words) CHECK((call) == ERDWERK_STATUS_##status && strstr(erdwerk_last_error(), words))

static inline bool is(const char* text, const char* wanted) { return text && strcmp(text, wanted) == 0; }

static inline void play(ErdwerkRun* run, int frames) {
    for (int frame = 0; frame < frames; frame++) OK(erdwerk_run_step(run));
}

static inline uint64_t hash_of(ErdwerkRun* run) {
    uint64_t hash;
    OK(erdwerk_run_hash(run, &hash));
    return hash;
}

static inline ErdwerkUnitId spawn(ErdwerkRun* run, const char* object, const char* name, double x, int team) {
    ErdwerkUnitId id;
    OK(erdwerk_spawn(run, object, name, (ErdwerkPoint){x, 0, 0}, 0, team, &id));
    return id;
}

static inline ErdwerkUnit unit_of(ErdwerkRun* run, ErdwerkUnitId id) {
    ErdwerkUnit unit;
    OK(erdwerk_unit(run, id, &unit));
    return unit;
}

static inline ErdwerkFrame advance(ErdwerkView* view) {
    ErdwerkFrame frame;
    OK(erdwerk_view_advance(view, &frame));
    return frame;
}

// Null if the frame has none.
static inline const ErdwerkNode* node_of(const ErdwerkFrame* frame, const char* object, const char* name) {
    for (size_t index = 0; index < frame->node_count; index++)
        if (is(frame->nodes[index].object, object) && is(frame->nodes[index].name, name)) return &frame->nodes[index];
    return NULL;
}

// A test is a function of this form, which `main.c` calls.
typedef void Test(ErdwerkProject* project, const char* folder);
Test misuse, threads, variants, long_game, orders, snapshots, landscape, presentation, ogre_files, edits;

#endif
