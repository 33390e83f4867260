// The glue between Erdwerk and Ogre 1.12. Copy it into your game; it needs only erdwerk.h.
//
//     erdwerk::Units units(*sceneManager, run);
//     erdwerk::Terrain terrain(*sceneManager, run);
//     ...
//     erdwerk::check(erdwerk_run_step(run));
//     units.update();     // after every step
//     terrain.update();   // before drawing
//
// Meshes, skeletons, materials, textures and particle systems all come from the library, in memory,
// so Ogre needs no resource location for them. Have one of each class at a time, and destroy them
// before the scene manager.

#ifndef ERDWERK_OGRE_H
#define ERDWERK_OGRE_H

#include <Ogre.h>
#include <OgreParticleSystemRenderer.h>
#include <OgreScriptCompiler.h>
#include <erdwerk.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace erdwerk {

// Throws unless a call has worked.
inline void check(ErdwerkStatus status) {
    if (status != ERDWERK_STATUS_OK) throw std::runtime_error(erdwerk_last_error());
}

// One of the library's lists, for a range loop.
template <typename T>
struct List {
    const T* items = nullptr;
    size_t count = 0;
    const T* begin() const { return items; }
    const T* end() const { return items + count; }
};
template <typename T>
List(const T*, size_t) -> List<T>;

inline void place(Ogre::Node& node, const ErdwerkTransform& transform) {
    const auto [x, y, z, w] = transform.orientation;
    node.setPosition(Ogre::Vector3(transform.position));
    node.setOrientation(w, x, y, z);
    node.setScale(Ogre::Vector3(transform.scale));
}

// Without lighting, the fixed-function pipeline shows vertex colours. Ogre's shader generator does
// so only if it is told to.
inline void showVertexColours(const Ogre::MaterialPtr& material) {
    if (!material) return;
    for (Ogre::Technique* technique : material->getTechniques())
        for (Ogre::Pass* pass : technique->getPasses())
            if (!pass->getLightingEnabled()) pass->setVertexColourTracking(Ogre::TVC_DIFFUSE);
}

// Serves a view's files to Ogre, in a resource group of their own.
class Files : Ogre::ResourceLoadingListener {
public:
    static constexpr const char* GROUP = "Erdwerk";

    Files() : groups(Ogre::ResourceGroupManager::getSingleton()), next(groups.getLoadingListener()) {
        groups.createResourceGroup(GROUP);
        groups.initialiseResourceGroup(GROUP);
        groups.setLoadingListener(this);
    }
    Files(const Files&) = delete;

    ~Files() override {
        groups.setLoadingListener(next);
        Ogre::ParticleSystemManager::getSingleton().removeTemplatesByResourceGroup(GROUP);
        groups.destroyResourceGroup(GROUP);
    }

    // Takes on the files that are new, and parses the scripts among them.
    void update(ErdwerkView* view, size_t count) {
        std::vector<std::string> scripts;
        for (size_t index = files.size(); index < count; index++) {
            ErdwerkFile file;
            check(erdwerk_view_file(view, index, &file));
            files[file.name] = file;
            for (const char* ending : {".material", ".particle"})
                if (Ogre::StringUtil::endsWith(file.name, ending)) scripts.push_back(file.name);
        }
        for (const auto& name : scripts) parse(name, text(name));
    }

    // A copy of a material. Unlike a clone, it keeps what the script tells the shader generator.
    Ogre::MaterialPtr copy(const std::string& material) {
        const std::string name = material + "/" + std::to_string(copies++);
        std::string script = text(material + ".material");
        parse(name, script.replace(script.find(material), material.size(), name));
        return Ogre::MaterialManager::getSingleton().getByName(name, GROUP);
    }

private:
    std::string text(const std::string& name) const {
        const ErdwerkFile& file = files.at(name);
        return {file.bytes, file.bytes + file.size};
    }

    static void parse(const std::string& name, std::string script) {
        Ogre::DataStreamPtr stream(new Ogre::MemoryDataStream(name, script.data(), script.size()));
        Ogre::ScriptCompilerManager::getSingleton().parseScript(stream, GROUP);
    }

