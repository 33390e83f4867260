//! Fonts, colours and spacing of the light and the dark theme.

use std::sync::Arc;

use egui::epaint::text::VariationCoords;
use egui::style::{ScrollStyle, WidgetVisuals};
use egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, FontTweak, Margin, Shadow,
    Stroke, Style, TextStyle, Theme, Ui, vec2,
};
use erdwerk_source::Severity;

/// The height of a button, a field and a row of a list.
pub(crate) const ROW_HEIGHT: f32 = 22.0;
/// The size of running text.
pub(crate) const TEXT_SIZE: f32 = 12.5;
/// The rounding of buttons, fields and rows.
pub(crate) const ROUNDING: u8 = 4;

const STRONG_FAMILY: &str = "strong";
const ICON_FAMILY: &str = "icons";

/// The named colours of a theme. Panels take every colour from here.
pub(crate) struct Colours {
    /// Behind the panels: bars, tab strips and gaps.
    pub window: Color32,
    pub panel: Color32,
    /// Cards, menus and dialogs.
    pub raised: Color32,
    /// Inside text fields.
    pub sunken: Color32,
    pub control: Color32,
    pub hovered: Color32,
    pub border: Color32,
    pub text: Color32,
    pub strong: Color32,
    pub weak: Color32,
    pub accent: Color32,
    /// Text on [`Self::accent`].
    pub on_accent: Color32,
    /// Behind what is selected.
    pub selection: Color32,
    pub error: Color32,
    pub warning: Color32,
    pub note: Color32,
    pub good: Color32,
    /// X, Y and Z.
    pub axes: [Color32; 3],
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Colours = Colours {
    window: rgb(0x14161a),
    panel: rgb(0x1f2228),
    raised: rgb(0x272b33),
    sunken: rgb(0x16181d),
    control: rgb(0x31363f),
    hovered: rgb(0x3d434e),
    border: rgb(0x383d47),
    text: rgb(0xd0d4dc),
    strong: rgb(0xf4f6f9),
    weak: rgb(0x8f97a6),
    accent: rgb(0xf0a04b),
    on_accent: rgb(0x231503),
    selection: rgb(0x54402a),
    error: rgb(0xf47f78),
    warning: rgb(0xe8c15a),
    note: rgb(0x74b2f2),
    good: rgb(0x74c991),
    axes: [rgb(0xf06a6a), rgb(0x8fd14f), rgb(0x5aa2f7)],
};

const LIGHT: Colours = Colours {
    window: rgb(0xdfe1e6),
    panel: rgb(0xf6f7f9),
    raised: rgb(0xffffff),
    sunken: rgb(0xffffff),
    control: rgb(0xe5e7ec),
    hovered: rgb(0xd6d9e0),
    border: rgb(0xcbcfd7),
    text: rgb(0x282c34),
    strong: rgb(0x0d0f13),
    weak: rgb(0x636b7a),
    accent: rgb(0xb85c0a),
    on_accent: rgb(0xffffff),
    selection: rgb(0xf9dfbf),
    error: rgb(0xc5322b),
    warning: rgb(0x916a00),
    note: rgb(0x1e66b8),
    good: rgb(0x1e7d44),
    axes: [rgb(0xd23a3a), rgb(0x428f14), rgb(0x2470d4)],
};

impl Colours {
    /// The colours of the theme that `ui` is drawn in.
    pub(crate) fn of(ui: &Ui) -> &'static Self {
        Self::of_visuals(ui.visuals())
    }

    pub(crate) fn of_visuals(visuals: &egui::Visuals) -> &'static Self {
        if visuals.dark_mode { &DARK } else { &LIGHT }
    }

    pub(crate) fn severity(&self, severity: Severity) -> Color32 {
        match severity {
            Severity::Error => self.error,
            Severity::Warning => self.warning,
            Severity::Note => self.note,
        }
    }
}

/// The semibold text font.
pub(crate) fn strong_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(STRONG_FAMILY.into()))
}

/// The icon font. It is a family of its own, because the text font uses the same private code points.
pub(crate) fn icon_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(ICON_FAMILY.into()))
}

