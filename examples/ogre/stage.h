// What the game adds to the picture by itself: camera, light, ground, health bars and the selection.

#ifndef STAGE_H
#define STAGE_H

#include "erdwerk_ogre.h"

#include <cmath>
#include <optional>

inline Ogre::Vector3 toOgre(ErdwerkPoint point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
}

// Where the camera is: it looks at `target`, from a direction in degrees.
struct Orbit {
    Ogre::Vector3 target = Ogre::Vector3::ZERO;
    float yaw = 0, pitch = 33, distance = 30;

    Ogre::Quaternion rotation() const {
        return Ogre::Quaternion(Ogre::Degree(yaw), Ogre::Vector3::UNIT_Y) *
               Ogre::Quaternion(Ogre::Degree(-pitch), Ogre::Vector3::UNIT_X);
    }
};

class Stage {
public:
    // A landscape is seen from the side, and flat ground from above.
    Stage(Ogre::SceneManager& scene, Ogre::RenderWindow& window, const ErdwerkLandscape& landscape)
        : isSideOn(landscape.width > 0), camera(scene.createCamera("Camera")), marks(scene.createManualObject()) {
        Ogre::SceneNode& root = *scene.getRootSceneNode();
        root.createChildSceneNode()->attachObject(camera);
        camera->setAutoAspectRatio(true);
        camera->setFOVy(Ogre::Degree(30));
        viewport = window.addViewport(camera);
        viewport->setBackgroundColour(isSideOn ? Ogre::ColourValue(0.13f, 0.15f, 0.19f)
                                               : Ogre::ColourValue(0.85f, 0.88f, 0.92f));

        scene.setAmbientLight(Ogre::ColourValue(0.58f, 0.58f, 0.6f));
        Ogre::Light* light = scene.createLight();
        light->setType(Ogre::Light::LT_DIRECTIONAL);
        light->setDiffuseColour(0.56f, 0.53f, 0.47f);
        light->setSpecularColour(light->getDiffuseColour());
        sun = root.createChildSceneNode();
        sun->attachObject(light);

        Ogre::Pass& pass = newMaterial("Marks");
        pass.getParent()->getParent()->setReceiveShadows(false);
        pass.setDepthCheckEnabled(false);
        pass.setCullingMode(Ogre::CULL_NONE);
        marks->setRenderQueueGroup(Ogre::RENDER_QUEUE_9);
        marks->setCastShadows(false);
        root.attachObject(marks);
        if (isSideOn) {
            camera->setProjectionType(Ogre::PT_ORTHOGRAPHIC);
            const Ogre::Vector3 size = toOgre({1.0 * landscape.width, 1.0 * landscape.height, 0}) /
                                       static_cast<float>(landscape.pixels_per_metre);
            orbit = {size / 2, 0, 0, distanceFor(size.x, size.y)};
        } else {
            addGround(scene);
        }
    }

    // Brings all units on flat ground into view.
    void frame(erdwerk::List<ErdwerkUnit> units) {
        Ogre::AxisAlignedBox box;
        for (const ErdwerkUnit& unit : units) {
            const float reach = toOgre(unit.bounds[0]).distance(toOgre(unit.bounds[1])) / 2;
            box.merge(Ogre::AxisAlignedBox(toOgre(unit.position) - reach, toOgre(unit.position) + reach));
        }
        if (isSideOn || box.isNull()) return;
        orbit.target = box.getCenter() + Ogre::Vector3::UNIT_Y;
        orbit.distance = distanceFor(box.getSize().x, box.getSize().y) + box.getSize().z / 3;
    }

    void update(erdwerk::List<ErdwerkUnit> units, ErdwerkUnitId selected) {
        const Ogre::Quaternion rotation = orbit.rotation();
        camera->getParentSceneNode()->setOrientation(rotation);
        camera->getParentSceneNode()->setPosition(orbit.target + rotation.zAxis() * orbit.distance);
        camera->setNearClipDistance(orbit.distance / 20);
        if (isSideOn) camera->setOrthoWindowHeight(visibleHeight());
        // As in the editor, the sun stays behind the camera's left shoulder.
        sun->setOrientation(Orbit{{}, orbit.yaw - 48, 54}.rotation());
        camera->getSceneManager()->setShadowFarDistance(orbit.distance * 1.6f);

        marks->clear();
        marks->begin("Marks");
        for (const ErdwerkUnit& unit : units) mark(unit, unit.id == selected);
        marks->end();
    }

    Ogre::Ray rayAt(int x, int y) const {
        return camera->getCameraToViewportRay(static_cast<float>(x) / static_cast<float>(viewport->getActualWidth()),
                                              static_cast<float>(y) / static_cast<float>(viewport->getActualHeight()));
    }