    Ogre::DataStreamPtr resourceLoading(const Ogre::String& name, const Ogre::String& group,
                                        Ogre::Resource* resource) override {
        const auto found = files.find(name);
        if (found == files.end()) return next ? next->resourceLoading(name, group, resource) : nullptr;
        const bool frees = false, isReadOnly = true;
        auto* bytes = const_cast<uint8_t*>(found->second.bytes);
        return std::make_shared<Ogre::MemoryDataStream>(name, bytes, found->second.size, frees, isReadOnly);
    }

    void resourceStreamOpened(const Ogre::String& name, const Ogre::String& group, Ogre::Resource* resource,
                              Ogre::DataStreamPtr& stream) override {
        if (next) next->resourceStreamOpened(name, group, resource, stream);
    }

    bool resourceCollision(Ogre::Resource* resource, Ogre::ResourceManager* manager) override {
        return !next || next->resourceCollision(resource, manager);
    }

    Ogre::ResourceGroupManager& groups;
    Ogre::ResourceLoadingListener* next;
    std::map<std::string, ErdwerkFile> files;
    unsigned copies = 0;
};

// Keeps an entity for each node that has a mesh.
class Entities {
public:
    Entities(Ogre::SceneManager& scene, Files& files) : scene(scene), files(files) {}
    Entities(const Entities&) = delete;
    ~Entities() { update({}); }

    void update(List<ErdwerkNode> nodes) {
        std::map<uint64_t, Shown> before = std::exchange(shown, {});
        for (const ErdwerkNode& node : nodes) {
            if (!node.mesh) continue;
            const auto old = before.find(node.id);
            if (old != before.end() && old->second.entity->getMesh()->getName() == node.mesh)
                shown.insert(before.extract(old));
            else if (Ogre::Entity* entity = create(node.mesh))
                shown[node.id].entity = entity;
            else
                continue;
            Shown& it = shown[node.id];
            it.unit = node.is_decal ? ERDWERK_NO_UNIT : node.unit;
            place(*it.entity->getParentSceneNode(), node.mesh_transform);
            it.entity->setVisible(node.visible);
            it.entity->setCastShadows(node.casts_shadow);
            pose(*it.entity, node);
            setMaterials(it, node);
        }
        for (auto& [id, gone] : before) {
            releaseCopies(gone);
            scene.destroySceneNode(gone.entity->getParentSceneNode());
            scene.destroyEntity(gone.entity);
        }
    }

    // The nearest unit whose meshes' boxes the ray meets.
    ErdwerkUnitId unitAt(const Ogre::Ray& ray) const {
        std::pair nearest(Ogre::Math::POS_INFINITY, ErdwerkUnitId(ERDWERK_NO_UNIT));
        for (const auto& [id, it] : shown) {
            if (it.unit == ERDWERK_NO_UNIT || !it.entity->getVisible()) continue;
            const Ogre::Affine3 toMesh = it.entity->getParentSceneNode()->_getFullTransform().inverse();
            const Ogre::Ray local(toMesh * ray.getOrigin(), toMesh.linear() * ray.getDirection());
            const auto [isHit, distance] = local.intersects(it.entity->getMesh()->getBounds());
            if (isHit) nearest = std::min(nearest, {distance, it.unit});
        }
        return nearest.second;
    }

private:
    // A material's name, whether it scrolls, and whether it fades.
    using Look = std::tuple<std::string, bool, bool>;

    struct Shown {
        Ogre::Entity* entity = nullptr;
        ErdwerkUnitId unit = ERDWERK_NO_UNIT;
        // With no name, it has its mesh's own materials.
        Look look;
        // While it scrolls or fades, each subentity has a copy of its material to itself.
        std::vector<std::pair<Ogre::MaterialPtr, Ogre::MaterialPtr>> originalsAndCopies;
    };

