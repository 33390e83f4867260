// Promise: a game in C can give orders, hear what happens, go back in time and change the landscape.

#include "check.h"

// Plays until a unit has an event of this kind.
static ErdwerkEvent await(ErdwerkRun* run, ErdwerkUnitId unit, ErdwerkEventKind kind) {
    for (int frame = 0;; frame++) {
        const ErdwerkEvent* events;
        size_t count;
        CHECK(frame < 2000);
        play(run, 1);
        OK(erdwerk_events(run, &events, &count));
        for (size_t index = 0; index < count; index++)
            if (events[index].unit == unit && events[index].kind == kind) return events[index];
    }
}

void orders(ErdwerkProject* project, const char* folder) {
    (void)folder;
    ErdwerkRun* run;
    OK(erdwerk_run_start_empty(project, 0, 0, 1, &run));
    const ErdwerkUnitId scout = spawn(run, "Scout", "scout", -8, 0), tank = spawn(run, "Tank", "tank", 0, 0);
    const ErdwerkUnitId jeep = spawn(run, "Jeep", "jeep", 20, 1), fort = spawn(run, "Fort", "fort", 90, 1);
    ErdwerkUnitId found, turret;
    OK(erdwerk_unit_named(run, "tank", &found));
    OK(erdwerk_install(run, fort, "FlakTurret", 0, "flak", &turret));
    CHECK(found == tank && unit_of(run, turret).carrier == fort && is(unit_of(run, scout).kind, "robot"));

    const char* seat;
    OK(erdwerk_seat_for(run, jeep, tank, &seat));
    CHECK(seat == NULL);
    OK(erdwerk_seat_for(run, scout, tank, &seat));
    OK(erdwerk_board(run, scout, tank, seat));
    ErdwerkEvent event = await(run, scout, ERDWERK_EVENT_KIND_BOARDED);
    CHECK(event.other == tank && is(event.name, "driver") && is(event.text, "scout boards tank as driver"));

    OK(erdwerk_drive(run, tank, (ErdwerkPoint){3, 0, -4}));
    event = await(run, tank, ERDWERK_EVENT_KIND_ARRIVED);
    CHECK(event.position.x > 2.9 && event.position.z < -3.9 && !unit_of(run, scout).is_outside);

    OK(erdwerk_attack(run, tank, jeep));
    CHECK(await(run, tank, ERDWERK_EVENT_KIND_FIRED).other == jeep && unit_of(run, tank).target == jeep);
    CHECK(await(run, jeep, ERDWERK_EVENT_KIND_DAMAGED).amount > 0);
    event = await(run, jeep, ERDWERK_EVENT_KIND_WRECKED);
    CHECK(is(event.name, unit_of(run, jeep).object));

    OK(erdwerk_damage(run, tank, 100, "kinetic"));
    CHECK(unit_of(run, tank).hit_points == 375);
    OK(erdwerk_bombard(run, tank, (ErdwerkPoint){3, 0, -20}));
    CHECK(await(run, tank, ERDWERK_EVENT_KIND_HIT).position.z < -15);
    OK(erdwerk_leave(run, scout));
    CHECK(await(run, scout, ERDWERK_EVENT_KIND_LEFT).other == tank);
    OK(erdwerk_run_free(run));
}

void snapshots(ErdwerkProject* project, const char* folder) {
    (void)folder;
    ErdwerkRun *run, *other;
    OK(erdwerk_run_start(project, "scenes/battle.scene.toml", &run));
    OK(erdwerk_run_start(project, "scenes/battle.scene.toml", &other));
    OK(erdwerk_run_keep_past(run, 1 << 24));
    play(run, 200);
    const uint64_t earlier = hash_of(run);
    const uint8_t* bytes;
    size_t size;
    OK(erdwerk_run_save(run, &bytes, &size));
    play(run, 10);
    spawn(run, "Tank", "late", 50, 0);
    play(run, 90);
    const uint64_t with_late = hash_of(run);

    OK(erdwerk_run_seek(run, 200));
    CHECK(hash_of(run) == earlier);
    play(run, 100);
    CHECK(hash_of(run) == with_late);

    // Unlike a rewind, a snapshot forgets the orders that came after it.
    ErdwerkRun* both[] = {run, other};
    for (int index = 0; index < 2; index++) {
        uint64_t frame;
        OK(erdwerk_run_resume(both[index], bytes, size));
        OK(erdwerk_run_frame(both[index], &frame));
        CHECK(frame == 200 && hash_of(both[index]) == earlier);
        play(both[index], 100);
    }
    CHECK(hash_of(run) == hash_of(other) && hash_of(run) != with_late);
    OK(erdwerk_run_free(run));
    OK(erdwerk_run_free(other));
}

static ErdwerkMaterial material_at(ErdwerkRun* run, int x, int y) {
    int32_t index;
    ErdwerkMaterial material = {.name = "Sky"};
    OK(erdwerk_material_at(run, x, y, &index));
    if (index != ERDWERK_SKY) OK(erdwerk_material(run, (size_t)index, &material));
    return material;
}

