//! What a script can do with the map and its other layers.

use erdwerk_script::{Memory, NativeError, Value};

use super::algorithm::Algorithm;
use super::arguments::Arguments;
use super::reader::Reader;
use crate::context::Context;
use crate::grid::{Cell, Grid, Rect};
use crate::palette::{Mask, SKY};

pub(super) const NAMES: [&str; 13] = [
    "Draw",
    "Blit",
    "CreateLayer",
    "Duplicate",
    "Resize",
    "GetPixel",
    "GetBackPixel",
    "SetPixel",
    "GetPixelCount",
    "FindPosition",
    "GetMaterialTextureIndex",
    "GetDefaultBackgroundIndex",
    "CreateMatTexMask",
];

/// How many cells `FindPosition` tries by chance before it looks at all of them.
const USUAL_TRIES: i32 = 500;
/// What reading a name or a node of an algorithm costs, in the units of [`Context::spend`].
pub(super) const READING_COST: u64 = 200;
const MOST_WARNINGS: usize = 100;

type Outcome = Result<Value, NativeError>;

impl Context<'_> {
    pub(super) fn add_layer(&mut self, grid: Grid, memory: &mut Memory) -> Value {
        let list = memory.list(self.layer_prototype, Some(self.layers.len()));
        tell_size(list, &grid, memory);
        self.layers.push(grid);
        list
    }

    pub(super) fn method(&mut self, name: &str, this: Value, arguments: Arguments) -> Outcome {
        match name {
            "GetMaterialTextureIndex" => {
                let index = arguments.text(0)?.and_then(|name| self.palette.index(name).ok());
                return Ok(index.map_or(-1, i32::from).into());
            }
            "GetDefaultBackgroundIndex" => {
                let index = self.index(arguments.value(0), arguments.memory);
                return Ok(index
                    .map_or(-1, |index| self.palette.table.default_background(index).into())
                    .into());
            }
            "CreateMatTexMask" => {
                let mask = self.mask(arguments.value(0), arguments.memory)?;
                return Ok(arguments.memory.array(
                    (0..=u8::MAX).map(|index| mask.matches([index, SKY]).into()).collect(),
                ));
            }
            _ => {}
        }
        let Some(layer) = arguments.memory.tag(this) else {
            return Err(NativeError::new(
                "there is no layer to work on",
                "call it on the map, as in `map->Draw(…)`",
            ));
        };
        match name {
            "Draw" => self.draw(layer, &arguments),
            "Blit" => self.blit(layer, &arguments),
            "CreateLayer" => self.create_layer(layer, arguments),
            "Duplicate" => self.duplicate(layer, arguments),
            "Resize" => self.resize(layer, this, arguments),
            "SetPixel" => self.set_pixel(layer, &arguments),
            "GetPixelCount" => self.count(layer, &arguments),
            "FindPosition" => self.find_position(layer, arguments),
            _ => {
                let [x, y] = arguments.pair(0)?;
                Ok(i32::from(self.layers[layer].cell(x, y)[usize::from(name == "GetBackPixel")])
                    .into())
            }
        }
    }

    /// A name, or an index as it is.
    fn index(&mut self, value: Value, memory: &Memory) -> Result<u8, NativeError> {
        let number = value.number().unwrap_or(0);
        match memory.text(value) {
            Some(name) => self.palette.index(name),
            None => u8::try_from(number)
                .map_err(|_| NativeError::new(format!("{number} is no index"), "use 0 to 255")),
        }
    }

    /// A name or an array of names. `nil` is every cell that is not transparent.
    pub(super) fn mask(&mut self, value: Value, memory: &Memory) -> Result<Mask, NativeError> {
        if !value.is_true() {
            return Ok(Mask::all_but_transparent());
        }
        let (names, mut mask) =
            (memory.items(value).unwrap_or(std::slice::from_ref(&value)), Mask::none());
        self.spend(names.len() as u64, READING_COST)?;
        for &name in names {
            let wrong = || {
                NativeError::new(
                    "a mask is not a name or an array of names",
                    "write it like `[\"Earth\", \"Rock\"]`",
                )
            };
            mask.add(self.palette.mask(memory.text(name).ok_or_else(wrong)?));
        }
        Ok(mask)
    }

    /// The algorithm at `at` for painting `rect` of `layer`, and the part of `rect` that it can reach.
    fn algorithm(
        &mut self,
        layer: usize,
        value: Value,
        rect: Rect,
        memory: &Memory,
        needs_colour: bool,
    ) -> Result<(Algorithm, Rect), NativeError> {
        let algorithm = Reader::new(self, memory, layer, rect).read(value, needs_colour)?;
        let rect = rect.intersection(algorithm.bounds);
        self.spend(rect.area(), algorithm.cost)?;
        Ok((algorithm, rect))
    }

    fn draw(&mut self, layer: usize, arguments: &Arguments) -> Outcome {
        let (name, shape, rect) = (
            arguments.text(0)?,
            arguments.list(1)?,
            arguments.rect(2, self.layers[layer].bounds())?,
        );
        let (Some(paint), Some(rect)) = (name.and_then(|name| self.paint_or_warn(name)), rect)
        else {
            return Ok(false.into());
        };
        let Some(shape) = shape else {
            self.spend(rect.area(), 1)?;
            let grid = &mut self.layers[layer];
            grid.rows(rect).for_each(|row| grid.cells[row].fill(paint));
            return Ok(true.into());
        };
        let (algorithm, rect) = self.algorithm(layer, shape, rect, arguments.memory, false)?;
        self.apply(layer, algorithm, rect, |cell, _| *cell = paint)
    }

    fn paint_or_warn(&mut self, name: &str) -> Option<Cell> {
        let paint = self.palette.paint(name);
        if paint.is_err()
            && self.warned_of.len() < MOST_WARNINGS
            && self.warned_of.insert(name.to_owned())
        {
            self.warning = paint.clone().err();
        }
        paint.ok()
    }

    fn blit(&mut self, layer: usize, arguments: &Arguments) -> Outcome {
        let (Some(source), Some(rect)) =
            (arguments.list(0)?, arguments.rect(1, self.layers[layer].bounds())?)
        else {
            return Ok(false.into());
        };
        let (algorithm, rect) = self.algorithm(layer, source, rect, arguments.memory, true)?;
        self.apply(layer, algorithm, rect, |cell, colour| {
            *cell = [0, 1].map(|side| if colour[side] == 0 { cell[side] } else { colour[side] });
        })
    }

    /// Row by row, since an algorithm that reads this very layer sees the cells painted so far.
    fn apply(
        &mut self,
        layer: usize,
        mut algorithm: Algorithm,
        rect: Rect,
        paint: impl Fn(&mut Cell, Cell),
    ) -> Outcome {
        for (y, row) in (rect.top..rect.bottom).zip(self.layers[layer].rows(rect)) {
            for (x, at) in (rect.left..rect.right).zip(row) {
                let mut colour = [0, 0];
                if algorithm.covers(&self.layers, x, y, &mut colour) {
                    paint(&mut self.layers[layer].cells[at], colour);
                }
            }
        }
        Ok(true.into())
    }

    fn create_layer(&mut self, layer: usize, arguments: Arguments) -> Outcome {
        let paint = arguments.text(0)?.map(|name| self.palette.paint(name)).transpose()?;
        let size = Some(arguments.pair(1)?).filter(|&size| size != [0, 0]);
        let grid = self.new_grid(
            size.unwrap_or(self.layers[layer].bounds().size()),
            paint.unwrap_or_default(),
        )?;
        Ok(self.add_layer(grid, arguments.memory))
    }

    fn duplicate(&mut self, layer: usize, arguments: Arguments) -> Outcome {
        let mask = self.mask(arguments.value(0), arguments.memory)?;
        let Some(rect) =
            arguments.rect(1, self.layers[layer].bounds())?.filter(|rect| rect.area() > 0)
        else {
            return Ok(Value::NIL);
        };
        let (mut copy, original) = (self.new_grid(rect.size(), [0, 0])?, &self.layers[layer]);
        for (to, from) in copy.cells.chunks_mut(copy.width as usize).zip(original.rows(rect)) {
            for (to, &from) in to.iter_mut().zip(&original.cells[from]) {
                *to = if mask.matches(from) { from } else { [0, 0] };
            }
        }
        Ok(self.add_layer(copy, arguments.memory))
    }

    fn resize(&mut self, layer: usize, this: Value, arguments: Arguments) -> Outcome {
        let size = arguments.pair(0)?;
        if size.iter().any(|&side| side <= 0) {
            return Ok(false.into());
        }
        self.layers[layer] = self.new_grid(size, [0, 0])?;
        tell_size(this, &self.layers[layer], arguments.memory);
        Ok(true.into())
    }

    /// `nil` leaves a side as it is.
    fn set_pixel(&mut self, layer: usize, arguments: &Arguments) -> Outcome {
        let [x, y] = arguments.pair(0)?;
        let mut new = self.layers[layer].cell(x, y);
        for (index, value) in new.iter_mut().zip([arguments.value(2), arguments.value(3)]) {
            if value != Value::NIL {
                *index = self.index(value, arguments.memory)?;
            }
        }
        Ok(self.layers[layer].cell_mut(x, y).map(|cell| *cell = new).is_some().into())
    }

    fn count(&mut self, layer: usize, arguments: &Arguments) -> Outcome {
        let mask = self.mask(arguments.value(0), arguments.memory)?;
        let Some(rect) = arguments.rect(1, self.layers[layer].bounds())? else {
            return Ok((-1).into());
        };
        self.spend(rect.area(), 1)?;
        let grid = &self.layers[layer];
        let in_row = |row: std::ops::Range<usize>| {
            grid.cells[row].iter().filter(|&&cell| mask.matches(cell)).count()
        };
        Ok((grid.rows(rect).map(in_row).sum::<usize>() as i32).into())
    }

    /// Tries cells by chance, and then reads all of them from one more such cell on.
    fn find_position(&mut self, layer: usize, arguments: Arguments) -> Outcome {
        let (answer, mask) = (arguments.list(0)?, self.mask(arguments.value(1), arguments.memory)?);
        let tries = Some(arguments.number(3)?).filter(|&tries| tries != 0).unwrap_or(USUAL_TRIES);
        let Some(rect) =
            arguments.rect(2, self.layers[layer].bounds())?.filter(|rect| rect.area() > 0)
        else {
            return Ok(false.into());
        };
        let [width, height] = rect.size();
        let mut found = None;
        for tried in 0..=tries.max(0) {
            self.spend(1, 4)?;
            let [x, y] =
                [rect.left + self.chance.below(width), rect.top + self.chance.below(height)];
            let is_last = tried >= tries;
            self.spend(rect.area(), is_last.into())?;
            let matches = |&[x, y]: &[i32; 2]| mask.matches(self.layers[layer].cell(x, y));
            let rest_of_row = Rect { left: x, top: y, bottom: y + 1, ..rect }.cells();
            let mut onwards =
                rest_of_row.chain(Rect { top: y + 1, ..rect }.cells()).chain(rect.cells());
            found = if is_last { onwards.find(matches) } else { Some([x, y]).filter(matches) };
            if found.is_some() {
                break;
            }
        }
        for (key, number) in ["X", "Y"].into_iter().zip(found.into_iter().flatten()) {
            arguments.memory.set_property(answer.unwrap_or(Value::NIL), key, number.into());
        }
        Ok(found.is_some().into())
    }
}

fn tell_size(list: Value, grid: &Grid, memory: &mut Memory) {
    memory.set_property(list, "Wdt", grid.width.into());
    memory.set_property(list, "Hgt", grid.height.into());
}