/// Installs the fonts and both themes.
pub(crate) fn install(context: &Context) {
    context.set_fonts(fonts());
    // Else a search field would keep the keyboard through a drag, and swallow the shortcuts after it.
    context.options_mut(|options| {
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses
    });
    context.style_mut_of(Theme::Dark, |style| restyle(style, &DARK));
    context.style_mut_of(Theme::Light, |style| restyle(style, &LIGHT));
}

fn fonts() -> FontDefinitions {
    let inter = |weight: f32| {
        let coords = VariationCoords::new([(b"wght", weight)]);
        let tweak = FontTweak { coords, ..FontTweak::default() };
        Arc::new(FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak))
    };
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    let icons = Arc::new(FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES));
    for (name, data, family) in [
        ("text", inter(420.0), FontFamily::Proportional),
        (STRONG_FAMILY, inter(620.0), FontFamily::Name(STRONG_FAMILY.into())),
        (ICON_FAMILY, icons, FontFamily::Name(ICON_FAMILY.into())),
    ] {
        fonts.font_data.insert(name.to_owned(), data);
        fonts.families.insert(family, [vec![name.to_owned()], fallbacks.clone()].concat());
    }
    fonts
}

fn restyle(style: &mut Style, colours: &Colours) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(11.0)),
        (TextStyle::Body, FontId::proportional(TEXT_SIZE)),
        (TextStyle::Button, FontId::proportional(TEXT_SIZE)),
        (TextStyle::Heading, strong_font(15.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.4;
    style.animation_time = 0.08;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 4.0);
    spacing.button_padding = vec2(7.0, 3.0);
    spacing.interact_size = vec2(ROW_HEIGHT, ROW_HEIGHT);
    spacing.icon_width = 15.0;
    spacing.icon_width_inner = 9.0;
    spacing.icon_spacing = 6.0;
    spacing.indent = 14.0;
    spacing.menu_margin = Margin::same(5);
    spacing.tooltip_width = 340.0;
    spacing.slider_rail_height = 4.0;
    spacing.scroll = ScrollStyle { bar_width: 7.0, floating_width: 3.0, ..ScrollStyle::floating() };
    spacing.scroll.dormant_handle_opacity = 0.35;

    let visuals = &mut style.visuals;
    let look = |fill: Color32, outline: Color32, text: Color32| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::new(1.0, outline),
        corner_radius: ROUNDING.into(),
        fg_stroke: Stroke::new(1.4, text),
        expansion: 0.0,
    };
    visuals.widgets.noninteractive = look(colours.panel, colours.border, colours.text);
    visuals.widgets.inactive = look(colours.control, colours.control, colours.text);
    visuals.widgets.hovered = look(colours.hovered, colours.hovered, colours.strong);
    visuals.widgets.active = look(colours.hovered, colours.accent, colours.strong);
    visuals.widgets.open = look(colours.hovered, colours.hovered, colours.strong);
    visuals.selection.bg_fill = colours.selection;
    visuals.selection.stroke = Stroke::new(1.0, colours.accent);
    visuals.weak_text_color = Some(colours.weak);
    visuals.hyperlink_color = colours.accent;
    visuals.faint_bg_color = colours.raised;
    visuals.extreme_bg_color = colours.sunken;
    visuals.code_bg_color = colours.control;
    visuals.warn_fg_color = colours.warning;
    visuals.error_fg_color = colours.error;
    visuals.panel_fill = colours.panel;
    visuals.window_fill = colours.raised;
    visuals.window_stroke = Stroke::new(1.0, colours.border);
    visuals.window_corner_radius = 8.into();
    visuals.menu_corner_radius = 6.into();
    let shade = Color32::from_black_alpha(if visuals.dark_mode { 110 } else { 36 });
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 14, spread: 0, color: shade };
    visuals.window_shadow = Shadow { offset: [0, 8], blur: 28, spread: 0, color: shade };
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.55 };
    visuals.text_cursor.stroke = Stroke::new(1.5, colours.accent);
    // A blinking cursor would redraw an idle editor twice a second.
    visuals.text_cursor.blink = false;
}