// Copies the changed tiles into `copy`, which must then be the whole picture. Gives their area.
static size_t repaint(ErdwerkRun* run, uint8_t* copy, ErdwerkPicture* picture) {
    size_t area = 0;
    OK(erdwerk_picture(run, picture));
    for (const ErdwerkTile* tile = picture->changed; tile != picture->changed + picture->changed_count; tile++) {
        for (size_t y = tile->y; y < tile->y + tile->height; y++) {
            const size_t start = 4 * (y * picture->terrain.width + tile->x);
            memcpy(copy + start, picture->terrain.pixels + start, 4 * tile->width);
        }
        area += tile->width * tile->height;
    }
    CHECK(memcmp(copy, picture->terrain.pixels, 4 * picture->terrain.width * picture->terrain.height) == 0);
    return area;
}

void landscape(ErdwerkProject* project, const char* folder) {
    (void)folder;
    enum { WIDTH = 640, HEIGHT = 256 };
    static uint8_t copy[4 * WIDTH * HEIGHT];
    ErdwerkRun* run;
    ErdwerkLandscape size;
    ErdwerkMaterial none;
    ErdwerkPicture picture;
    OK(erdwerk_run_start_empty(project, WIDTH, HEIGHT, 1, &run));
    OK(erdwerk_landscape(run, &size));
    CHECK(size.width == WIDTH && size.height == HEIGHT && size.pixels_per_metre == 10);
    FAILS(erdwerk_material(run, size.material_count, &none), BAD_INDEX, "there is no material");
    FAILS(erdwerk_fill(run, "Erth", 0, 0, 1, 1), REFUSED, "Earth");
    OK(erdwerk_fill(run, "Earth", 0, 200, WIDTH, 56));
    CHECK(is(material_at(run, 5, 200).name, "Earth") && material_at(run, 5, 200).resting == WIDTH * 56);
    CHECK(repaint(run, copy, &picture) == WIDTH * HEIGHT && picture.is_atlas_new);

    const ErdwerkOutline* outlines;
    size_t count;
    ErdwerkRayHit hit;
    OK(erdwerk_outlines(run, 1, "Vehicle", &outlines, &count));
    CHECK(count >= WIDTH / 64 && outlines[0].lines[0].corner_count >= 2);
    OK(erdwerk_dig(run, 96, 200, 15));
    OK(erdwerk_ray(run, 96, 0, 96, 255, &hit));
    CHECK(hit.is_hit && hit.x == 96 && hit.y > 210);
    OK(erdwerk_ray(run, 5, INT32_MIN, 5, INT32_MAX, &hit));
    CHECK(hit.is_hit && hit.y == 200);
    OK(erdwerk_outlines(run, 1, "Vehicle", &outlines, &count));
    CHECK(count == 1 && outlines[0].tile.x == 64 && outlines[0].tile.y == 192);

    OK(erdwerk_cast(run, "Water", 96, 150, 200, 5));
    play(run, 2);
    const size_t area = repaint(run, copy, &picture);
    CHECK(area > 0 && area < WIDTH * HEIGHT / 2 && picture.sprite_count == 200 && !picture.is_atlas_new);

    // A stamp is a step like any other, so a rewind plays it again.
    const ErdwerkCorner box[] = {{300, 100}, {310, 100}, {310, 110}, {300, 110}};
    OK(erdwerk_run_keep_past(run, 1 << 24));
    FAILS(erdwerk_stamp(run, "Water", NULL, 0, box, 4), REFUSED, "Density");
    OK(erdwerk_stamp(run, "Vehicle", NULL, 0, box, 4));
    play(run, 1);
    OK(erdwerk_run_seek(run, 2));
    CHECK(is(material_at(run, 305, 105).name, "Sky"));
    play(run, 1);
    CHECK(is(material_at(run, 305, 105).name, "Vehicle") && material_at(run, 305, 105).resting == 100);
    OK(erdwerk_outlines(run, 1, "Vehicle", &outlines, &count));
    CHECK(count == 0);

    OK(erdwerk_paint(run, "Lava", 500, 190, 8));
    OK(erdwerk_cast(run, "Water", 500, 170, 50, 5));
    CHECK(await(run, ERDWERK_NO_UNIT, ERDWERK_EVENT_KIND_SOUND).position.x > 40);
    OK(erdwerk_run_free(run));
}

// From AddressSanitizer, which these tests run under.
size_t __sanitizer_get_current_allocated_bytes(void);

void long_game(ErdwerkProject* project, const char* folder) {
    (void)folder;
    ErdwerkRun* run;
    OK(erdwerk_run_start_empty(project, 0, 0, 1, &run));
    const ErdwerkUnitId scout = spawn(run, "Scout", "scout", 0, 0);
    size_t early = 0;
    for (int frame = 1; frame <= 8192; frame++) {
        OK(erdwerk_drive(run, scout, (ErdwerkPoint){frame % 7, 0, 0}));
        play(run, 1);
        if (frame == 1024) early = __sanitizer_get_current_allocated_bytes();
    }
    // Keeping the orders would take over a megabyte.
    CHECK(__sanitizer_get_current_allocated_bytes() < early + 20000);
    OK(erdwerk_run_free(run));
}