    // Null for a mesh that Ogre refuses, which it says in its log once.
    Ogre::Entity* create(const std::string& mesh) {
        if (refused.count(mesh)) return nullptr;
        Ogre::Entity* entity;
        try {
            entity = scene.createEntity(Ogre::MeshManager::getSingleton().load(mesh, Files::GROUP));
        } catch (const Ogre::Exception& error) {
            Ogre::LogManager::getSingleton().logError(mesh + " is not shown: " + error.getDescription());
            refused.insert(mesh);
            return nullptr;
        }
        scene.getRootSceneNode()->createChildSceneNode()->attachObject(entity);
        for (Ogre::SubEntity* part : entity->getSubEntities())
            if (hasColours(*part->getSubMesh())) showVertexColours(part->getMaterial());
        if (entity->hasSkeleton()) {
            entity->setSkipAnimationStateUpdate(true);
            for (Ogre::Bone* bone : entity->getSkeleton()->getBones()) bone->setManuallyControlled(true);
        }
        return entity;
    }

    static bool hasColours(const Ogre::SubMesh& part) {
        const Ogre::VertexData& vertices = *(part.useSharedVertices ? part.parent->sharedVertexData : part.vertexData);
        return vertices.vertexDeclaration->findElementBySemantic(Ogre::VES_DIFFUSE);
    }

    // The bones come ready, since aiming and rolling turn them too. Ogre plays only the morphs.
    static void pose(Ogre::Entity& entity, const ErdwerkNode& node) {
        for (size_t bone = 0; entity.hasSkeleton() && bone < node.bone_count; bone++)
            place(*entity.getSkeleton()->getBone(static_cast<unsigned short>(bone)), node.bones[bone]);
        if (!entity.hasVertexAnimation()) return;
        for (const auto& [name, state] : entity.getAllAnimationStates()->getAnimationStates()) state->setEnabled(false);
        for (const ErdwerkAnimation& animation : List{node.animations, node.animation_count}) {
            if (!entity.hasAnimationState(animation.name)) continue;
            Ogre::AnimationState& state = *entity.getAnimationState(animation.name);
            // An animation that fades into itself is listed twice, and Ogre has one state for both.
            state.setWeight(animation.weight + (state.getEnabled() ? state.getWeight() : 0));
            state.setEnabled(true);
            state.setLoop(false);
            state.setTimePosition(animation.time);
        }
    }

    void setMaterials(Shown& it, const ErdwerkNode& node) {
        const bool scrolls = node.uv_offset[0] != 0 || node.uv_offset[1] != 0, fades = node.opacity < 1;
        const Look look(node.material ? node.material : "", scrolls, fades);
        if (look != it.look) {
            releaseCopies(it);
            it.look = look;
            for (Ogre::SubEntity* part : it.entity->getSubEntities()) {
                const std::string name = node.material ? node.material : part->getSubMesh()->getMaterialName();
                Ogre::MaterialPtr material = Ogre::MaterialManager::getSingleton().getByName(name, Files::GROUP);
                if (scrolls || fades) {
                    auto& spare = spareCopies[{name, scrolls, fades}];
                    if (spare.empty()) spare.push_back(files.copy(name));
                    material = it.originalsAndCopies.emplace_back(material, spare.back()).second;
                    spare.pop_back();
                }
                part->setMaterial(material);
            }
        }
        for (const auto& [original, copy] : it.originalsAndCopies)
            // The shader generator adds a technique with the same passes.
            for (Ogre::Technique* technique : copy->getTechniques())
                for (Ogre::Pass* pass : technique->getPasses()) {
                    const Ogre::Pass& plain = *original->getTechnique(0)->getPass(pass->getIndex());
                    if (scrolls) scroll(*pass, plain, node.uv_offset);
                    if (fades) fade(*pass, plain, node.opacity);
                }
    }

    void releaseCopies(Shown& it) {
        const auto& [replacement, scrolls, fades] = it.look;
        for (const auto& [original, copy] : std::exchange(it.originalsAndCopies, {}))
            spareCopies[{original->getName(), scrolls, fades}].push_back(copy);
    }

    static void scroll(Ogre::Pass& pass, const Ogre::Pass& plain, const float offset[2]) {
        for (unsigned short index = 0; index < plain.getNumTextureUnitStates(); index++) {
            const Ogre::TextureUnitState& unit = *plain.getTextureUnitState(index);
            if (unit.getEffects().count(Ogre::TextureUnitState::ET_ENVIRONMENT_MAP)) continue;
            pass.getTextureUnitState(index)->setTextureScroll(
                unit.getTextureUScroll() + offset[0] / unit.getTextureUScale(),
                unit.getTextureVScroll() + offset[1] / unit.getTextureVScale());
        }
    }

