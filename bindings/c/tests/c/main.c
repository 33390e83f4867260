// Runs one test on a project: tests TEST FOLDER.

#include "check.h"

int main(int count, char** words) {
    const struct {
        const char* name;
        Test* test;
    } tests[] = {
        {"misuse", misuse},         {"threads", threads},     {"orders", orders},
        {"snapshots", snapshots},   {"landscape", landscape}, {"presentation", presentation},
        {"ogre_files", ogre_files}, {"edits", edits},         {"variants", variants},
        {"long_game", long_game},
    };
    CHECK(count == 3);
    for (size_t index = 0; index < sizeof tests / sizeof *tests; index++) {
        if (!is(words[1], tests[index].name)) continue;
        ErdwerkProject* project;
        OK(erdwerk_project_open(words[2], &project));
        tests[index].test(project, words[2]);
        OK(erdwerk_project_free(project));
        return 0;
    }
    return 2;
}
