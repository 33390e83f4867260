//! Panels that can be rearranged by dragging their tabs.

use std::collections::BTreeSet;

use egui::{Align2, Color32, CornerRadius, FontId, Id, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use egui_tiles::{
    Behavior, Linear, LinearDir, ResizeState, SimplificationOptions, TabState, Tile, TileId, Tiles,
    Tree, UiResponse,
};
use serde::{Deserialize, Serialize};

use crate::theme::{Colours, TEXT_SIZE};

/// The title of the shell's list of problems, for use in a [`Layout`].
pub(crate) const PROBLEMS_PANEL: &str = "Problems";
/// The title of the shell's list of undo steps, for use in a [`Layout`].
pub(crate) const HISTORY_PANEL: &str = "History";

/// How a workspace's panels are arranged at first. Panels are known by their titles.
pub(crate) enum Layout {
    /// Panels that share one place.
    Tabs(&'static [&'static str]),
    /// Side by side, each with its share of the width.
    Row(Vec<(f32, Layout)>),
    /// One above the other, each with its share of the height.
    Column(Vec<(f32, Layout)>),
}

impl Layout {
    fn insert(&self, tiles: &mut Tiles<String>) -> TileId {
        let (direction, parts) = match self {
            Self::Tabs(panels) => {
                let panes =
                    panels.iter().map(|&panel| tiles.insert_pane(panel.to_owned())).collect();
                return tiles.insert_tab_tile(panes);
            }
            Self::Row(parts) => (LinearDir::Horizontal, parts),
            Self::Column(parts) => (LinearDir::Vertical, parts),
        };
        let mut linear = Linear::new(direction, Vec::new());
        let total: f32 = parts.iter().map(|(share, _)| share).sum();
        for (share, part) in parts {
            let child = part.insert(tiles);
            linear.add_child(child);
            // A panel that is dragged in later gets a share of 1, so the average must be 1.
            linear.shares.set_share(child, share / total * parts.len() as f32);
        }
        tiles.insert_container(linear)
    }
}

/// The present arrangement of one workspace's panels.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Dock(Tree<String>);

impl Dock {
    pub(crate) fn new(workspace: &str, layout: &Layout) -> Self {
        let mut tiles = Tiles::default();
        let root = layout.insert(&mut tiles);
        Self(Tree::new(Id::unique(("dock", workspace)), root, tiles))
    }

    /// The titles of all panels, closed ones too.
    pub(crate) fn panels(&self) -> BTreeSet<String> {
        let panel = |tile: &Tile<String>| match tile {
            Tile::Pane(panel) => Some(panel.clone()),
            Tile::Container(_) => None,
        };
        self.0.tiles.tiles().filter_map(panel).collect()
    }

    /// Opens the panel if it is closed, and brings its tab to the front.
    pub(crate) fn raise(&mut self, panel: &str) {
        if let Some(wanted) = self.0.tiles.find_pane(&panel.to_owned()) {
            self.0.set_visible(wanted, true);
            self.0.make_active(|tile, _| tile == wanted);
        }
    }

    /// Draws the tabs, and through `content` each panel that is in front.
    /// `counter` may give a number to show in a panel's tab.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        counter: impl Fn(&str) -> Option<(usize, Color32)>,
        content: impl FnMut(&str, &mut Ui),
    ) {
        let mut look = Look { counter, content, closed: None };
        self.0.ui(&mut look, ui);
        if let Some(tile) = look.closed {
            self.0.set_visible(tile, false);
        }
    }
}

struct Look<N, C> {
    counter: N,
    content: C,
    /// Hidden only after this frame, which has been laid out with it.
    closed: Option<TileId>,
}

