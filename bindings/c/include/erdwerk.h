// Erdwerk's C API. `cargo xtask codegen` writes this file, with cbindgen.
//
// - A call returns ERDWERK_STATUS_OK or an error, which erdwerk_last_error() puts into words. It
//   writes its results through its last arguments, and only if it succeeds.
// - Handles are opaque. Any thread may use one; calls on the same handle take turns.
// - Text is UTF-8 and ends in NUL. The library copies what it is given.
// - Lists and text that a call gives belong to its handle. They last until the same function is
//   next called on that handle, or the handle is freed.
// - Units are placed in metres, with Y up; at a heading of 0 they face -Z. The landscape counts
//   pixels from its top left corner, and its bottom left corner is the origin of the metres.

#ifndef ERDWERK_H
#define ERDWERK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The length of a frame in seconds.
#define ERDWERK_FRAME_SECONDS 0.028

// The index that stands for no material.
#define ERDWERK_SKY -1

// How a call ended.
typedef enum {
    // It worked.
    ERDWERK_STATUS_OK = 0,
    // A handle, a text or a pointer for a result is null.
    ERDWERK_STATUS_NULL = 1,
    // A handle has been freed, is of another kind, or never was one.
    ERDWERK_STATUS_BAD_HANDLE = 2,
    // An index is past the end, or a unit's id is that of no unit.
    ERDWERK_STATUS_BAD_INDEX = 3,
    // A text is not UTF-8.
    ERDWERK_STATUS_BAD_TEXT = 4,
    // A project, a scene, an object or a snapshot cannot be read.
    ERDWERK_STATUS_BAD_CONTENT = 5,
    // What was asked for cannot be done, and nothing has changed.
    ERDWERK_STATUS_REFUSED = 6,
    // A fault in Erdwerk. The handle can only be freed.
    ERDWERK_STATUS_PANIC = 7,
} ErdwerkStatus;

// How much a problem matters.
typedef enum {
    // Something does not work.
    ERDWERK_SEVERITY_ERROR,
    // Something works, but probably not as it was meant to.
    ERDWERK_SEVERITY_WARNING,
    // Something is worth knowing.
    ERDWERK_SEVERITY_NOTE,
} ErdwerkSeverity;

// The kinds of event. Later versions may add others.
typedef enum {
    // The unit appeared, as the object `name`.
    ERDWERK_EVENT_KIND_SPAWNED,
    // It reached the place that it was sent to.
    ERDWERK_EVENT_KIND_ARRIVED,
    // It took the seat `name` of `other`.
    ERDWERK_EVENT_KIND_BOARDED,
    // It is out of its seat in `other`.
    ERDWERK_EVENT_KIND_LEFT,
    // The driver looks out.
    ERDWERK_EVENT_KIND_LOOKED_OUT,
    // It got the turret `other`, in the slot `amount`.
    ERDWERK_EVENT_KIND_INSTALLED,
    // Its gun number `amount` fired from `position`, at `other` if at anybody.
    ERDWERK_EVENT_KIND_FIRED,
    // Its shot struck `other` or the ground at `position`, with the blast radius `amount`.
    ERDWERK_EVENT_KIND_HIT,
    // It lost `amount` hit points.
    ERDWERK_EVENT_KIND_DAMAGED,
    // It has all of its hit points again.
    ERDWERK_EVENT_KIND_REPAIRED,
    // It caught fire.
    ERDWERK_EVENT_KIND_IGNITED,
    // Its fire was put out.
    ERDWERK_EVENT_KIND_QUENCHED,
    // It has no hit points left, and is not destructible.
    ERDWERK_EVENT_KIND_DISABLED,
    // It began to die.
    ERDWERK_EVENT_KIND_DESTROYED,
    // It became the wreckage `name`.
    ERDWERK_EVENT_KIND_WRECKED,
    // It no longer exists.
    ERDWERK_EVENT_KIND_REMOVED,
    // It keeps an order, but cannot act on it yet.
    ERDWERK_EVENT_KIND_ORDER_HELD,
    // It gave an order up.
    ERDWERK_EVENT_KIND_ORDER_FAILED,
    // The landscape gave off a puff of smoke, `amount` pixels in size.
    ERDWERK_EVENT_KIND_SMOKE,
    // The landscape made the sound `name`.
    ERDWERK_EVENT_KIND_SOUND,
    // A material's script made the particle `name`.
    ERDWERK_EVENT_KIND_PARTICLE,
    // A pixel caught fire.
    ERDWERK_EVENT_KIND_IGNITION,
    // Digging or blasting freed `amount` of the object `name`.
    ERDWERK_EVENT_KIND_YIELD,
} ErdwerkEventKind;

