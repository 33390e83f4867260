//! The state as bytes: little-endian integers of fixed width. `read` mirrors this file.

use super::SIGNATURE;
use crate::loose::Block;
use crate::weather::Weather;
use crate::{Landscape, Layer, MaterialTable, Rules};

struct Writer<'a>(&'a mut dyn FnMut(&[u8]));

impl Writer<'_> {
    fn ints(&mut self, values: &[i32]) {
        values.iter().for_each(|value| self.0(&value.to_le_bytes()));
    }

    fn longs(&mut self, values: &[u64]) {
        values.iter().for_each(|value| self.0(&value.to_le_bytes()));
    }

    fn flags(&mut self, flags: &[bool]) {
        self.0(&flags.iter().map(|&flag| u8::from(flag)).collect::<Vec<_>>());
    }

    fn count(&mut self, count: usize) {
        self.longs(&[count as u64]);
    }

    fn text(&mut self, text: &str) {
        self.count(text.len());
        self.0(text.as_bytes());
    }

    fn cells(&mut self, cells: &[[i32; 2]]) {
        self.count(cells.len());
        self.ints(cells.as_flattened());
    }

    fn table(&mut self, table: &MaterialTable) {
        self.count(table.len());
        table.iter().for_each(|(_, material)| self.text(&material.name));
        self.0(&std::array::from_fn::<_, 256, _>(|index| palette_owner(table, index as u8)));
    }

    fn rules(&mut self, rules: Rules) {
        self.ints(&[rules.gravity]);
        self.flags(&[
            rules.insert_thrust,
            rules.push_pull,
            rules.no_scan,
            rules.max_air_speed,
            rules.pressure,
        ]);
    }

    fn weather(&mut self, weather: Weather) {
        self.ints(&[weather.temperature, weather.wind, weather.coming_wind]);
        self.flags(&[weather.seasons.is_some()]);
        if let Some(year) = weather.seasons {
            self.ints(&[
                year.climate,
                year.season,
                year.year_speed,
                year.first,
                year.last,
                year.progress,
            ]);
        }
        self.flags(&[weather.gusts.is_some()]);
        if let Some(gusts) = weather.gusts {
            self.ints(&[gusts.base, gusts.spread, gusts.min, gusts.max]);
        }
    }

    fn block(&mut self, block: &Block) {
        self.count(block.len());
        let mut bytes = Vec::with_capacity(size_of::<Block>());
        for pixel in block.pixels() {
            let ([x, y], [speed_x, speed_y]) = (pixel.position, pixel.velocity);
            bytes.extend(
                [pixel.id.cast_signed(), x, y, speed_x, speed_y]
                    .map(i32::to_le_bytes)
                    .as_flattened(),
            );
        }
        self.0(&bytes);
    }
}

/// The number of the material that a palette index shows, plus one; 0 if it shows none.
pub(super) fn palette_owner(table: &MaterialTable, index: u8) -> u8 {
    table.material_at(index).map_or(0, |material| material.index() as u8 + 1)
}

impl Landscape {
    /// The whole state, uncompressed and the same on every machine.
    ///
    /// It holds the materials' names, but not their definitions, nor reactions or waiting events.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = SIGNATURE.to_vec();
        let mut writer = Writer(&mut |part| bytes.extend_from_slice(part));
        writer.table(self.table());
        writer.ints(&[self.grid.width, self.grid.height]);
        let mut row = vec![0; self.width() as usize];
        for layer in Layer::ALL {
            for y in 0..self.grid.height {
                self.read_row(layer, 0, y, &mut row);
                writer.0(&row);
            }
        }
        self.write_all_but_cells(writer.0);
        bytes
    }

    pub(super) fn write_all_but_cells(&self, sink: &mut dyn FnMut(&[u8])) {
        let (mut writer, state) = (Writer(sink), &self.state);
        self.grid.borders().iter().for_each(|open| writer.flags(open));
        writer.longs(&[state.frame, state.seed, state.serial]);
        writer.rules(state.rules);
        writer.weather(state.weather);
        writer.ints(&[state.scan_column]);
        writer.cells(&Vec::from_iter(self.grid.awake_cells()));
        writer.cells(&state.to_level);
        for blocks in &state.loose.by_material {
            writer.count(blocks.len());
            blocks.iter().for_each(|block| writer.block(block));
        }
        writer.count(state.dig_counts.len());
        for (&(digger, material), dig_count) in &state.dig_counts {
            writer.ints(&[
                digger.cast_signed(),
                material.index() as i32,
                dig_count.pixels.cast_signed(),
            ]);
            writer.ints(&dig_count.place);
        }
        writer.count(state.switched_off.len());
        state.switched_off.iter().for_each(|function| writer.text(function));
        for account in &state.ledger.accounts {
            writer.longs(&account.made);
            writer.longs(&account.removed);
        }
        writer.flags(&Vec::from_iter(self.table().ids().map(|id| state.rubble.contains(&id))));
        // They run to the end, so that a landscape without any has no bytes for them.
        for (name, value) in &state.variables {
            writer.text(name);
            writer.count(value.len());
            writer.0(value);
        }
    }
}
