// Promise: a game in C is told what each node shows, and follows edits without naming any art.

#define _GNU_SOURCE
#include "check.h"

#include <unistd.h>

static bool plays(const ErdwerkNode* node, const char* animation) {
    for (size_t index = 0; index < node->animation_count; index++)
        if (is(node->animations[index].name, animation) && node->animations[index].weight > 0.5f) return true;
    return false;
}

static const ErdwerkParticles* emitting(const ErdwerkFrame* frame, const char* system) {
    for (size_t index = 0; index < frame->particles_count; index++)
        if (is(frame->particles[index].system, system)) return &frame->particles[index];
    return NULL;
}

static ErdwerkFrame watch(ErdwerkRun* run, ErdwerkView* view, int frames) {
    for (; frames > 1; frames--) play(run, 1), advance(view);
    play(run, 1);
    return advance(view);
}

void presentation(ErdwerkProject* project, const char* folder) {
    (void)folder;
    ErdwerkRun* run;
    ErdwerkView* view;
    OK(erdwerk_run_start_empty(project, 0, 0, 1, &run));
    OK(erdwerk_view_new(run, false, &view));
    OK(erdwerk_run_keep_past(run, 1 << 24));
    const ErdwerkUnitId tank = spawn(run, "Tank", "tank", 5, 1);
    OK(erdwerk_board(run, spawn(run, "Scout", "scout", 2, 1), tank, "driver"));
    ErdwerkFrame frame = watch(run, view, 100);
    const ErdwerkNode hull = *node_of(&frame, "Tank", "hull");
    CHECK(is(hull.mesh, "TankHull.mesh") && !hull.material && hull.visible && hull.bone_count > 0);
    CHECK(hull.unit == tank && hull.transform.position[0] == 5 && hull.team_colour[0] > 0.9f && plays(&hull, "Tick"));
    CHECK(!node_of(&frame, "Tank", "muzzle")->mesh && frame.seconds == (float)ERDWERK_FRAME_SECONDS);
    const ErdwerkNode* last = &frame.nodes[frame.node_count - 1];
    CHECK(is(last->object, "ScoutDriver") && last->unit == tank);

    // A state plays its start, then its middle, and its end when it is over.
    OK(erdwerk_drive(run, tank, (ErdwerkPoint){5, 0, -100}));
    frame = watch(run, view, 1);
    const ErdwerkParticles* exhaust = emitting(&frame, "Kit/Exhaust");
    CHECK(exhaust && exhaust->starts);
    const uint64_t exhaust_id = exhaust->id;
    frame = watch(run, view, 6);
    CHECK(plays(node_of(&frame, "Tank", "hull"), "Lurch") && !emitting(&frame, "Kit/Exhaust")->starts);
    frame = watch(run, view, 60);
    CHECK(plays(node_of(&frame, "Tank", "hull"), "Rumble") || plays(node_of(&frame, "Tank", "hull"), "Sway"));
    CHECK(node_of(&frame, "Tank", "hull")->id == hull.id);
    const float* offset = node_of(&frame, "Tank", "left track")->uv_offset;
    CHECK(offset[0] != 0 || offset[1] != 0);
    OK(erdwerk_stop(run, tank));
    for (int count = 0; emitting(&frame, "Kit/Exhaust") && count < 200; count++) frame = watch(run, view, 1);
    CHECK(memmem(frame.stopped, frame.stopped_count * sizeof exhaust_id, &exhaust_id, sizeof exhaust_id));
    frame = watch(run, view, 6);
    CHECK(plays(node_of(&frame, "Tank", "hull"), "Brake"));

    // Aiming to the left turns the turret, and the shell is seen.
    OK(erdwerk_bombard(run, tank, (ErdwerkPoint){-15, 0, unit_of(run, tank).position.z}));
    for (int count = 0; frame.streak_count == 0 && count < 200; count++) frame = watch(run, view, 1);
    CHECK(frame.streak_count > 0 &&
          node_of(&frame, "Tank", "muzzle")->transform.position[0] < hull.transform.position[0] - 2);

    OK(erdwerk_damage(run, tank, 1000, NULL));
    frame = watch(run, view, 2);
    CHECK(is(node_of(&frame, "Tank", "hull")->material, "Kit/Burnt"));
    frame = watch(run, view, 60);
    CHECK(!node_of(&frame, "Tank", "hull") && node_of(&frame, "TankWreck", "hull")->unit == tank);

    const size_t running = frame.particles_count;
    OK(erdwerk_run_seek(run, 100));
    frame = advance(view);
    CHECK(frame.has_jumped && frame.seconds == 0 && node_of(&frame, "Tank", "hull"));
    CHECK(running > 0 && frame.stopped_count == running);
    OK(erdwerk_view_free(view));
    OK(erdwerk_run_free(run));
}

static ErdwerkFile file_named(ErdwerkView* view, const char* name, const char* ending) {
    char wanted[200];
    ErdwerkFile file;
    snprintf(wanted, sizeof wanted, "%s%s", name, ending);
    for (size_t index = 0;; index++) {
        OK(erdwerk_view_file(view, index, &file));
        if (is(file.name, wanted)) return file;
    }
}