// A folder with materials, objects and scenes.
typedef struct ErdwerkProject ErdwerkProject;

// A scene while it is played.
typedef struct ErdwerkRun ErdwerkRun;

// What is seen of a run's units. It only reads, so it cannot change how a battle ends.
typedef struct ErdwerkView ErdwerkView;

// Something that is wrong with the content.
typedef struct {
    // How much it matters.
    ErdwerkSeverity severity;
    // Its stable name, which `erdwerk explain` takes.
    const char *code;
    // The file at fault.
    const char *file;
    // The line there, from 1; 0 if it has none.
    size_t line;
    // Place, cause and remedy in one line.
    const char *text;
} ErdwerkProblem;

// Names one unit of a run for good: its wreck keeps the id, and no later unit gets it.
typedef uint64_t ErdwerkUnitId;

// A place in the world, in metres.
typedef struct {
    // To the right.
    double x;
    // Up.
    double y;
    // Towards the viewer of a landscape.
    double z;
} ErdwerkPoint;

// Something that happened. Fields that its kind does not mention are 0 or null.
typedef struct {
    // What it was.
    ErdwerkEventKind kind;
    // The unit that did it, or that it happened to; none for the landscape's events.
    ErdwerkUnitId unit;
    // See its kind.
    ErdwerkUnitId other;
    // See its kind. Otherwise it is where the unit is now, or the middle of the pixel.
    ErdwerkPoint position;
    // See its kind.
    double amount;
    // See its kind.
    const char *name;
    // A line for a log. Null for the landscape's events, and for effects that come and go.
    const char *text;
} ErdwerkEvent;

// A unit, as game logic sees it.
typedef struct {
    // Its id.
    ErdwerkUnitId id;
    // What the scene or the game calls it. Null for effects, decals and unnamed turrets.
    const char *name;
    // The id of its object; of a wreck, the wreckage's.
    const char *object;
    // Its object's `type`, such as `robot` or `vehicle`.
    const char *kind;
    // Its most urgent state, such as `move` or `idle`.
    const char *state;
    // Whose side it is on.
    int32_t team;
    // How many it has left.
    double hit_points;
    // How many it has when whole.
    double max_hit_points;
    // Where its origin is.
    ErdwerkPoint position;
    // Degrees about Y: 0 faces -Z, and 90 faces -X.
    double heading;
    // The least and the greatest corner of its bounding shape, in its own space.
    ErdwerkPoint bounds[2];
    // The unit that it sits in or is installed on, if any.
    ErdwerkUnitId carrier;
    // Whom its guns are on, if anybody.
    ErdwerkUnitId target;
    // Whether it is in the open, and not in a seat.
    bool is_outside;
} ErdwerkUnit;

// The size of a run's landscape. All is 0 on flat ground.
typedef struct {
    // In pixels.
    uint32_t width;
    // In pixels.
    uint32_t height;
    // The scale at which units stand on it.
    double pixels_per_metre;
    // How many materials there are.
    size_t material_count;
} ErdwerkLandscape;

// One of the landscape's materials.
typedef struct {
    // Its name, such as `Water`.
    const char *name;
    // From 25 it is liquid, and from 50 solid.
    int32_t density;
    // How many of its pixels lie in the landscape.
    uint64_t resting;
    // How many are in the air.
    uint64_t loose;
} ErdwerkMaterial;

// What a ray meets.
typedef struct {
    // Whether it meets anything solid. If not, the pixel is its end.
    bool is_hit;
    // The column of the first solid pixel.
    int32_t x;
    // Its row.
    int32_t y;
} ErdwerkRayHit;

// The top left corner of a pixel.
typedef struct {
    // The pixel's column.
    int32_t x;
    // Its row.
    int32_t y;
} ErdwerkCorner;

// A line that runs clockwise around the ground. It ends on its own first corner, or on that of a
// line in a neighbouring tile.
typedef struct {
    // In order.
    const ErdwerkCorner *corners;
    // How many there are.
    size_t corner_count;
} ErdwerkLine;

// The outline of the solid ground in one tile. It replaces all that the tile had.
typedef struct {
    // The tile's top left corner.
    ErdwerkCorner tile;
    // None if it has lost its outline.
    const ErdwerkLine *lines;
    // How many there are.
    size_t line_count;
} ErdwerkOutline;

