//! Reads `Landscape.txt` into overlays, and copies templates.

use std::collections::BTreeMap;

use erdwerk_material::{TableError, same_name};
use erdwerk_script::{OUT_OF_FUEL, Source};
use erdwerk_source::Diagnostic;
use erdwerk_source::wording::choose;

use super::tokens::{Kind, Token, Unit, token_at};
use super::tree::{Fields, Join, Length, Overlay, Placed, SHAPES, UNZOOMED, place};
use crate::codes::{BAD_OVERLAY, UNKNOWN_NAME};
use crate::context::Context;

const DEEPEST: usize = 100;
/// Overlays and points, with the copies of templates.
const MOST_NODES: usize = 100_000;

#[rustfmt::skip]
const FIELDS: [&str; 24] = [
    "x", "y", "wdt", "hgt", "ox", "oy", "mat", "tex", "algo", "sub", "zoomX", "zoomY", "a", "b", "turbulence",
    "lambda", "rotate", "seed", "invert", "loosebounds", "grp", "mask", "evalFn", "drawFn",
];

type Outcome<T> = Result<T, Diagnostic>;

pub(super) struct Tree {
    pub overlays: Vec<Overlay>,
    /// The last map, unless a mistake stands in it or before it.
    pub map: Option<usize>,
}

struct Parser<'a, 'w> {
    source: &'a Source,
    context: &'a mut Context<'w>,
    next: Token<'a>,
    previous_end: usize,
    tree: Tree,
    /// The named overlays of the file, and of each block that is open.
    templates: Vec<BTreeMap<&'a str, usize>>,
    nodes: usize,
}

/// All up to the first mistake, and that mistake.
pub(super) fn parse(
    source: &Source,
    size: [i32; 2],
    context: &mut Context,
) -> (Tree, Option<Diagnostic>) {
    let (tree, next) = (Tree { overlays: Vec::new(), map: None }, token_at(source.text(), 0));
    let mut parser = Parser {
        source,
        context,
        next,
        previous_end: 0,
        tree,
        templates: vec![BTreeMap::new()],
        nodes: 0,
    };
    let mistake = parser.file(size).err();
    while mistake.is_some() && parser.next.kind != Kind::End {
        if parser.advance().text == "map" {
            parser.tree.map = None;
        }
    }
    (parser.tree, mistake)
}

