// The game: it plays a run, and turns clicks and keys into orders. It names no mesh or animation.

#ifndef GAME_H
#define GAME_H

#include "erdwerk_ogre.h"
#include "stage.h"
#include "window.h"

#include <OgreTrays.h>

#include <chrono>
#include <iostream>
#include <thread>

using erdwerk::check;

class Game : OgreBites::InputListener {
public:
    Game(Window& window, ErdwerkProject* project, ErdwerkRun* run)
        : window(window),
          project(project),
          run(run),
          stage(*window.scene, *window.getRenderWindow(), landscape()),
          units(*window.scene, run),
          terrain(*window.scene, run) {}

    void step() {
        check(erdwerk_run_step(run));
        units.update();
        erdwerk::List<ErdwerkEvent> events;
        check(erdwerk_events(run, &events.items, &events.count));
        for (const ErdwerkEvent& event : events)
            if (event.text) std::cout << event.text << std::endl;
    }

    // Puts the camera there, or else where it sees all units.
    void look(std::optional<Orbit> orbit) {
        stage.frame(allUnits());
        stage.orbit = orbit.value_or(stage.orbit);
    }

    // Returns false once the player has quit.
    bool draw() {
        erdwerk::List<ErdwerkProblem> problems;
        check(erdwerk_run_problems(run, &problems.items, &problems.count));
        for (const ErdwerkProblem& problem : problems) {
            std::cerr << problem.text << std::endl;
            // The text starts with the file's whole path, for which the window has no room.
            notice = problem.text;
            notice.erase(0, std::string(problem.file).rfind('/') + 1);
        }
        terrain.update();
        stage.update(allUnits(), selected);
        return window.draw();
    }

    // Plays in real time until the player quits.
    void play() {
        OgreBites::TrayManager trays("Trays", window.getRenderWindow());
        trays.hideCursor();
        OgreBites::Label& label = *trays.createLabel(OgreBites::TL_BOTTOM, "Status", "", 760);
        reload();
        // Until the first picture, Ogre has no bounds for a click to hit.
        draw();
        window.addInputListener(this);
        std::cout << "Playing" << std::endl;

        using Clock = std::chrono::steady_clock;
        const auto frame =
            std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(ERDWERK_FRAME_SECONDS));
        for (auto due = Clock::now(); draw(); std::this_thread::sleep_until(due)) {
            reload();
            // A slow machine plays several steps for each picture, but does not catch up without end.
            for (due = std::max(due, Clock::now() - 10 * frame); due <= Clock::now(); due += frame)
                if (!isPaused) step();
            label.setCaption(status());
        }
        window.removeInputListener(this);
    }