// Rows of pixels from the top down, with no gaps. A pixel is four bytes: red, green, blue, alpha.
typedef struct {
    // The top left pixel.
    const uint8_t *pixels;
    // In pixels.
    uint32_t width;
    // In pixels.
    uint32_t height;
} ErdwerkImage;

// A rectangle of pixels.
typedef struct {
    // The left edge.
    uint32_t x;
    // The top edge.
    uint32_t y;
    // At least 1.
    uint32_t width;
    // At least 1.
    uint32_t height;
} ErdwerkTile;

// A loose pixel, a flame or a puff of smoke: a parallelogram filled with a part of the atlas.
typedef struct {
    // In the landscape's pixels, where its top left, top right, bottom right and bottom left go.
    float corners[4][2];
    // The part's left, top, right and bottom in the atlas, from 0 to 1.
    float uv[4];
    // Multiplies the atlas's colours.
    uint8_t tint[4];
} ErdwerkSprite;

// How the landscape looks now.
typedef struct {
    // Sky, background and all that lies still.
    ErdwerkImage terrain;
    // The parts of the terrain that have changed since the last call; at first, all of it.
    const ErdwerkTile *changed;
    // How many there are.
    size_t changed_count;
    // What is drawn over the terrain, from back to front.
    const ErdwerkSprite *sprites;
    // How many there are.
    size_t sprite_count;
    // The picture that sprites are cut from.
    ErdwerkImage atlas;
    // Whether that has changed since the last call.
    bool is_atlas_new;
} ErdwerkPicture;

// Scales, then turns, then moves. A mirror has a negative scale.
typedef struct {
    // In metres.
    float position[3];
    // A quaternion: x, y, z and w.
    float orientation[4];
    // Along its own axes.
    float scale[3];
} ErdwerkTransform;

// An animation of a node's mesh, at a moment and a weight.
typedef struct {
    // What the mesh calls it.
    const char *name;
    // Seconds from its start.
    float time;
    // 1 for its whole effect. What all of them leave over belongs to the rest pose.
    float weight;
} ErdwerkAnimation;

// What one node of a unit, or of its crew, shows now.
typedef struct {
    // Tells it from all other nodes, and stays the same from frame to frame.
    uint64_t id;
    // The unit that it belongs to; for a crew or a turret, the carrier.
    ErdwerkUnitId unit;
    // The id of the object that defines it.
    const char *object;
    // Its name there.
    const char *name;
    // Its mesh. Null if it only marks a place.
    const char *mesh;
    // A material that replaces all of the mesh's own, or null.
    const char *material;
    // Where the node is in the world: animated, aimed and rolled.
    ErdwerkTransform transform;
    // Where its mesh is in the world, which takes in the node's `pivot`.
    ErdwerkTransform mesh_transform;
    // The animations to blend.
    const ErdwerkAnimation *animations;
    // How many there are.
    size_t animation_count;
    // What they add up to, with the turns of aiming and rolling: each bone relative to its parent.
    const ErdwerkTransform *bones;
    // How many there are.
    size_t bone_count;
    // Added to the texture coordinates, so that a track runs.
    float uv_offset[2];
    // What its tint map shows. Ogre's files have it painted in.
    float team_colour[3];
    // From 0, unseen, to 1.
    float opacity;
    // False for a hidden gun and the nodes below it.
    bool visible;
    // Whether it casts a shadow.
    bool casts_shadow;
    // Whether it lies on the ground, under all else that is transparent.
    bool is_decal;
} ErdwerkNode;

// A particle system that emits from a node.
typedef struct {
    // Tells it from all others.
    uint64_t id;
    // The name of its definition.
    const char *system;
    // Where it is in the world now.
    ErdwerkTransform transform;
    // Whether it starts in this frame.
    bool starts;
} ErdwerkParticles;

// A tracer, a beam, a shell or a rocket: a glowing line that faces the camera.
typedef struct {
    // In the world.
    float ends[2][3];
    // In metres.
    float width;
    // Red, green, blue and alpha.
    float colour[4];
    // Whether it is a whole soft dot, stretched, or only that dot's middle row.
    bool tapers;
} ErdwerkStreak;

// A place at which a particle system emits during this frame only: a rocket, or a burning unit.
typedef struct {
    // `Trail` or `Flame`, or Ogre's name for it.
    const char *system;
    // In the world.
    float position[3];
} ErdwerkSpray;

