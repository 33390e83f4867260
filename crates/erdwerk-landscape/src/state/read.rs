//! Reading what `write` wrote. Every value is checked, and what is allocated is in proportion to the input.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::write::palette_owner;
use super::{FIRST_SIGNATURE, SIGNATURE, State};
use crate::digging::DigCount;
use crate::fixed::{MAX_SPEED, ONE};
use crate::loose::{Block, Pixel};
use crate::physics::Physics;
use crate::weather::Weather;
use crate::{Edge, Gusts, Landscape, Layer, MaterialId, MaterialTable, Rect, Rules, Seasons};

/// No counter gets near this in a lifetime, and sums of them cannot overflow.
const MAX_COUNTER: u64 = 1 << 56;

/// Why bytes are not a saved landscape, or not one for these materials.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct StateError {
    offset: usize,
    reason: String,
}

impl StateError {
    /// How many bytes had been read when the fault was found.
    pub fn offset(&self) -> usize {
        self.offset
    }
}

type Result<T> = std::result::Result<T, StateError>;

struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Reader<'a> {
    fn error(&self, reason: impl ToString) -> StateError {
        StateError { offset: self.offset, reason: reason.to_string() }
    }

    fn expect(&self, holds: bool, what: &str) -> Result<()> {
        if holds {
            Ok(())
        } else {
            Err(self.error(format!("the saved landscape is damaged: bad {what}")))
        }
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let part = self.bytes[self.offset..]
            .get(..length)
            .ok_or_else(|| self.error("the saved landscape is cut short"))?;
        self.offset += length;
        Ok(part)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let part = self.take(N)?;
        Ok(std::array::from_fn(|index| part[index]))
    }

    fn ints<const N: usize>(&mut self) -> Result<[i32; N]> {
        let parts = self.take(4 * N)?.as_chunks().0;
        Ok(std::array::from_fn(|index| i32::from_le_bytes(parts[index])))
    }

    fn ints_in<const N: usize>(
        &mut self,
        range: RangeInclusive<i32>,
        what: &str,
    ) -> Result<[i32; N]> {
        let values = self.ints()?;
        self.expect(values.iter().all(|value| range.contains(value)), what).map(|()| values)
    }

    fn counter(&mut self) -> Result<u64> {
        let value = u64::from_le_bytes(self.array()?);
        self.expect(value <= MAX_COUNTER, "counter").map(|()| value)
    }

    fn flags<const N: usize>(&mut self) -> Result<[bool; N]> {
        Ok(self.array()?.map(|byte| byte != 0))
    }

    /// The length of a list, each of whose items takes at least a byte.
    fn count(&mut self) -> Result<usize> {
        let count = self.counter()?;
        self.expect(count <= (self.bytes.len() - self.offset) as u64, "length")
            .map(|()| count as usize)
    }

    fn list<T, List: FromIterator<T>>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<List> {
        (0..self.count()?).map(|_| item(self)).collect()
    }

    fn text(&mut self) -> Result<String> {
        let length = self.count()?;
        Ok(String::from_utf8_lossy(self.take(length)?).into_owned())
    }

    fn cell(&mut self, bounds: Rect) -> Result<[i32; 2]> {
        let [x, y] = self.ints()?;
        self.expect((0..bounds.width).contains(&x) && (0..bounds.height).contains(&y), "cell")
            .map(|()| [x, y])
    }

    fn check_table(&mut self, table: &MaterialTable) -> Result<()> {
        let other = |reader: &Self, how: String| {
            reader.error(format!("it was saved with other materials: {how}"))
        };
        let count = self.count()?;
        if count != table.len() {
            return Err(other(self, format!("{count} of them, not {}", table.len())));
        }
        for (_, material) in table.iter() {
            let name = self.text()?;
            if !name.eq_ignore_ascii_case(&material.name) {
                return Err(other(
                    self,
                    format!("{name:?} stood where {:?} is now", material.name),
                ));
            }
        }
        let owners = self.array::<256>()?;
        match (0..=u8::MAX)
            .zip(owners)
            .find(|&(index, owner)| owner != 0 && owner != palette_owner(table, index))
        {
            Some((index, _)) => Err(other(self, format!("TexMap entry {index} has changed"))),
            None => Ok(()),
        }
    }

    fn rules(&mut self) -> Result<Rules> {
        let [gravity] = self.ints_in(0..=Rules::MAX_GRAVITY, "gravity")?;
        let [insert_thrust, push_pull, no_scan, max_air_speed, pressure] = self.flags()?;
        Ok(Rules { gravity, insert_thrust, push_pull, no_scan, max_air_speed, pressure })
    }

    fn weather(&mut self) -> Result<Weather> {
        let [temperature, wind, coming_wind] = self.ints_in(Weather::RANGE, "weather")?;
        let mut weather = Weather { temperature, wind, coming_wind, ..Weather::CALM };
        if self.flags()? == [true] {
            let [climate, season, year_speed, first, last, progress] = self.ints()?;
            weather.seasons = Some(
                Seasons::new(climate, season, year_speed)
                    .cycle(first, last)
                    .with_progress(progress),
            );
        }
        if self.flags()? == [true] {
            let [base, spread, min, max] = self.ints()?;
            weather.gusts = Some(Gusts::new(base, spread, min, max));
        }
        Ok(weather)
    }

    fn blocks(&mut self, material: MaterialId) -> Result<Vec<Box<Block>>> {
        let mut last_len = Block::CAPACITY;
        self.list(|reader| {
            let len = reader.count()?;
            reader.expect(
                last_len >= Block::MIN_LEN && len <= Block::CAPACITY,
                "block of loose pixels",
            )?;
            last_len = len;
            let mut block = Block::new(material);
            for _ in 0..len {
                let id = u32::from_le_bytes(reader.array()?);
                let position = reader
                    .ints_in(Pixel::RANGE.start() * ONE..=Pixel::RANGE.end() * ONE, "position")?;
                let velocity = reader.ints_in(-MAX_SPEED..=MAX_SPEED, "speed")?;
                block.push(Pixel { id, material, position, velocity });
            }
            Ok(block)
        })
    }

    fn dig_count(
        &mut self,
        table: &MaterialTable,
        bounds: Rect,
    ) -> Result<((u32, MaterialId), DigCount)> {
        let [digger, material, pixels] = self.ints()?;
        self.expect((0..table.len() as i32).contains(&material), "material")?;
        let dig_count = DigCount { pixels: pixels.cast_unsigned(), place: self.cell(bounds)? };
        Ok(((digger.cast_unsigned(), MaterialId::new(material as u8)), dig_count))
    }

    fn grid(&mut self, physics: Arc<Physics>) -> Result<Landscape> {
        let [width, height] = self.ints_in(0..=i32::MAX, "size")?;
        Landscape::check_size(width as u64, height as u64).map_err(|error| self.error(error))?;
        let layers = self.take(2 * (width * height) as usize)?;
        let mut landscape = Landscape::blank(physics, width, height);
        for (layer, indices) in Layer::ALL.into_iter().zip(layers.chunks(layers.len() / 2)) {
            landscape.write_layer(layer, indices);
        }
        for edge in Edge::ALL {
            let open = self.take(landscape.grid.border_length(edge) as usize)?;
            landscape.set_border(edge, |along| open[along as usize] != 0);
        }
        Ok(landscape)
    }

    fn landscape(&mut self, physics: Arc<Physics>) -> Result<Landscape> {
        let table = physics.table.clone();
        let signature = &self.array().unwrap_or_default();
        if ![SIGNATURE, FIRST_SIGNATURE].contains(&signature) {
            return Err(
                self.error("it is not a saved landscape of a version that this program reads")
            );
        }
        self.check_table(&table)?;
        let mut landscape = self.grid(physics)?;
        let (mut state, bounds) = (State::new(table.len()), landscape.bounds());
        (state.frame, state.seed, state.serial) =
            (self.counter()?, u64::from_le_bytes(self.array()?), self.counter()?);
        (state.rules, state.weather) = (self.rules()?, self.weather()?);
        [state.scan_column] = self.ints_in(0..=bounds.width - 1, "column")?;
        landscape.grid.set_awake_cells(&self.list::<_, Vec<_>>(|reader| reader.cell(bounds))?);
        state.to_level = self.list(|reader| reader.cell(bounds))?;
        state.loose.by_material =
            table.ids().map(|material| self.blocks(material)).collect::<Result<_>>()?;
        state.dig_counts = self.list(|reader| reader.dig_count(&table, bounds))?;
        state.switched_off = self.list(Self::text)?;
        for account in &mut state.ledger.accounts {
            for total in account.made.iter_mut().chain(&mut account.removed) {
                *total = self.counter()?;
            }
        }
        if signature != FIRST_SIGNATURE {
            let flags = self.take(table.len())?;
            state.rubble = table.ids().filter(|id| flags[id.index()] != 0).collect();
        }
        while self.offset < self.bytes.len() {
            let (name, length) = (self.text()?, self.count()?);
            self.expect(length > 0, "variable")?;
            state.variables.insert(name, self.take(length)?.to_vec());
        }
        landscape.state = state;
        let balances = |id| {
            landscape.ledger().balance(id)
                == (landscape.count(id) + landscape.loose_count(id)) as i64
        };
        self.expect(table.ids().all(balances), "ledger").map(|()| landscape)
    }
}

impl Landscape {
    /// The landscape that [`to_bytes`](Self::to_bytes) saved.
    ///
    /// Fails if the bytes are damaged, and unless the table has the same materials in the same
    /// order, and every palette entry of the old one.
    pub fn from_bytes(table: Arc<MaterialTable>, bytes: &[u8]) -> Result<Self> {
        Reader { bytes, offset: 0 }.landscape(Arc::new(Physics::new(table)))
    }

    /// The same in place, keeping the table, reactions and threads. After an error nothing has changed.
    pub fn load_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        let loaded = Reader { bytes, offset: 0 }.landscape(self.physics.clone())?;
        self.adopt(loaded);
        Ok(())
    }
}