    // Where a ray meets the ground, or the plane of the landscape.
    std::optional<ErdwerkPoint> pointAt(const Ogre::Ray& ray) const {
        const auto [isHit, distance] =
            ray.intersects(Ogre::Plane(isSideOn ? Ogre::Vector3::UNIT_Z : Ogre::Vector3::UNIT_Y, 0));
        const Ogre::Vector3 point = ray.getPoint(distance);
        if (!isHit) return {};
        return ErdwerkPoint{point.x, isSideOn ? point.y : 0, isSideOn ? 0 : point.z};
    }

    // Moves the camera over the ground, by shares of what it sees.
    void pan(float right, float up) {
        const Orbit level = {{}, orbit.yaw, isSideOn ? 0.f : 90.f};
        orbit.target += level.rotation() * Ogre::Vector3(right, up, 0) * visibleHeight();
    }

    void turn(float yaw, float pitch) {
        if (isSideOn) return;
        orbit.yaw += yaw;
        orbit.pitch = std::clamp(orbit.pitch + pitch, 5.f, 90.f);
    }

    Orbit orbit;

private:
    float slope() const { return 2 * Ogre::Math::Tan(camera->getFOVy() / 2); }
    float visibleHeight() const { return slope() * orbit.distance; }
    float distanceFor(float width, float height) const {
        return std::max(width / camera->getAspectRatio(), height) / slope();
    }

    // An unlit one, in the colours of its vertices.
    static Ogre::Pass& newMaterial(const char* name) {
        Ogre::Pass& pass =
            *Ogre::MaterialManager::getSingleton().create(name, Ogre::RGN_DEFAULT)->getTechnique(0)->getPass(0);
        pass.setLightingEnabled(false);
        pass.setVertexColourTracking(Ogre::TVC_DIFFUSE);
        return pass;
    }

    // Grass with patches of sand.
    static void addGround(Ogre::SceneManager& scene) {
        newMaterial("Ground");
        Ogre::ManualObject& ground = *scene.createManualObject();
        const Ogre::ColourValue grass(0.6f, 0.61f, 0.44f), sand(0.7f, 0.65f, 0.5f);
        const int side = 101;
        ground.begin("Ground");
        for (int index = 0; index < side * side; index++) {
            // Squares grow with the distance, and so reach the horizon.
            const auto spread = [](int step) { return 30 * std::sinh(static_cast<float>(step - side / 2) / 12); };
            const float x = spread(index % side), z = spread(index / side);
            const float wave = std::sin(x / 7 + 2 * std::sin(z / 9)) * std::sin(z / 6 + 2 * std::sin(x / 11));
            ground.position(x, -0.02f, z);
            ground.colour(grass + (sand - grass) * (wave + 1) / 2);
            if (index % side > 0 && index >= side) ground.quad(index, index - side, index - side - 1, index - 1);
        }
        ground.end();
        ground.setCastShadows(false);
        scene.getRootSceneNode()->attachObject(&ground);

        scene.setShadowTechnique(Ogre::SHADOWTYPE_TEXTURE_MODULATIVE);
        scene.setShadowTextureSettings(2048, 1);
        scene.setShadowColour(Ogre::ColourValue(0.65f, 0.65f, 0.7f));
        scene.setShadowCameraSetup(Ogre::FocusedShadowCameraSetup::create());
    }

    // A bar of hit points over a unit that is hurt or selected, which is framed in the latter case.
    void mark(const ErdwerkUnit& unit, bool isSelected) {
        const auto share = static_cast<float>(unit.hit_points / unit.max_hit_points);
        if (!isSelected && !(unit.is_outside && share > 0 && share < 1)) return;
        const float size = visibleHeight() * 0.035f;
        const Ogre::Vector3 right = orbit.rotation().xAxis() * size, up = orbit.rotation().yAxis() * size;
        const Ogre::Vector3 middle = toOgre(unit.position) + Ogre::Vector3::UNIT_Y * (toOgre(unit.bounds[1]).y + size);
        const auto bar = [&](float from, float to, float half, Ogre::ColourValue colour) {
            for (auto [x, y] :
                 {std::pair{from, -half}, {to, -half}, {to, half}, {from, -half}, {to, half}, {from, half}}) {
                marks->position(middle + right * x + up * y);
                marks->colour(colour);
            }
        };
        if (isSelected) bar(-1.15f, 1.15f, 0.25f, Ogre::ColourValue::White);
        bar(-1.05f, 1.05f, 0.14f, Ogre::ColourValue(0.1f, 0.1f, 0.12f));
        bar(-1, 2 * share - 1, 0.09f,
            Ogre::ColourValue(std::min(2 - 2 * share, 0.9f), std::min(1.7f * share + 0.1f, 0.9f), 0.2f));
    }

    bool isSideOn;
    Ogre::Camera* camera;
    Ogre::Viewport* viewport;
    Ogre::SceneNode* sun;
    Ogre::ManualObject* marks;
};

#endif