// All that is to be seen of a run's units now.
typedef struct {
    // The time that has been played since the last call, by which particles move on.
    float seconds;
    // Whether the run has gone to another frame meanwhile, so that all particles should vanish.
    bool has_jumped;
    // Unit by unit. A node that is no longer among them is gone.
    const ErdwerkNode *nodes;
    // How many there are.
    size_t node_count;
    // The ids of the particle systems to stop, before any are started. Their particles live on.
    const uint64_t *stopped;
    // How many there are.
    size_t stopped_count;
    // The particle systems that emit.
    const ErdwerkParticles *particles;
    // How many there are.
    size_t particles_count;
    // From back to front.
    const ErdwerkStreak *streaks;
    // How many there are.
    size_t streak_count;
    // The material of streaks in a view for Ogre; otherwise null.
    const char *streak_material;
    // Where rockets smoke and units burn.
    const ErdwerkSpray *sprays;
    // How many there are.
    size_t spray_count;
    // How many files `erdwerk_view_file` has by now. All that the frame names is among them.
    size_t file_count;
} ErdwerkFrame;

// A mesh, a skeleton, a texture or a script, in a form that Ogre loads.
typedef struct {
    // It always stands for the same bytes. The script of a material or a particle system `X` is
    // `X.material` or `X.particle`, and comes before those that use it.
    const char *name;
    // They last as long as the view.
    const uint8_t *bytes;
    // How many there are.
    size_t size;
} ErdwerkFile;

// The id of no unit.
#define ERDWERK_NO_UNIT 0

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why the last call that failed on this thread did so; empty if none has. The text lasts until the
// next one fails.
const char *erdwerk_last_error(void);

// Opens the project that a folder, a file or a pack belongs to.
ErdwerkStatus erdwerk_project_open(const char* path, ErdwerkProject **project);

// Opens the starter project, which is built into the library.
ErdwerkStatus erdwerk_project_starter(ErdwerkProject **project);

// Closes a project. Its runs go on, but take in no more edits.
ErdwerkStatus erdwerk_project_free(ErdwerkProject *project);

// All that `erdwerk check` finds in the project.
ErdwerkStatus erdwerk_project_check(ErdwerkProject *project, const ErdwerkProblem **problems, size_t *count);

// The ids of the project's objects.
ErdwerkStatus erdwerk_project_objects(ErdwerkProject *project, const char *const **ids, size_t *count);

// An object as `erdwerk export` writes it to JSON: with all that it inherits, every default, and
// its guns.
ErdwerkStatus erdwerk_project_object_json(ErdwerkProject *project, const char* id, const char **json);

// Takes the files that were saved since the last call into the project's runs, and says how many
// there were. The first call starts the watching. It does not wait, so call it every frame.
//
// Of a broken file the last good version plays on, and `erdwerk_run_problems` gives the error.
// This call fails only if the system refuses to watch, and then only once.
ErdwerkStatus erdwerk_project_reload(ErdwerkProject *project, size_t *changed);

// Starts a scene file or a scenario at frame 0. A relative path starts at the project's folder.
ErdwerkStatus erdwerk_run_start(ErdwerkProject *project, const char* scene, ErdwerkRun **run);

// Starts with no units, on a landscape that is all sky. With a width and a height of 0 it has
// flat ground instead.
ErdwerkStatus erdwerk_run_start_empty(ErdwerkProject *project,
                                      uint32_t width,
                                      uint32_t height,
                                      uint64_t seed,
                                      ErdwerkRun **run);

// Ends a run. Its views can then only be freed.
ErdwerkStatus erdwerk_run_free(ErdwerkRun *run);

// Plays one frame.
ErdwerkStatus erdwerk_run_step(ErdwerkRun *run);

// How many frames have been played.
ErdwerkStatus erdwerk_run_frame(ErdwerkRun *run, uint64_t *frame);

// The hash of the whole state, which `erdwerk simulate` prints in hexadecimal.
ErdwerkStatus erdwerk_run_hash(ErdwerkRun *run, uint64_t *hash);

// Takes the problems that have come up since the last call, or since the start.
ErdwerkStatus erdwerk_run_problems(ErdwerkRun *run, const ErdwerkProblem **problems, size_t *count);

// Sets how many threads the landscape may use; 0, the default, is one for each core. No result
// depends on it.
ErdwerkStatus erdwerk_run_set_threads(ErdwerkRun *run, uint8_t threads);

// The state as a snapshot, in the format of `erdwerk simulate --save`.
ErdwerkStatus erdwerk_run_save(ErdwerkRun *run, const uint8_t **bytes, size_t *size);