private:
    ErdwerkLandscape landscape() const {
        ErdwerkLandscape size;
        check(erdwerk_landscape(run, &size));
        return size;
    }

    erdwerk::List<ErdwerkUnit> allUnits() const {
        erdwerk::List<ErdwerkUnit> all;
        check(erdwerk_units(run, &all.items, &all.count));
        return all;
    }

    // Nothing if it is gone.
    std::optional<ErdwerkUnit> find(ErdwerkUnitId id) const {
        ErdwerkUnit unit;
        if (erdwerk_unit(run, id, &unit) != ERDWERK_STATUS_OK) return {};
        return unit;
    }

    // Takes in what the editor, or any other program, has saved.
    void reload() {
        size_t changed = 0;
        if (erdwerk_project_reload(project, &changed) != ERDWERK_STATUS_OK) tell(erdwerk_last_error());
        if (changed == 0) return;
        units.update();
        tell("Reloaded");
    }

    void tell(const std::string& text) {
        notice = text;
        std::cout << text << std::endl;
    }

    std::string status() const {
        const auto unit = find(selected);
        if (!notice.empty()) return notice.size() > 90 ? notice.substr(0, notice.rfind(' ', 90)) + " ..." : notice;
        if (!unit) return "Click a unit to select it";
        return std::string(unit->name ? unit->name : unit->object) + ": right-click to move, board or attack";
    }

    // An order that is refused is no fault, but the player is told why.
    void order(ErdwerkStatus outcome) {
        notice.clear();
        if (outcome != ERDWERK_STATUS_OK) tell(erdwerk_last_error());
    }

    // Attack a foe; board or repair a friend; go to a place, or with Ctrl shoot at it.
    void orderAlong(const Ogre::Ray& ray) {
        const auto own = find(selected), other = find(units.unitAt(ray));
        const auto point = stage.pointAt(ray);
        if (!own) return;
        if (!other) {
            if (point)
                order(isCtrlHeld ? erdwerk_bombard(run, selected, *point) : erdwerk_drive(run, selected, *point));
            return;
        }
        const char* seat;
        check(erdwerk_seat_for(run, selected, other->id, &seat));
        if (isCtrlHeld || other->team != own->team)
            order(erdwerk_attack(run, selected, other->id));
        else if (seat)
            order(erdwerk_board(run, selected, other->id, seat));
        else
            order(erdwerk_repair(run, selected, other->id));
    }

    // The selected robot, or all robots in the selected carrier.
    void leaveSeats() {
        for (const ErdwerkUnit& unit : allUnits())
            if (!unit.is_outside && (unit.id == selected || unit.carrier == selected))
                order(erdwerk_leave(run, unit.id));
    }

    bool mousePressed(const OgreBites::MouseButtonEvent& event) override {
        const Ogre::Ray ray = stage.rayAt(event.x, event.y);
        isTurning = event.button == OgreBites::BUTTON_MIDDLE;
        if (event.button == OgreBites::BUTTON_RIGHT) orderAlong(ray);
        if (event.button == OgreBites::BUTTON_LEFT) {
            selected = units.unitAt(ray);
            isTurning = selected == ERDWERK_NO_UNIT;
            notice.clear();
        }
        return true;
    }

    bool mouseReleased(const OgreBites::MouseButtonEvent&) override {
        isTurning = false;
        return true;
    }

    bool mouseMoved(const OgreBites::MouseMotionEvent& event) override {
        if (isTurning) stage.turn(-0.3f * static_cast<float>(event.xrel), 0.3f * static_cast<float>(event.yrel));
        return true;
    }

    bool mouseWheelRolled(const OgreBites::MouseWheelEvent& event) override {
        stage.orbit.distance =
            std::clamp(stage.orbit.distance * std::pow(0.9f, static_cast<float>(event.y)), 2.f, 5000.f);
        return true;
    }

    bool keyReleased(const OgreBites::KeyboardEvent& event) override {
        isCtrlHeld = event.keysym.mod & OgreBites::KMOD_CTRL;
        return true;
    }

    bool keyPressed(const OgreBites::KeyboardEvent& event) override {
        isCtrlHeld = event.keysym.mod & OgreBites::KMOD_CTRL;
        switch (event.keysym.sym) {
            case 'g': order(erdwerk_guard(run, selected, nullptr)); break;
            case 'h': order(erdwerk_stop(run, selected)); break;
            case 'l': leaveSeats(); break;
            case 'f': stage.frame(allUnits()); break;
            case OgreBites::SDLK_LEFT: stage.pan(-0.1f, 0); break;
            case OgreBites::SDLK_RIGHT: stage.pan(0.1f, 0); break;
            case OgreBites::SDLK_UP: stage.pan(0, 0.1f); break;
            case OgreBites::SDLK_DOWN: stage.pan(0, -0.1f); break;
            case OgreBites::SDLK_SPACE: isPaused = !isPaused; break;
            case OgreBites::SDLK_ESCAPE: window.getRoot()->queueEndRendering(); break;
        }
        return true;
    }

    Window& window;
    ErdwerkProject* project;
    ErdwerkRun* run;
    Stage stage;
    erdwerk::Units units;
    erdwerk::Terrain terrain;
    ErdwerkUnitId selected = ERDWERK_NO_UNIT;
    // The last refusal or problem, until the player does something else.
    std::string notice;
    bool isPaused = false, isTurning = false, isCtrlHeld = false;
};

#endif
