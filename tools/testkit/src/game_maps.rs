//! The maps that the real OpenClonk makes, before the zoom.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::{Value, from_value};

/// What `tools/reference/read-map` says about one scenario and one seed.
#[derive(Debug)]
#[non_exhaustive]
pub struct GameMap {
    /// Row by row, each cell's foreground and background index.
    pub rows: Vec<Vec<[u8; 2]>>,
    /// The material of each index that the game can name.
    pub materials: BTreeMap<u8, String>,
    /// What scripts logged while the map was made.
    pub log: Vec<String>,
    /// The processor time of the generators; not known for the sine terrain.
    pub milliseconds: Option<f64>,
}

/// For each scenario in turn, the maps of the seeds from 1 to `seeds`.
pub fn game_maps(scenarios: &[PathBuf], seeds: u64) -> Vec<GameMap> {
    let mut tool = Command::new(crate::openclonk_engine().with_file_name("read-map"));
    tool.args(scenarios).args(["--seeds", &seeds.to_string()]).stderr(Stdio::inherit());
    let output = tool.output().expect("read-map starts");
    assert!(output.status.success(), "read-map failed");
    let read = |line: &str| {
        let mut map: Value = serde_json::from_str(line)?;
        let runs: Vec<Vec<(usize, u8, u8)>> = from_value(map["rows"].take())?;
        let cells = |(count, foreground, background)| vec![[foreground, background]; count];
        serde_json::Result::Ok(GameMap {
            rows: runs.into_iter().map(|row| row.into_iter().flat_map(cells).collect()).collect(),
            materials: from_value(map["materials"].take())?,
            log: from_value(map["log"].take())?,
            milliseconds: map["milliseconds"].as_f64(),
        })
    };
    String::from_utf8_lossy(&output.stdout)
        .lines()
        .map(|line| read(line).expect("read-map's JSON"))
        .collect()
}

impl GameMap {
    /// Where another map first differs from this one, and in how many cells.
    ///
    /// `cell` gives its indices and `material` their names. The two may number their textures
    /// differently, but the same index here must always be the same index there.
    pub fn difference(
        &self,
        size: [u32; 2],
        cell: impl Fn(i32, i32) -> [u8; 2],
        material: impl Fn(u8) -> Option<String>,
    ) -> Option<String> {
        let own_size = [self.rows[0].len() as u32, self.rows.len() as u32];
        if size != own_size {
            return Some(format!("the game's map is {own_size:?}, and ours {size:?}"));
        }
        let (mut pairs, mut first, mut count) = (BTreeMap::new(), None, 0);
        for (y, row) in (0..).zip(&self.rows) {
            for (x, &theirs) in (0..).zip(row) {
                let mut is_alike = |(theirs, ours): (u8, u8)| {
                    let is_named_alike = || {
                        self.materials
                            .get(&theirs)
                            .map_or(theirs == ours, |name| material(ours).as_ref() == Some(name))
                    };
                    pairs
                        .get(&theirs)
                        .map(|known| *known == ours)
                        .unwrap_or_else(|| is_named_alike() && pairs.insert(theirs, ours).is_none())
                };
                if !theirs.into_iter().zip(cell(x, y)).all(&mut is_alike) {
                    count += 1;
                    first.get_or_insert((
                        x,
                        y,
                        theirs.map(|index| (index, self.materials.get(&index))),
                    ));
                }
            }
        }
        first.map(|(x, y, theirs)| {
            let ours = cell(x, y).map(|index| (index, material(index)));
            format!("{count} cells differ; at {x},{y} the game has {theirs:?}, and we {ours:?}")
        })
    }
}