    static void fade(Ogre::Pass& pass, const Ogre::Pass& plain, float opacity) {
        Ogre::ColourValue diffuse = plain.getDiffuse();
        if (!plain.getLightingEnabled()) {
            // Only a lit pass has an alpha of its own, so this one is made to light itself.
            diffuse = Ogre::ColourValue::Black;
            pass.setLightingEnabled(true);
            pass.setAmbient(diffuse);
            pass.setSelfIllumination(Ogre::ColourValue::White);
        }
        diffuse.a *= opacity;
        pass.setDiffuse(diffuse);
        pass.setDepthWriteEnabled(false);
        if (!plain.isTransparent()) pass.setSceneBlending(Ogre::SBT_TRANSPARENT_ALPHA);
    }

    Ogre::SceneManager& scene;
    Files& files;
    std::map<uint64_t, Shown> shown;
    std::set<std::string> refused;
    std::map<Look, std::vector<Ogre::MaterialPtr>> spareCopies;
};

// Plays particle systems and draws shots. They follow the run's time, so they pause with it.
class Effects {
public:
    explicit Effects(Ogre::SceneManager& scene) : scene(scene), streaks(scene.createBillboardSet()) {
        // The whole dot, and its middle row.
        streaks->setTextureCoords({{0, 0, 1, 1}, {0, 0.5f, 1, 0.5f}});
        streaks->setBillboardType(Ogre::BBT_ORIENTED_SELF);
        attach(*streaks);
    }
    Effects(const Effects&) = delete;

    ~Effects() {
        clear();
        destroy(streaks);
    }

    void update(const ErdwerkFrame& frame) {
        if (frame.has_jumped) clear();
        for (uint64_t id : List{frame.stopped, frame.stopped_count})
            if (auto entry = running.extract(id)) stopped.emplace_back(entry.mapped())->setEmitting(false);
        for (const ErdwerkParticles& particles : List{frame.particles, frame.particles_count}) {
            if (particles.starts) running[particles.id] = start(particles.system);
            place(*running.at(particles.id)->getParentSceneNode(), particles.transform);
        }
        spray({frame.sprays, frame.spray_count});
        for (Ogre::ParticleSystem* system : all()) {
            system->setSpeedFactor(1);
            system->_update(frame.seconds);
            system->setSpeedFactor(0);
        }
        for (Ogre::ParticleSystem* system : std::exchange(stopped, {})) {
            if (system->getNumParticles() > 0)
                stopped.push_back(system);
            else
                destroy(system);
        }
        drawStreaks(frame);
    }

private:
    // A later queue than the entities', so that decals lie under it.
    void attach(Ogre::MovableObject& object) {
        object.setRenderQueueGroup(Ogre::RENDER_QUEUE_6);
        object.setCastShadows(false);
        scene.getRootSceneNode()->createChildSceneNode()->attachObject(&object);
    }

    void destroy(Ogre::MovableObject* object) {
        scene.destroySceneNode(object->getParentSceneNode());
        scene.destroyMovableObject(object);
    }

    Ogre::ParticleSystem* start(const char* name) {
        Ogre::ParticleSystem* system = scene.createParticleSystem("Erdwerk/" + std::to_string(started++), name);
        showVertexColours(Ogre::MaterialManager::getSingleton().getByName(system->getMaterialName(), Files::GROUP));
        // As in the editor, a square particle turns as a whole, which never crops or repeats its texture.
        if (system->getDefaultWidth() == system->getDefaultHeight())
            system->getRenderer()->setParameter("billboard_rotation_type", "vertex");
        attach(*system);
        return system;
    }

    std::vector<Ogre::ParticleSystem*> all() const {
        std::vector<Ogre::ParticleSystem*> systems = stopped;
        for (const auto& [id, system] : running) systems.push_back(system);
        for (const auto& [name, system] : sprayed) systems.push_back(system);
        return systems;
    }

