//! What the mouse does to a landscape.

use egui::{Key, Ui};
use erdwerk_scene::{StepAction, StepArea};
use glam::IVec2;

use crate::shell::{Command, Commands, command_buttons};
use crate::widgets::{Icon, Number};

/// What a click on the landscape does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    /// Selects the material under the pointer, and drags the view.
    Pick,
    Paint,
    Pour,
    Erase,
    Dig,
    Shake,
    Blast,
}

const TOOLS: [(Tool, &str, Icon, Key); 7] = [
    (Tool::Pick, "Pick and pan", Icon::Pipette, Key::Q),
    (Tool::Paint, "Paint", Icon::Paintbrush, Key::B),
    (Tool::Pour, "Pour", Icon::Droplets, Key::P),
    (Tool::Erase, "Erase", Icon::Eraser, Key::E),
    (Tool::Dig, "Dig", Icon::Shovel, Key::D),
    (Tool::Shake, "Shake", Icon::Vibrate, Key::S),
    (Tool::Blast, "Blast", Icon::Bomb, Key::X),
];

/// The chosen tool, and the stroke that is being made with it.
pub(crate) struct Tools {
    pub tool: Tool,
    /// In pixels. For pouring, how many come each frame.
    pub radius: i32,
    last: Option<IVec2>,
}

impl Default for Tools {
    fn default() -> Self {
        Self { tool: Tool::Pour, radius: 12, last: None }
    }
}

impl Tools {
    /// Offers each tool in the present menu.
    pub(crate) fn commands(&mut self, commands: &mut Commands) {
        for (tool, title, icon, key) in TOOLS {
            if commands.offer(Command::new(title).icon(icon).key(key).checked(self.tool == tool)) {
                self.tool = tool;
            }
        }
    }

    pub(crate) fn toolbar(&mut self, ui: &mut Ui) {
        command_buttons(ui, &TOOLS.map(|tool| tool.1));
        let size =
            Number::new("Tool size", self.radius.into()).integer().range(1.0..=200.0).speed(0.2);
        self.radius =
            size.unit("px").width(54.0).show(ui).map_or(self.radius, |radius| radius as i32);
    }

    /// What a click does, in words.
    pub(crate) fn describe(&self, material: &str) -> String {
        let title =
            TOOLS.iter().find(|(tool, ..)| *tool == self.tool).map_or("", |(_, title, ..)| title);
        if matches!(self.tool, Tool::Paint | Tool::Pour) {
            format!("{title} {material}")
        } else {
            title.to_owned()
        }
    }

    /// Follows the pointer, which is `held` down on a pixel or not, and returns what that does now.
    pub(crate) fn stroke(&mut self, material: &str, held: Option<IVec2>) -> Vec<StepAction> {
        let last = std::mem::replace(&mut self.last, held);
        match (last, held) {
            (None, Some(at)) => self.action(material, at).into_iter().collect(),
            (Some(from), Some(to))
                if from != to && !matches!(self.tool, Tool::Pour | Tool::Blast) =>
            {
                // Close enough together that a quick stroke leaves no gaps.
                let dabs = (2 * (to - from).abs().max_element() / self.radius).max(1);
                (1..=dabs)
                    .filter_map(|dab| self.action(material, from + (to - from) * dab / dabs))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// What the held tool does again in each frame of the simulation.
    pub(crate) fn each_frame(&self, material: &str) -> Option<StepAction> {
        self.action(material, self.last.filter(|_| self.tool == Tool::Pour)?)
    }

    fn action(&self, material: &str, at: IVec2) -> Option<StepAction> {
        let circle = [at.x, at.y, self.radius];
        let (area, material) = (StepArea::Circle(circle), material.to_owned());
        Some(match self.tool {
            Tool::Pick => return None,
            Tool::Paint => StepAction::Paint { material, area },
            Tool::Pour => StepAction::Cast {
                material,
                at: at.into(),
                count: 2 * self.radius.unsigned_abs(),
                speed: 15,
            },
            Tool::Erase => StepAction::Paint { material: "Sky".to_owned(), area },
            Tool::Dig => StepAction::Dig { area, request: true },
            Tool::Shake => StepAction::Shake { circle },
            Tool::Blast => StepAction::Blast { circle, max_density: None },
        })
    }
}