impl<'a> Parser<'a, '_> {
    fn file(&mut self, size: [i32; 2]) -> Outcome<()> {
        while self.next.kind != Kind::End {
            let is_map = self.next.text == "map";
            if !is_map && self.next.text != "overlay" {
                return Err(self.unexpected("`map` or `overlay`"));
            }
            let keyword = self.advance();
            let earlier_map = self.tree.map.take().filter(|_| !is_map);
            self.tree.map = earlier_map;
            if self.next.kind != Kind::Word {
                return Err(self.problem(keyword, "this needs a name", "write one after it"));
            }
            let overlay = self.declaration(keyword, None)?;
            self.expect(";")?;
            place(
                &mut self.tree.overlays,
                overlay,
                if is_map { size } else { [100, 100] },
                self.context,
            );
            self.tree.map = is_map.then_some(overlay).or(earlier_map);
        }
        Ok(())
    }

    /// After `overlay` or `map`: a name if there is one, and the block.
    fn declaration(&mut self, keyword: Token<'a>, parent: Option<usize>) -> Outcome<usize> {
        let overlay = self.add(keyword, Fields::default(), parent)?;
        if self.next.kind == Kind::Word {
            let name = self.advance().text;
            self.tree.overlays[overlay].name = name.to_owned();
            self.templates.last_mut().and_then(|names| names.insert(name, overlay));
        }
        self.block(overlay).map(|()| overlay)
    }

    fn add(&mut self, word: Token, fields: Fields, parent: Option<usize>) -> Outcome<usize> {
        self.nodes += 1 + fields.points.len();
        let overlays = &self.tree.overlays;
        let depth = std::iter::successors(parent, |&above| overlays[above].parent).count();
        if self.nodes > MOST_NODES || depth > DEEPEST {
            let cause = format!(
                "there are more than {MOST_NODES} overlays, or they are nested more than {DEEPEST} deep"
            );
            return Err(self
                .source
                .problem(&OUT_OF_FUEL, word.span(), cause)
                .remedy("use fewer templates within templates"));
        }
        let (at, overlays) = (overlays.len(), &mut self.tree.overlays);
        let (name, children, placed) = (String::new(), Vec::new(), Placed::default());
        overlays.push(Overlay {
            name,
            span: word.span(),
            fields,
            parent,
            children,
            join: None,
            placed,
        });
        parent.inspect(|&parent| overlays[parent].children.push(at));
        Ok(at)
    }

    fn block(&mut self, overlay: usize) -> Outcome<()> {
        self.expect("{")?;
        self.templates.push(BTreeMap::new());
        while self.accept("}").is_none() {
            if self.next.kind != Kind::Word {
                return Err(self.unexpected("a field, an overlay or `}`"));
            }
            let word = self.advance();
            if self.accept("=").is_some() {
                self.field(overlay, word)?;
            } else if word.text == "point" && self.template("point").is_none() {
                self.point(overlay)?;
            } else {
                self.chain(overlay, word)?;
            }
            self.expect(";")?;
        }
        self.templates.pop();
        Ok(())
    }

    /// Overlays with `&`, `|` or `^` between them.
    fn chain(&mut self, parent: usize, mut word: Token<'a>) -> Outcome<()> {
        loop {
            let overlay = match word.text {
                "overlay" => self.declaration(word, Some(parent))?,
                "map" => {
                    return Err(self.problem(
                        word,
                        "a map cannot stand in a block",
                        "look for a missing `};` above",
                    ));
                }
                _ => self.instance(parent, word)?,
            };
            self.tree.overlays[overlay].join = Some(match self.next.text {
                "&" => Join::And,
                "|" => Join::Or,
                "^" => Join::Xor,
                _ => return Ok(()),
            });
            self.advance();
            if self.next.kind != Kind::Word {
                return Err(self.unexpected("an overlay"));
            }
            word = self.advance();
        }
    }

    fn template(&self, name: &str) -> Option<usize> {
        self.templates.iter().rev().find_map(|names| names.get(name).copied())
    }

    /// A template's copy, with a block of changes if one follows.
    fn instance(&mut self, parent: usize, name: Token<'a>) -> Outcome<usize> {
        let Some(template) = self.template(name.text) else {
            let known =
                self.templates.iter().flat_map(BTreeMap::keys).copied().chain(["overlay", "point"]);
            let remedy = if FIELDS.contains(&name.text) {
                "put `=` after a field".to_owned()
            } else {
                choose(name.text, known)
            };
            return Err(self.problem(
                name,
                &format!("no overlay above is named `{}`", name.text),
                &remedy,
            ));
        };
        if std::iter::successors(Some(parent), |&above| self.tree.overlays[above].parent)
            .any(|above| above == template)
        {
            return Err(self.problem(
                name,
                &format!("`{}` cannot contain itself", name.text),
                "name another overlay",
            ));
        }
        let copy = self.copy(template, parent, name)?;
        if self.next.text == "{" {
            self.block(copy)?;
        }
        Ok(copy)
    }

    fn copy(&mut self, original: usize, parent: usize, word: Token) -> Outcome<usize> {
        let Overlay { fields, children, .. } = self.tree.overlays[original].clone();
        let copy = self.add(word, fields, Some(parent))?;
        for child in children {
            let child_copy = self.copy(child, copy, word)?;
            self.tree.overlays[child_copy].join = self.tree.overlays[child].join;
        }
        Ok(copy)
    }

    fn point(&mut self, overlay: usize) -> Outcome<()> {
        if self.next.kind == Kind::Word {
            self.advance();
        }
        self.expect("{")?;
        let mut point = [Length::Cells(0); 2];
        while self.accept("}").is_none() {
            let axis = ["x", "y"].iter().position(|axis| *axis == self.next.text);
            let (axis, name) =
                (axis.ok_or_else(|| self.unexpected("`x`, `y` or `}`"))?, self.advance());
            self.expect("=")?;
            point[axis] = match self.number()? {
                (number, Unit::Percent) => Length::Percent(number),
                (number, Unit::Pixels) => Length::Cells(number),
                (_, Unit::None) => {
                    return Err(self.problem(
                        name,
                        "a point's place needs a unit",
                        "add `%` or `px`",
                    ));
                }
            };
            self.expect(";")?;
        }
        self.nodes += 1;
        self.tree.overlays[overlay].fields.points.push(point);
        Ok(())
    }

    /// After the `=`.
    fn field(&mut self, overlay: usize, name: Token) -> Outcome<()> {
        if !FIELDS.contains(&name.text) {
            return Err(self.problem(
                name,
                &format!("an overlay has no field `{}`", name.text),
                &choose(name.text, FIELDS),
            ));
        } else if matches!(name.text, "mat" | "tex" | "algo" | "evalFn" | "drawFn") {
            return self.word_field(overlay, name.text);
        }
        let (number, unit) = self.number()?;
        let fields = &mut self.tree.overlays[overlay].fields;
        let is_percent =
            unit == Unit::Percent || unit == Unit::None && !matches!(name.text, "a" | "b");
        let length = if is_percent { Length::Percent(number) } else { Length::Cells(number) };
        let axis = usize::from(matches!(name.text, "y" | "hgt" | "oy" | "b" | "zoomY"));
        match name.text {
            "x" | "y" => fields.corner[axis] = length,
            "wdt" | "hgt" => fields.size[axis] = length,
            "ox" | "oy" => fields.offset[axis] = length,
            "a" | "b" => fields.parameters[axis] = length,
            "zoomX" | "zoomY" => {
                fields.zoom[axis] = UNZOOMED.saturating_sub(number).clamp(1, 2 * UNZOOMED)
            }
            "turbulence" => fields.turbulence = number,
            "lambda" => fields.lambda = number,
            "rotate" => fields.rotation = number,
            "seed" => fields.seed = number,
            "sub" => fields.is_underground = number != 0,
            "invert" => fields.is_inverted = number != 0,
            "loosebounds" => fields.has_loose_bounds = number != 0,
            "grp" => fields.is_group = number != 0,
            _ => fields.is_mask = number != 0,
        }
        Ok(())
    }

    /// `evalFn` and `drawFn` name functions that place objects, and so change no cell.
    fn word_field(&mut self, overlay: usize, field: &str) -> Outcome<()> {
        if self.next.kind != Kind::Word {
            return Err(self.unexpected("a name"));
        }
        let word = self.advance();
        let (palette, name) = (&self.context.palette, word.text.to_owned());
        let textures = palette.table.textures();
        let lacks_texture =
            !textures.is_empty() && !textures.iter().any(|known| same_name(known, &name));
        let fields = &mut self.tree.overlays[overlay].fields;
        let unknown = match field {
            "mat" if palette.table.find(&name).is_none() => TableError::UnknownMaterial(name),
            "tex" if lacks_texture => TableError::UnknownTexture(name),
            "algo" => {
                let shape = SHAPES
                    .iter()
                    .find(|(known, _)| *known == name)
                    .map(|&(_, shape)| fields.shape = shape);
                let remedy = || choose(&name, SHAPES.map(|(known, _)| known));
                return shape.ok_or_else(|| {
                    self.problem(word, &format!("there is no algorithm `{name}`"), &remedy())
                });
            }
            _ => {
                match field {
                    "mat" => fields.material = Some(name),
                    "tex" => fields.texture = Some(name),
                    _ => {}
                }
                return Ok(());
            }
        };
        Err(self
            .source
            .problem(&UNKNOWN_NAME, word.span(), unknown.to_string())
            .remedy(palette.remedy(&unknown)))
    }

    /// `3 - 9` is drawn at once, from 3 to 8, and has the unit of its second number.
    fn number(&mut self) -> Outcome<(i32, Unit)> {
        let (low, unit) = self.plain_number()?;
        if self.accept("-").is_none() {
            return Ok((low, unit));
        }
        let (high, unit) = self.plain_number()?;
        Ok((low.wrapping_add(self.context.chance.below(high.wrapping_sub(low))), unit))
    }

    fn plain_number(&mut self) -> Outcome<(i32, Unit)> {
        let Kind::Number(number, unit) = self.next.kind else {
            return Err(self.unexpected("a number"));
        };
        self.advance();
        Ok((number, unit))
    }

    fn advance(&mut self) -> Token<'a> {
        self.previous_end = self.next.span().end;
        std::mem::replace(&mut self.next, token_at(self.source.text(), self.previous_end))
    }

    fn accept(&mut self, text: &str) -> Option<Token<'a>> {
        (self.next.text == text).then(|| self.advance())
    }

    fn expect(&mut self, text: &str) -> Outcome<()> {
        if self.accept(text).is_some() {
            return Ok(());
        }
        let is_range = matches!(self.next.kind, Kind::Number(..0, _));
        let problem = self.source.problem(
            &BAD_OVERLAY,
            self.previous_end..self.previous_end,
            format!("`{text}` is missing here"),
        );
        Err(problem.remedy(if is_range {
            "write a range with a blank after its `-`"
        } else {
            "add it"
        }))
    }

    fn unexpected(&self, what: &str) -> Diagnostic {
        let found = if self.next.kind == Kind::End {
            "the end of the file".into()
        } else {
            format!("`{}`", self.next.text)
        };
        self.source.problem(
            &BAD_OVERLAY,
            self.next.span(),
            format!("expected {what}, found {found}"),
        )
    }

    fn problem(&self, at: Token, cause: &str, remedy: &str) -> Diagnostic {
        self.source.problem(&BAD_OVERLAY, at.span(), cause).remedy(remedy)
    }
}
