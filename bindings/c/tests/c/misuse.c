// Promise: a caller's mistake gives a status and a message, and changes nothing.

#include "check.h"

#include <math.h>
#include <pthread.h>

void misuse(ErdwerkProject* project, const char* folder) {
    ErdwerkRun *run, *freed, *unset = NULL;
    ErdwerkView *view, *orphan;
    ErdwerkFrame frame;
    CHECK(is(erdwerk_last_error(), ""));
    OK(erdwerk_run_start_empty(project, 0, 0, 1, &freed));
    OK(erdwerk_view_new(freed, false, &orphan));
    OK(erdwerk_run_free(freed));
    OK(erdwerk_run_start_empty(project, 0, 0, 1, &run));
    OK(erdwerk_view_new(run, true, &view));
    const ErdwerkUnitId scout = spawn(run, "Scout", "scout", 0, 0), gone = spawn(run, "Tank", "gone", 9, 1);
    OK(erdwerk_remove(run, gone));
    spawn(run, "Tank", "in its place", 9, 1);
    const uint64_t before = hash_of(run);

    const ErdwerkUnit* units;
    FAILS(erdwerk_run_step(NULL), NULL, "the run is null");
    FAILS(erdwerk_run_hash(run, NULL), NULL, "result");
    FAILS(erdwerk_units(run, &units, NULL), NULL, "count");
    FAILS(erdwerk_spawn(run, "Tank", "new", (ErdwerkPoint){0, 0, 0}, 0, 0, NULL), NULL, "result");
    FAILS(erdwerk_run_start(project, NULL, &unset), NULL, "`scene` is null");
    FAILS(erdwerk_run_resume(run, NULL, 10), NULL, "`bytes`");

    FAILS(erdwerk_run_step(freed), BAD_HANDLE, "freed");
    FAILS(erdwerk_run_free(freed), BAD_HANDLE, "freed");
    FAILS(erdwerk_view_advance(orphan, &frame), BAD_HANDLE, "this run has been freed");
    FAILS(erdwerk_run_step((ErdwerkRun*)project), BAD_HANDLE, "this is a project, and a run is needed");
    FAILS(erdwerk_project_free((ErdwerkProject*)view), BAD_HANDLE, "this is a view");
    FAILS(erdwerk_run_step((ErdwerkRun*)&frame), BAD_HANDLE, "never was one");

    ErdwerkFile file;
    ErdwerkUnit unit;
    FAILS(erdwerk_view_file(view, advance(view).file_count, &file), BAD_INDEX, "there is no file");
    FAILS(erdwerk_unit(run, gone, &unit), BAD_INDEX, "gone");
    FAILS(erdwerk_stop(run, ERDWERK_NO_UNIT), BAD_INDEX, "never existed");
    FAILS(erdwerk_attack(run, scout, UINT64_MAX), BAD_INDEX, "never existed");
    FAILS(erdwerk_run_seek(run, 5), BAD_INDEX, "frame 5 is not kept");
    FAILS(erdwerk_run_resume(run, (const uint8_t*)folder, SIZE_MAX), BAD_INDEX, "cannot be");

    const char* json;
    FAILS(erdwerk_run_start(project, "Sch\xe4rfe.scene.toml", &unset), BAD_TEXT, "`scene` is not UTF-8");
    FAILS(erdwerk_guard(run, scout, "\xff"), BAD_TEXT, "`role`");

    FAILS(erdwerk_run_start(project, "scenes/none.scene.toml", &unset), BAD_CONTENT, "none.scene.toml");
    FAILS(erdwerk_run_start_empty(project, UINT32_MAX, 1, 1, &unset), BAD_CONTENT, "30");
    FAILS(erdwerk_project_object_json(project, "Tnak", &json), BAD_CONTENT, "Tank");
    FAILS(erdwerk_run_resume(run, (const uint8_t*)folder, strlen(folder)), BAD_CONTENT, "snapshot");

    ErdwerkPicture picture;
    ErdwerkUnitId id;
    FAILS(erdwerk_picture(run, &picture), REFUSED, "flat ground");
    FAILS(erdwerk_blast(run, 1, 1, 5), REFUSED, "landscape");
    FAILS(erdwerk_leave(run, scout), REFUSED, "not in a seat");
    FAILS(erdwerk_board(run, scout, scout, "roof"), REFUSED, "`roof`");
    FAILS(erdwerk_drive(run, scout, (ErdwerkPoint){NAN, 0, 0}), REFUSED, "`to`");
    FAILS(erdwerk_spawn(run, "Tank", "scout", (ErdwerkPoint){0, 0, 0}, 0, 0, &id), REFUSED, "scout");

    CHECK(unset == NULL && hash_of(run) == before);
    OK(erdwerk_view_free(orphan));
    OK(erdwerk_view_free(view));
    OK(erdwerk_run_free(run));
}

static void* play_and_fail(void* run) {
    play(run, 100);
    FAILS(erdwerk_run_step(NULL), NULL, "null");
    return NULL;
}

// Threads take turns on a handle, and each has its own last error.
void threads(ErdwerkProject* project, const char* folder) {
    (void)folder;
    ErdwerkRun *shared, *alone;
    pthread_t others[2];
    OK(erdwerk_run_start(project, "scenes/battle.scene.toml", &shared));
    OK(erdwerk_run_start(project, "scenes/battle.scene.toml", &alone));
    for (int index = 0; index < 2; index++) CHECK(pthread_create(&others[index], NULL, play_and_fail, shared) == 0);
    play(alone, 200);
    for (int index = 0; index < 2; index++) CHECK(pthread_join(others[index], NULL) == 0);
    CHECK(hash_of(shared) == hash_of(alone) && is(erdwerk_last_error(), ""));
    OK(erdwerk_run_free(shared));
    OK(erdwerk_run_free(alone));
}