    void clear() {
        for (Ogre::ParticleSystem* system : all()) destroy(system);
        running.clear();
        stopped.clear();
        sprayed.clear();
    }

    // One system serves all sprays of its kind, with an emitter for each.
    void spray(List<ErdwerkSpray> sprays) {
        for (const auto& [name, system] : sprayed)
            for (unsigned short index = 0; index < system->getNumEmitters(); index++)
                system->getEmitter(index)->setEnabled(false);
        std::map<Ogre::ParticleSystem*, unsigned short> used;
        for (const ErdwerkSpray& spray : sprays) {
            Ogre::ParticleSystem*& system = sprayed[spray.system];
            if (!system) system = start(spray.system);
            const unsigned short index = used[system]++;
            const Ogre::ParticleEmitter& first = *system->getEmitter(0);
            if (index == system->getNumEmitters()) first.copyParametersTo(system->addEmitter(first.getType()));
            system->getEmitter(index)->setPosition(Ogre::Vector3(spray.position));
            system->getEmitter(index)->setEnabled(true);
        }
    }

    void drawStreaks(const ErdwerkFrame& frame) {
        streaks->setMaterialName(frame.streak_material, Files::GROUP);
        showVertexColours(streaks->getMaterial());
        streaks->clear();
        for (const ErdwerkStreak& streak : List{frame.streaks, frame.streak_count}) {
            const Ogre::Vector3 from(streak.ends[0]), to(streak.ends[1]);
            const auto [red, green, blue, alpha] = streak.colour;
            Ogre::Billboard& board =
                *streaks->createBillboard(from.midPoint(to), Ogre::ColourValue(red, green, blue, alpha));
            board.mDirection = (to - from).normalisedCopy();
            board.setDimensions(streak.width, from.distance(to));
            board.setTexcoordIndex(streak.tapers ? 0 : 1);
        }
        // A beam reaches far beyond its middle, from which Ogre would work out the bounds.
        streaks->setBounds(Ogre::AxisAlignedBox::BOX_INFINITE, 0);
        streaks->getParentSceneNode()->needUpdate();
    }

    Ogre::SceneManager& scene;
    Ogre::BillboardSet* streaks;
    std::map<uint64_t, Ogre::ParticleSystem*> running;
    // They emit no more, but still have particles in the air.
    std::vector<Ogre::ParticleSystem*> stopped;
    std::map<std::string, Ogre::ParticleSystem*> sprayed;
    uint64_t started = 0;
};

// Shows a run's units, with their crews, particles and shots.
class Units {
public:
    Units(Ogre::SceneManager& scene, ErdwerkRun* run)
        : view(newView(run), erdwerk_view_free), entities(scene, files), effects(scene) {
        update();
    }

    // Call it after every step, and after anything else that changes the run.
    void update() {
        ErdwerkFrame frame;
        check(erdwerk_view_advance(view.get(), &frame));
        files.update(view.get(), frame.file_count);
        entities.update({frame.nodes, frame.node_count});
        effects.update(frame);
    }

    // The unit that is seen along a ray, or ERDWERK_NO_UNIT. A crew counts as its carrier.
    ErdwerkUnitId unitAt(const Ogre::Ray& ray) const { return entities.unitAt(ray); }

private:
    static ErdwerkView* newView(ErdwerkRun* run) {
        ErdwerkView* view;
        check(erdwerk_view_new(run, true, &view));
        return view;
    }

    std::unique_ptr<ErdwerkView, decltype(&erdwerk_view_free)> view;
    Files files;
    Entities entities;
    Effects effects;
};

// Shows a run's landscape in the plane z = 0, behind everything else. It does nothing on flat ground.
class Terrain {
public:
    Terrain(Ogre::SceneManager& scene, ErdwerkRun* run) : scene(scene), run(run), quads(scene.createManualObject()) {
        Ogre::ResourceGroupManager::getSingleton().createResourceGroup(GROUP);
        quads->setRenderQueueGroup(Ogre::RENDER_QUEUE_1);
        quads->setCastShadows(false);
        scene.getRootSceneNode()->attachObject(quads);
    }
    Terrain(const Terrain&) = delete;