void ogre_files(ErdwerkProject* project, const char* folder) {
    (void)folder;
    ErdwerkRun* run;
    ErdwerkView* view;
    const char* const* ids;
    size_t count, meshes = 0;
    OK(erdwerk_run_start_empty(project, 0, 0, 1, &run));
    OK(erdwerk_view_new(run, true, &view));
    OK(erdwerk_project_objects(project, &ids, &count));
    for (size_t index = 0; index < count; index++) spawn(run, ids[index], ids[index], 20.0 * (double)index, 0);
    ErdwerkFrame frame = watch(run, view, 1);
    for (const ErdwerkNode* node = frame.nodes; node != frame.nodes + frame.node_count; node++) {
        if (!node->mesh) continue;
        const ErdwerkFile file = file_named(view, node->mesh, "");
        CHECK(memmem(file.bytes, file.size, "[MeshSerializer_v1.8]", 21));
        meshes++;
    }
    CHECK(meshes > count && frame.particles_count > 0);
    for (size_t index = 0; index < frame.particles_count; index++)
        file_named(view, frame.particles[index].system, ".particle");
    file_named(view, frame.streak_material, ".material");

    // Another unit of the team needs no new file. One of another team does.
    const size_t before = frame.file_count;
    spawn(run, "Tank", "friend", -20, 0);
    CHECK(advance(view).file_count == before);
    spawn(run, "Tank", "foe", -40, 1);
    CHECK(advance(view).file_count > before);
    OK(erdwerk_view_free(view));
    OK(erdwerk_run_free(run));
}

// Saves a file as an editor does, by renaming, and waits until the project has taken it in.
static void save(ErdwerkProject* project, const char* folder, const char* name, const char* text) {
    CHECK(chdir(folder) == 0);
    FILE* file = fopen(".new", "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0 && rename(".new", name) == 0);
    size_t changed = 0;
    for (int tries = 0; changed == 0; tries++) {
        CHECK(tries < 6000 && usleep(10000) == 0);
        OK(erdwerk_project_reload(project, &changed));
    }
}

static bool has_error(const ErdwerkProblem* problems, size_t count, const char* file) {
    for (size_t index = 0; index < count; index++)
        if (problems[index].severity == ERDWERK_SEVERITY_ERROR && strstr(problems[index].file, file)) return true;
    return false;
}

#define HUT "type = 'building'\nvulnerable = true\n"
#define WALL "[[node]]\nname = 'wall'\nrole = 'body'\nmesh = 'Wheel.mesh'\nmaterial_mapping.idle = 'Wood'\n"
#define WOOD(colour) "material Wood\n{\ntechnique\n{\npass\n{\ndiffuse " colour "\n}\n}\n}\n"

void edits(ErdwerkProject* project, const char* folder) {
    ErdwerkRun* run;
    ErdwerkView* view;
    const ErdwerkProblem* problems;
    size_t count;
    OK(erdwerk_run_start_empty(project, 0, 0, 1, &run));
    OK(erdwerk_view_new(run, true, &view));
    OK(erdwerk_project_reload(project, &count));
    save(project, folder, "art/Wood.material", WOOD("1 0 0"));
    save(project, folder, "objects/Hut.object.toml", HUT "hit_points = 10\n" WALL);
    const ErdwerkUnitId hut = spawn(run, "Hut", "hut", 0, 0);
    CHECK(advance(view).nodes[0].transform.position[1] == 0);

    save(project, folder, "objects/Hut.object.toml", HUT "hit_points = 50\n" WALL "position = [0, 2, 0]\n");
    CHECK(advance(view).nodes[0].transform.position[1] == 2 && unit_of(run, hut).hit_points == 50);

    save(project, folder, "art/Wood.material", WOOD("0 0.25 0"));
    const ErdwerkFile script = file_named(view, advance(view).nodes[0].material, ".material");
    CHECK(memmem(script.bytes, script.size, "diffuse 0 0.25 0", 16));

    // A half-typed file is reported, and its last good version goes on.
    save(project, folder, "objects/Hut.object.toml", HUT "hit_points = \n");
    OK(erdwerk_run_problems(run, &problems, &count));
    CHECK(has_error(problems, count, "Hut.object.toml") && problems[count - 1].line == 3);
    OK(erdwerk_project_check(project, &problems, &count));
    CHECK(has_error(problems, count, "Hut.object.toml"));
    CHECK(watch(run, view, 1).nodes[0].mesh && unit_of(run, hut).hit_points == 50);
    OK(erdwerk_view_free(view));
    OK(erdwerk_run_free(run));
}

// A variant arrives whole, and follows the edits of its parent.
void variants(ErdwerkProject* project, const char* folder) {
    ErdwerkRun* run;
    ErdwerkView* view;
    const char* json;
    size_t changed;
    OK(erdwerk_run_start_empty(project, 0, 0, 1, &run));
    OK(erdwerk_view_new(run, true, &view));
    OK(erdwerk_project_reload(project, &changed));
    save(project, folder, "art/Wood.material", WOOD("1 0 0"));
    save(project, folder, "objects/Hut.object.toml", HUT "hit_points = 10\n" WALL);
    save(project, folder, "objects/Dark.object.toml",
         "extends = 'Hut'\n[[node]]\nname = 'wall'\ntint = [0.5, 0.5, 0.5]\n");
    OK(erdwerk_project_object_json(project, "Dark", &json));
    CHECK(strstr(json, "\"hit_points\":10,") && strstr(json, "\"mesh\":\"Wheel.mesh\""));

    const ErdwerkUnitId dark = spawn(run, "Dark", "dark", 0, 0);
    const ErdwerkFile script = file_named(view, advance(view).nodes[0].material, ".material");
    CHECK(unit_of(run, dark).hit_points == 10 && memmem(script.bytes, script.size, "diffuse 0.5 0 0", 15));

    save(project, folder, "objects/Hut.object.toml", HUT "hit_points = 50\n" WALL "position = [0, 2, 0]\n");
    OK(erdwerk_project_object_json(project, "Dark", &json));
    CHECK(strstr(json, "\"hit_points\":50,") && unit_of(run, dark).hit_points == 50);
    CHECK(advance(view).nodes[0].transform.position[1] == 2);
    OK(erdwerk_view_free(view));
    OK(erdwerk_run_free(run));
}