// Goes on from a snapshot of the same scene, and keeps no past until it is told to again. One that
// is damaged changes nothing.
//
// # Safety
//
// `bytes` points to `size` bytes.
ErdwerkStatus erdwerk_run_resume(ErdwerkRun *run, const uint8_t *bytes, size_t size);

// Keeps the frames from now on, within `budget` bytes, so that `erdwerk_run_seek` can reach them.
ErdwerkStatus erdwerk_run_keep_past(ErdwerkRun *run, size_t budget);

// Goes back, or forward again, to a frame that is kept. The orders that were given after it run
// again, until a new one is given.
ErdwerkStatus erdwerk_run_seek(ErdwerkRun *run, uint64_t frame);

// What happened in the last frame that was played, and through the calls just before it.
ErdwerkStatus erdwerk_events(ErdwerkRun *run, const ErdwerkEvent **events, size_t *count);

// Adds a unit of any object, under a name that no other has had. If its place is taken, it appears
// at the nearest free one.
ErdwerkStatus erdwerk_spawn(ErdwerkRun *run,
                            const char* object,
                            const char* name,
                            ErdwerkPoint position,
                            double heading,
                            int32_t team,
                            ErdwerkUnitId *unit);

// Puts an object into a turret slot of `carrier`, as a unit of its own with a new name.
ErdwerkStatus erdwerk_install(ErdwerkRun *run,
                              ErdwerkUnitId carrier,
                              const char* object,
                              uint32_t slot,
                              const char* name,
                              ErdwerkUnitId *turret);

// Sends a unit straight to a place. Like every order, it is kept if it only has to wait.
ErdwerkStatus erdwerk_drive(ErdwerkRun *run, ErdwerkUnitId unit, ErdwerkPoint to);

// Sends a robot into a seat, which is `driver` or `passenger:N`.
ErdwerkStatus erdwerk_board(ErdwerkRun *run, ErdwerkUnitId robot, ErdwerkUnitId into, const char* seat);

// Gets a robot out of its seat.
ErdwerkStatus erdwerk_leave(ErdwerkRun *run, ErdwerkUnitId robot);

// Has a unit fire at another whenever that is in range.
ErdwerkStatus erdwerk_attack(ErdwerkRun *run, ErdwerkUnitId unit, ErdwerkUnitId target);

// Has a unit fire at a place until its next order.
ErdwerkStatus erdwerk_bombard(ErdwerkRun *run, ErdwerkUnitId unit, ErdwerkPoint at);

// Has a unit heal another whenever that is in range.
ErdwerkStatus erdwerk_repair(ErdwerkRun *run, ErdwerkUnitId unit, ErdwerkUnitId target);

// Has a unit fire at the nearest one of another team that has `role`; with null, of any role.
ErdwerkStatus erdwerk_guard(ErdwerkRun *run, ErdwerkUnitId unit, const char* role);

// Takes a unit's orders back.
ErdwerkStatus erdwerk_stop(ErdwerkRun *run, ErdwerkUnitId unit);

// Takes hit points from a unit. Its armour against `damage_type` counts, unless that is null.
ErdwerkStatus erdwerk_damage(ErdwerkRun *run, ErdwerkUnitId unit, double amount, const char* damage_type);

// Sets or clears one of the project's own animation states.
ErdwerkStatus erdwerk_set_state(ErdwerkRun *run, ErdwerkUnitId unit, const char* state, bool on);

// Takes a unit out of the world, leaving no wreck.
ErdwerkStatus erdwerk_remove(ErdwerkRun *run, ErdwerkUnitId unit);

// Every unit, with turrets, seated robots, wrecks, effects and decals.
ErdwerkStatus erdwerk_units(ErdwerkRun *run, const ErdwerkUnit **units, size_t *count);

// One unit.
ErdwerkStatus erdwerk_unit(ErdwerkRun *run, ErdwerkUnitId id, ErdwerkUnit *unit);

// The unit that was given this name, which may be gone; `ERDWERK_NO_UNIT` if none was.
ErdwerkStatus erdwerk_unit_named(ErdwerkRun *run, const char* name, ErdwerkUnitId *id);

// The seat that a robot would take, for `erdwerk_board`. If none is left it is the first, whose
// refusal says why. It is null if the one is no robot or the other has no seats.
ErdwerkStatus erdwerk_seat_for(ErdwerkRun *run, ErdwerkUnitId robot, ErdwerkUnitId carrier, const char **seat);