    ~Terrain() {
        scene.destroyManualObject(quads);
        Ogre::ResourceGroupManager::getSingleton().destroyResourceGroup(GROUP);
    }

    void update() {
        check(erdwerk_landscape(run, &size));
        if (size.width == 0) return;
        ErdwerkPicture picture;
        check(erdwerk_picture(run, &picture));
        for (const ErdwerkTile& tile : List{picture.changed, picture.changed_count})
            upload("Terrain", picture.terrain, tile);
        if (picture.is_atlas_new) upload("Atlas", picture.atlas, {0, 0, picture.atlas.width, picture.atlas.height});

        const float right = static_cast<float>(size.width), bottom = static_cast<float>(size.height);
        const ErdwerkSprite whole = {
            {{0, 0}, {right, 0}, {right, bottom}, {0, bottom}}, {0, 0, 1, 1}, {255, 255, 255, 255}};
        quads->clear();
        draw("Terrain", {&whole, 1});
        draw("Atlas", {picture.sprites, picture.sprite_count});
    }

private:
    static constexpr const char* GROUP = "Erdwerk terrain";

    // Copies a tile into the texture `name`, which the material of that name shows.
    static void upload(const char* name, const ErdwerkImage& image, const ErdwerkTile& tile) {
        Ogre::TexturePtr texture = Ogre::TextureManager::getSingleton().getByName(name, GROUP);
        if (!texture) {
            texture = Ogre::TextureManager::getSingleton().createManual(
                name, GROUP, Ogre::TEX_TYPE_2D, image.width, image.height, 0, Ogre::PF_BYTE_RGBA, Ogre::TU_DYNAMIC);
            Ogre::Pass& pass = *Ogre::MaterialManager::getSingleton().create(name, GROUP)->getTechnique(0)->getPass(0);
            pass.setLightingEnabled(false);
            pass.setVertexColourTracking(Ogre::TVC_DIFFUSE);
            pass.setDepthWriteEnabled(false);
            pass.setCullingMode(Ogre::CULL_NONE);
            if (name == std::string("Atlas")) pass.setSceneBlending(Ogre::SBT_TRANSPARENT_ALPHA);
            pass.createTextureUnitState()->setTexture(texture);
            pass.getTextureUnitState(0)->setTextureAddressingMode(Ogre::TextureUnitState::TAM_CLAMP);
        } else if (texture->getWidth() != image.width || texture->getHeight() != image.height) {
            texture->freeInternalResources();
            texture->setWidth(image.width);
            texture->setHeight(image.height);
            texture->createInternalResources();
        }
        const Ogre::PixelBox pixels(image.width, image.height, 1, Ogre::PF_BYTE_RGBA,
                                    const_cast<uint8_t*>(image.pixels));
        const Ogre::Box box(tile.x, tile.y, tile.x + tile.width, tile.y + tile.height);
        texture->getBuffer()->blitFromMemory(pixels.getSubVolume(box), box);
    }

    void draw(const char* material, List<ErdwerkSprite> sprites) {
        if (sprites.count == 0) return;
        const auto metres = static_cast<float>(1 / size.pixels_per_metre), height = static_cast<float>(size.height);
        quads->begin(material, Ogre::RenderOperation::OT_TRIANGLE_LIST, GROUP);
        for (const ErdwerkSprite& sprite : sprites) {
            const auto [red, green, blue, alpha] = sprite.tint;
            for (int corner : {0, 1, 2, 0, 2, 3}) {
                quads->position(sprite.corners[corner][0] * metres, (height - sprite.corners[corner][1]) * metres, 0);
                quads->textureCoord(sprite.uv[corner == 1 || corner == 2 ? 2 : 0], sprite.uv[corner < 2 ? 1 : 3]);
                quads->colour(Ogre::ColourValue(red, green, blue, alpha) / 255);
            }
        }
        quads->end();
    }

    Ogre::SceneManager& scene;
    ErdwerkRun* run;
    Ogre::ManualObject* quads;
    ErdwerkLandscape size = {};
};

}  // namespace erdwerk

#endif