impl<N, C> Behavior<String> for Look<N, C>
where
    N: Fn(&str) -> Option<(usize, Color32)>,
    C: FnMut(&str, &mut Ui),
{
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, panel: &mut String) -> UiResponse {
        let rect = ui.max_rect();
        ui.painter().rect_filled(rect, 0, Colours::of(ui).panel);
        // An id that does not depend on the place keeps a panel's state when it is moved.
        let mut inside =
            ui.new_child(egui::UiBuilder::new().scope_id(Id::unique(&*panel)).max_rect(rect));
        inside.shrink_clip_rect(rect);
        (self.content)(panel, &mut inside);
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, panel: &String) -> egui::WidgetText {
        panel.into()
    }

    /// A tab that holds several panels is named after them.
    fn tab_title_for_tile(&mut self, tiles: &Tiles<String>, tile: TileId) -> egui::WidgetText {
        match tiles.get(tile) {
            Some(Tile::Pane(panel)) => panel.into(),
            Some(Tile::Container(group)) => {
                let title = |&tile| self.tab_title_for_tile(tiles, tile).text().to_owned();
                group.children().map(title).collect::<Vec<_>>().join(", ").into()
            }
            None => egui::WidgetText::default(),
        }
    }

    fn tab_ui(
        &mut self,
        tiles: &mut Tiles<String>,
        ui: &mut Ui,
        id: Id,
        tile: TileId,
        state: &TabState,
    ) -> egui::Response {
        const PADDING: f32 = 10.0;
        let colours = Colours::of(ui);
        let title = self.tab_title_for_tile(tiles, tile).text().to_owned();
        let layout = |text: String, size: f32| {
            ui.painter().layout_no_wrap(text, FontId::proportional(size), Color32::PLACEHOLDER)
        };
        let text = layout(title.clone(), TEXT_SIZE);
        let counter =
            (self.counter)(&title).map(|(count, colour)| (layout(count.to_string(), 10.5), colour));
        let counter_width = counter.as_ref().map_or(0.0, |(count, _)| count.size().x + 14.0);
        let width = text.size().x + counter_width + 2.0 * PADDING;
        let (_, rect) = ui.allocate_space(vec2(width, ui.available_height()));
        let response = ui.interact(rect, id, Sense::click_and_drag());
        response.widget_info(|| {
            WidgetInfo::selected(Role::Tab, true, state.active, format!("{title} panel"))
        });
        response.context_menu(|ui| {
            if ui.button("Close panel").clicked() {
                self.closed = Some(tile);
            }
        });
        if state.is_being_dragged {
            return response;
        }
        let painter = ui.painter();
        if state.active {
            let top = CornerRadius { nw: 5, ne: 5, sw: 0, se: 0 };
            painter.rect_filled(rect.with_max_y(rect.bottom() + 1.0), top, colours.panel);
        }
        let colour = if state.active || response.hovered() { colours.strong } else { colours.weak };
        let inside = rect.shrink2(vec2(PADDING, 0.0));
        painter.galley(
            Align2::LEFT_CENTER.align_size_within_rect(text.size(), inside).min,
            text,
            colour,
        );
        if let Some((count, colour)) = counter {
            let pill = Align2::RIGHT_CENTER
                .align_size_within_rect(vec2(counter_width - 5.0, 15.0), inside);
            painter.rect_filled(pill, 7, colour.gamma_multiply(0.22));
            painter.galley(pill.center() - count.size() / 2.0, count, colour);
        }
        response
    }

    fn tab_bar_height(&self, _: &egui::Style) -> f32 {
        26.0
    }

    fn tab_bar_color(&self, visuals: &egui::Visuals) -> Color32 {
        Colours::of_visuals(visuals).window
    }

    fn tab_bar_hline_stroke(&self, _: &egui::Visuals) -> Stroke {
        Stroke::NONE
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        4.0
    }

    fn min_size(&self) -> f32 {
        90.0
    }

    fn resize_stroke(&self, style: &egui::Style, state: ResizeState) -> Stroke {
        match state {
            ResizeState::Idle => Stroke::NONE,
            _ => Stroke::new(2.0, Colours::of_visuals(&style.visuals).accent),
        }
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..SimplificationOptions::default() }
    }
}