// The size of the landscape.
ErdwerkStatus erdwerk_landscape(ErdwerkRun *run, ErdwerkLandscape *landscape);

// The material with this index. A reload may number the materials anew.
ErdwerkStatus erdwerk_material(ErdwerkRun *run, size_t index, ErdwerkMaterial *material);

// The index of the material at a pixel, or `ERDWERK_SKY`. Beyond a closed edge it is the wall's.
ErdwerkStatus erdwerk_material_at(ErdwerkRun *run, int32_t x, int32_t y, int32_t *index);

// The first solid pixel on the line from one pixel to another.
ErdwerkStatus erdwerk_ray(ErdwerkRun *run,
                          int32_t from_x,
                          int32_t from_y,
                          int32_t to_x,
                          int32_t to_y,
                          ErdwerkRayHit *hit);

// Fills a rectangle with `Water`, `Earth-earth` or `Sky`, with sky behind it.
ErdwerkStatus erdwerk_fill(ErdwerkRun *run, const char* material, int32_t x, int32_t y, int32_t width, int32_t height);

// Paints a circle with a material, and keeps the background, which `Sky` uncovers.
ErdwerkStatus erdwerk_paint(ErdwerkRun *run, const char* material, int32_t x, int32_t y, int32_t radius);

// Removes what is `DigFree` from a circle.
ErdwerkStatus erdwerk_dig(ErdwerkRun *run, int32_t x, int32_t y, int32_t radius);

// Turns what is `DigFree` in a circle into loose pixels.
ErdwerkStatus erdwerk_shake(ErdwerkRun *run, int32_t x, int32_t y, int32_t radius);

// Removes what is `BlastFree` from a circle.
ErdwerkStatus erdwerk_blast(ErdwerkRun *run, int32_t x, int32_t y, int32_t radius);

// Throws loose pixels in all directions, at up to `speed` tenths of a pixel a frame.
ErdwerkStatus erdwerk_cast(ErdwerkRun *run, const char* material, int32_t x, int32_t y, uint32_t count, int32_t speed);

// Sets the temperature, from -100 to 100, which then stays.
ErdwerkStatus erdwerk_set_temperature(ErdwerkRun *run, int32_t value);

// Sets the wind, from -100 to 100, which then stays. It blows to the right if it is positive.
ErdwerkStatus erdwerk_set_wind(ErdwerkRun *run, int32_t value);

// Sets the gravity on the landscape, in percent.
ErdwerkStatus erdwerk_set_gravity(ErdwerkRun *run, int32_t value);

// The tiles whose outline has changed since the last call; at first, or with other arguments, all
// that have one. Lines stray from the pixels by at most `tolerance`. The material `without` counts
// as no ground, unless it is null.
ErdwerkStatus erdwerk_outlines(ErdwerkRun *run,
                               float tolerance,
                               const char* without,
                               const ErdwerkOutline **outlines,
                               size_t *count);

// Moves a body, which is a polygon of `material`, so that sand piles on it and water gives way.
// With no corners in `from` the body is new, and with none in `to` it is taken out.
//
// # Safety
//
// `from` and `to` point to as many corners as their counts say.
ErdwerkStatus erdwerk_stamp(ErdwerkRun *run,
                            const char* material,
                            const ErdwerkCorner *from,
                            size_t from_count,
                            const ErdwerkCorner *to,
                            size_t to_count);

// Repaints what has changed in the landscape. The first call loads the textures.
ErdwerkStatus erdwerk_picture(ErdwerkRun *run, ErdwerkPicture *picture);

// Makes a view of a run. Its nodes name meshes, materials and particle systems as the project
// does; or, `for_ogre`, by the files that `erdwerk_view_file` gives.
ErdwerkStatus erdwerk_view_new(ErdwerkRun *run, bool for_ogre, ErdwerkView **view);

// Ends a view.
ErdwerkStatus erdwerk_view_free(ErdwerkView *view);

// Catches up with the run, and gives what is to be seen. Call it after every step, or a state that
// lasts a moment may be missed. Art that cannot be read is among `erdwerk_run_problems`.
ErdwerkStatus erdwerk_view_advance(ErdwerkView *view, ErdwerkFrame *frame);

// One of the files of a view for Ogre. They are made when they are first needed, and keep their
// indices. Each node's submeshes, maps and team colour are worked in.
ErdwerkStatus erdwerk_view_file(ErdwerkView *view, size_t index, ErdwerkFile *file);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ERDWERK_H */
