// Starts Ogre with a window, and without its dialog or files of settings.

#ifndef WINDOW_H
#define WINDOW_H

#include <Ogre.h>
#include <OgreApplicationContext.h>
#include <OgreOverlaySystem.h>
#include <OgreRTShaderSystem.h>

#include <iostream>
#include <string>

class Window : public OgreBites::ApplicationContext, Ogre::LogListener {
public:
    Window(unsigned width, unsigned height)
        : OgreBites::ApplicationContext("Erdwerk in Ogre"), width(width), height(height) {
        const bool isDefault = true, prints = false, hasNoFile = true;
        logs.createLog("Ogre", isDefault, prints, hasNoFile)->addListener(this);
        initApp();
        scene = mRoot->createSceneManager();
        scene->addRenderQueueListener(mOverlaySystem);
        mShaderGenerator->addSceneManager(scene);
    }

    ~Window() override {
        scene->removeRenderQueueListener(mOverlaySystem);
        closeApp();
    }

    // Returns false once the window has been closed.
    bool draw() { return mRoot->renderOneFrame() && !mRoot->endRenderingQueued(); }

    // Draws into a texture, which has smooth edges even where the window does not.
    void savePicture(const std::string& file) {
        const Ogre::Viewport& shown = *getRenderWindow()->getViewport(0);
        const Ogre::TexturePtr texture = Ogre::TextureManager::getSingleton().createManual(
            "Picture", Ogre::RGN_DEFAULT, Ogre::TEX_TYPE_2D, getRenderWindow()->getWidth(),
            getRenderWindow()->getHeight(), 0, Ogre::PF_BYTE_RGB, Ogre::TU_RENDERTARGET, nullptr, false, 4);
        Ogre::RenderTarget& target = *texture->getBuffer()->getRenderTarget();
        target.addViewport(shown.getCamera())->setBackgroundColour(shown.getBackgroundColour());
        target.update();
        target.writeContentsToFile(file);
        target.removeAllViewports();
    }

    Ogre::SceneManager* scene;

private:
    void createRoot() override {
        mRoot = new Ogre::Root("", "", "");
        for (const char* plugin : {"RenderSystem_GL3Plus", "Plugin_ParticleFX", "Codec_STBI"})
            mRoot->loadPlugin(std::string(OGRE_PLUGIN_DIR "/") + plugin);
        mOverlaySystem = new Ogre::OverlaySystem();
    }

    bool oneTimeConfig() override {
        Ogre::RenderSystem* renderer = mRoot->getAvailableRenderers().front();
        renderer->setConfigOption("Full Screen", "No");
        mRoot->setRenderSystem(renderer);
        return true;
    }

    OgreBites::NativeWindowPair createWindow(const Ogre::String& name, uint32_t, uint32_t,
                                             Ogre::NameValuePairList options) override {
        options["FSAA"] = "4";
        return OgreBites::ApplicationContext::createWindow(name, width, height, options);
    }

    // Only Ogre's own shaders, and its font.
    void locateResources() override {
        auto& groups = Ogre::ResourceGroupManager::getSingleton();
        for (const char* folder : {"/ShadowVolume", "/RTShaderLib/GLSL"})
            groups.addResourceLocation(std::string(OGRE_MEDIA_DIR) + folder, "FileSystem", Ogre::RGN_INTERNAL);
        groups.addResourceLocation(OGRE_MEDIA_DIR "/packs/SdkTrays.zip", "Zip", "Essential");
    }

    void messageLogged(const Ogre::String& message, Ogre::LogMessageLevel level, bool, const Ogre::String&,
                       bool&) override {
        // Erdwerk writes meshes in an old format on purpose, so that every Ogre since 1.8 loads them.
        const bool isOldFormat = message.find("uses an old format") != Ogre::String::npos;
        if (level >= Ogre::LML_WARNING && !isOldFormat) std::cerr << "Ogre: " << message << '\n';
    }

    Ogre::LogManager logs;
    unsigned width, height;
};

#endif
