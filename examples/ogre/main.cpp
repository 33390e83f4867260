// A small game on Erdwerk's C API and Ogre. This file reads the command line.

#include "game.h"

#include <cinttypes>
#include <cstdio>

static const char* const USAGE = R"(usage: erdwerk-ogre [PROJECT [SCENE]] [OPTION]...

Plays a scene of a project: by default scenes/battle.scene.toml of the built-in starter.

  --frames N                      play N frames at full speed, and end
  --picture FILE.png              save the last picture
  --size WxH                      of the window; 1280x720 by default
  --camera X,Y,Z,YAW,PITCH,DIST   the point looked at, and from where, in metres and degrees)";

struct Options {
    std::vector<std::string> paths;
    std::optional<unsigned> frames;
    std::string picture;
    unsigned width = 1280, height = 720;
    std::optional<Orbit> camera;
};

// Nothing if the command line makes no sense.
static std::optional<Options> parse(int count, char** words) {
    Options options;
    for (int index = 1; index < count; index++) {
        const std::string word = words[index];
        if (word[0] != '-') {
            options.paths.push_back(word);
            continue;
        }
        const char* value = ++index < count ? words[index] : "";
        bool isGood = false;
        if (word == "--frames") {
            isGood = value[0] != '-' && std::sscanf(value, "%u", &options.frames.emplace()) == 1;
        } else if (word == "--picture") {
            options.picture = value;
            isGood = !options.picture.empty();
        } else if (word == "--size") {
            isGood = std::sscanf(value, "%4ux%4u", &options.width, &options.height) == 2;
        } else if (word == "--camera") {
            Orbit& it = options.camera.emplace();
            const int found = std::sscanf(value, "%f,%f,%f,%f,%f,%f", &it.target.x, &it.target.y, &it.target.z, &it.yaw,
                                          &it.pitch, &it.distance);
            isGood = found == 6 && it.distance > 0;
        }
        if (!isGood) return {};
    }
    if (options.paths.size() > 2) return {};
    return options;
}

static void show(const Options& options, ErdwerkProject* project, ErdwerkRun* run) {
    Window window(options.width, options.height);
    Game game(window, project, run);
    // The first frame brings the scene's units.
    if (options.frames != 0u) game.step();
    game.look(options.camera);
    if (options.frames) {
        for (unsigned frame = 1; frame < *options.frames; frame++) {
            game.step();
            if (frame % 100 == 0 && !game.draw()) break;
        }
    } else {
        game.play();
    }
    if (options.picture.empty()) return;
    game.draw();
    window.savePicture(options.picture);
}

int main(int count, char** words) try {
    const std::optional<Options> options = parse(count, words);
    if (!options) {
        std::cerr << USAGE << std::endl;
        return 2;
    }
    const std::vector<std::string>& paths = options->paths;
    ErdwerkProject* project;
    ErdwerkRun* run;
    check(paths.empty() ? erdwerk_project_starter(&project) : erdwerk_project_open(paths[0].c_str(), &project));
    check(erdwerk_run_start(project, paths.size() == 2 ? paths[1].c_str() : "scenes/battle.scene.toml", &run));

    show(*options, project, run);

    uint64_t frame, hash;
    check(erdwerk_run_frame(run, &frame));
    check(erdwerk_run_hash(run, &hash));
    std::printf("Frame %" PRIu64 ", hash %016" PRIx64 "\n", frame, hash);
    check(erdwerk_run_free(run));
    check(erdwerk_project_free(project));
} catch (const std::exception& error) {
    std::cerr << error.what() << std::endl;
    return 1;
}
