//! Reads the property lists with which scripts describe algorithms.

use erdwerk_script::sine::{ONE, Sines, scaled};
use erdwerk_script::{Memory, NativeError, Value};

use super::algorithm::{Algorithm, Border, Form, Polygon, ROTATION_UNIT, Transform};
use super::methods::READING_COST;
use super::noise::{Checker, Turbulence};
use crate::context::Context;
use crate::divisor::Divisor;
use crate::grid::Rect;

/// The names after `MAPALGO_`, and the game's numbers for them.
#[rustfmt::skip]
pub(super) const ALGORITHMS: [(&str, i32); 16] = [
    ("Layer", 1), ("RndChecker", 10), ("Rect", 20), ("Ellipsis", 21), ("Polygon", 22), ("Lines", 23),
    ("And", 30), ("Or", 31), ("Not", 32), ("Xor", 33),
    ("Offset", 40), ("Scale", 41), ("Rotate", 42), ("Turbulence", 43), ("Border", 50), ("Filter", 51),
];

const DEEPEST: usize = 200;
/// Nodes, corners and rounds of turbulence in one algorithm.
const MOST_PARTS: u64 = 1_000_000;
/// From this cost on, a border keeps its operand's answers.
const WORTH_KEEPING: u64 = 4;
/// How far around the painted rectangle it keeps them.
const KEPT_MARGIN: i32 = 32;

type Outcome<T> = Result<T, NativeError>;

pub(super) struct Reader<'a, 'w, 'm> {
    context: &'a mut Context<'w>,
    memory: &'a Memory<'m>,
    /// The layer and the part of it that is about to be painted.
    target: (usize, Rect),
    depth: usize,
    parts: u64,
}

/// The properties of one node.
#[derive(Clone, Copy)]
struct Node<'a, 'm> {
    list: Value,
    memory: &'a Memory<'m>,
}

impl Node<'_, '_> {
    fn value(self, key: &str) -> Value {
        self.memory.property(self.list, key).unwrap_or(Value::NIL)
    }

    /// What is no number counts as 0.
    fn number(self, key: &str) -> i32 {
        self.value(key).number().unwrap_or(0)
    }

    fn numbers(self, keys: [&str; 2]) -> [i32; 2] {
        keys.map(|key| self.number(key))
    }

    /// Two numbers, or one for both. The game does not look for these in a prototype.
    fn pair(self, key: &str) -> Outcome<Option<[i32; 2]>> {
        let Some(value) = self.memory.own_property(self.list, key) else { return Ok(None) };
        let pair = self.memory.items(value).map_or(Ok([value; 2]), <[Value; 2]>::try_from);
        let wrong = |_| {
            NativeError::new(
                format!("`{key}` is not a number or an array of two"),
                "give it one or two numbers",
            )
        };
        Ok(Some(pair.map_err(wrong)?.map(|item| item.number().unwrap_or(0))))
    }
}

/// 0 means the default.
fn or(number: i32, default: i32) -> i32 {
    if number == 0 { default } else { number }
}

fn leaf(form: Form, bounds: Rect, cost: u64) -> Algorithm {
    Algorithm { form, bounds, cost, reads_target: false, needs_colour: false }
}

impl<'a, 'w, 'm> Reader<'a, 'w, 'm> {
    pub(super) fn new(
        context: &'a mut Context<'w>,
        memory: &'a Memory<'m>,
        layer: usize,
        rect: Rect,
    ) -> Self {
        Self { context, memory, target: (layer, rect), depth: 0, parts: 0 }
    }

    pub(super) fn read(&mut self, list: Value, needs_colour: bool) -> Outcome<Algorithm> {
        if self.depth == DEEPEST {
            let cause =
                format!("this algorithm contains itself, or is nested more than {DEEPEST} deep");
            return Err(NativeError::limit(cause, "draw a part of it into a layer first"));
        }
        self.count(1, READING_COST)?;
        self.depth += 1;
        let algorithm = self.read_node(Node { list, memory: self.memory }, needs_colour)?;
        self.depth -= 1;
        Ok(Algorithm { needs_colour, ..algorithm })
    }

    fn count(&mut self, parts: u64, cost: u64) -> Outcome<()> {
        self.parts += parts;
        if self.parts > MOST_PARTS {
            let cause = format!("this algorithm has more than {MOST_PARTS} parts");
            return Err(NativeError::limit(cause, "draw a part of it into a layer first"));
        }
        self.context.spend(parts, cost)
    }

    fn read_node(&mut self, node: Node, needs_colour: bool) -> Outcome<Algorithm> {
        let name = ALGORITHMS
            .iter()
            .find(|&&(_, number)| number == node.number("Algo"))
            .map(|&(name, _)| name);
        match name {
            _ if self.memory.tag(node.list).is_some() => self.layer(node.list),
            Some("Layer") => self.layer(node.value("Layer")),
            Some(name @ ("RndChecker" | "Rect" | "Ellipsis" | "Polygon" | "Lines")) => {
                self.shape(name, node)
            }
            Some(name) => {
                let operands = self.operands(name, node, needs_colour || name == "Filter")?;
                let cost =
                    operands.iter().fold(1, |sum: u64, operand| sum.saturating_add(operand.cost));
                let reads_target = operands.iter().any(|operand| operand.reads_target);
                let own = self.combination(name, node, operands, needs_colour)?;
                Ok(Algorithm { cost: own.cost.saturating_add(cost), reads_target, ..own })
            }
            None => Err(NativeError::new(
                "`Algo` names no algorithm",
                "give it one of the `MAPALGO_` constants",
            )),
        }
    }

    fn layer(&self, value: Value) -> Outcome<Algorithm> {
        let wrong = || {
            NativeError::new("`Layer` is not a layer", "make one with `CreateLayer` or `Duplicate`")
        };
        let layer = self.memory.tag(value).ok_or_else(wrong)?;
        let bounds = self.context.layers[layer].bounds();
        Ok(Algorithm {
            reads_target: layer == self.target.0,
            ..leaf(Form::Layer(layer), bounds, 1)
        })
    }

    fn seed(&mut self, node: Node) -> i32 {
        Some(node.number("Seed"))
            .filter(|&seed| seed != 0)
            .unwrap_or_else(|| self.context.chance.below(1 << 16))
    }

    fn shape(&mut self, name: &str, node: Node) -> Outcome<Algorithm> {
        let ([x, y], [width, height]) = (node.numbers(["X", "Y"]), node.numbers(["Wdt", "Hgt"]));
        Ok(match name {
            "Rect" => leaf(Form::Rect, Rect::sized(x, y, width, height), 1),
            "Ellipsis" => {
                let radii = [or(width, 10), or(height, or(width, 10))].map(i32::saturating_abs);
                leaf(
                    Form::Ellipse { centre: [x, y], radii },
                    Rect::sized(x, y, 1, 1).grown(radii),
                    1,
                )
            }
            "RndChecker" => {
                let (tile, percent) = (
                    [width, height].map(|side| or(side, 10).saturating_abs()),
                    or(node.number("Ratio").clamp(0, 100), 50),
                );
                let checker = Checker::new(
                    self.seed(node),
                    tile,
                    percent,
                    node.value("FixedOffset").is_true(),
                );
                leaf(Form::Checker(checker), Rect::EVERYWHERE, 2)
            }
            "Lines" if [x, y] == [0, 0] => {
                return Err(NativeError::new("lines have no direction", "set `X` or `Y`"));
            }
            "Lines" => {
                let length = (x.unsigned_abs() as u64)
                    .pow(2)
                    .saturating_add((y.unsigned_abs() as u64).pow(2))
                    .isqrt() as i64;
                let distance =
                    Some(node.number("Distance").into()).filter(|&distance| distance != 0);
                let period = distance.unwrap_or(2 * length).saturating_mul(length);
                leaf(
                    Form::Lines {
                        direction: [x, y],
                        origin: node.numbers(["OffX", "OffY"]),
                        period,
                    },
                    Rect::EVERYWHERE,
                    2,
                )
            }
            _ => self.polygon(node)?,
        })
    }

    fn polygon(&mut self, node: Node) -> Outcome<Algorithm> {
        let [Some(xs), Some(ys)] = ["X", "Y"].map(|key| self.memory.items(node.value(key))) else {
            return Err(NativeError::new(
                "a polygon's `X` and `Y` are not arrays",
                "list its corners in them",
            ));
        };
        let (is_filled, is_closed) = (node.number("Empty") == 0, node.number("Open") == 0);
        if xs.len() != ys.len() {
            let cause =
                format!("a polygon has {} numbers in `X` and {} in `Y`", xs.len(), ys.len());
            return Err(NativeError::new(cause, "give each corner one in both"));
        } else if is_filled && !is_closed {
            return Err(NativeError::new(
                "an open polygon cannot be filled",
                "set `Empty` as well",
            ));
        }
        self.count(xs.len() as u64, 10)?;
        let corners: Vec<_> =
            xs.iter().zip(ys).map(|(x, y)| [x, y].map(|at| at.number().unwrap_or(0))).collect();
        let (polygon, bounds) =
            Polygon::new(&corners, or(node.number("Wdt"), 1), is_filled, is_closed);
        Ok(leaf(Form::Polygon(polygon), bounds, 1 + xs.len() as u64 / 2))
    }

    fn operands(&mut self, name: &str, node: Node, needs_colour: bool) -> Outcome<Vec<Algorithm>> {
        let (memory, given) = (self.memory, node.value("Op"));
        let lists = memory.items(given).unwrap_or(std::slice::from_ref(&given));
        let (fits, wanted) = match name {
            "And" | "Or" => (true, "an array of algorithms or layers"),
            "Xor" => (lists.len() == 2, "an array of two algorithms or layers"),
            _ => (lists.len() == 1, "one algorithm or layer"),
        };
        if !fits || !lists.iter().all(|&list| memory.is_list(list)) {
            return Err(NativeError::new(
                format!("`Op` of `MAPALGO_{name}` is not {wanted}"),
                "check that none of them is `nil`",
            ));
        }
        lists.iter().map(|&list| self.read(list, needs_colour)).collect()
    }

    /// Its cost leaves out one look at each operand.
    fn combination(
        &mut self,
        name: &str,
        node: Node,
        mut operands: Vec<Algorithm>,
        needs_colour: bool,
    ) -> Outcome<Algorithm> {
        let each = operands.iter().map(|operand| operand.bounds);
        let (common, any) = (
            each.clone().fold(Rect::EVERYWHERE, Rect::intersection),
            each.fold(Rect::NOWHERE, Rect::union),
        );
        if !needs_colour {
            operands.sort_by_key(|operand| operand.cost);
        }
        match name {
            "And" => return Ok(leaf(Form::All(operands), common, 0)),
            "Or" => return Ok(leaf(Form::Any(operands), any, 0)),
            _ => {}
        }
        let mut operands = operands.into_iter();
        let mut next = || operands.next().unwrap_or_else(|| leaf(Form::Rect, Rect::NOWHERE, 0));
        let (operand, centre) = (Box::new(next()), node.numbers(["OffX", "OffY"]));
        Ok(match name {
            "Xor" => leaf(Form::Either(Box::new([*operand, next()])), any, 0),
            "Not" => leaf(Form::Not(operand), Rect::EVERYWHERE, 0),
            "Offset" => {
                leaf(Form::Moved(Transform::Offset(centre), operand), any.moved(centre, centre), 0)
            }
            "Scale" => {
                let percent =
                    node.numbers(["X", "Y"]).map(|percent| Divisor::new(or(percent, 100)));
                leaf(
                    Form::Moved(Transform::Scale { centre, percent }, operand),
                    Rect::EVERYWHERE,
                    1,
                )
            }
            "Rotate" => {
                let (sines, angle) = (Sines::default(), node.number("R").wrapping_mul(ONE));
                let [sine, cosine] =
                    [sines.sin(angle), sines.cos(angle)].map(|part| scaled(part, ROTATION_UNIT));
                leaf(
                    Form::Moved(Transform::Rotate { centre, sine, cosine }, operand),
                    Rect::EVERYWHERE,
                    1,
                )
            }
            "Turbulence" => self.turbulence(node, operand)?,
            "Border" => self.border(node, *operand)?,
            _ => {
                let missing = || {
                    NativeError::new(
                        "`MAPALGO_Filter` has no `Filter`",
                        "name the materials that it lets through",
                    )
                };
                let mask = self.context.mask(
                    self.memory.property(node.list, "Filter").ok_or_else(missing)?,
                    self.memory,
                )?;
                let bounds = if mask.matches([0, 0]) { Rect::EVERYWHERE } else { any };
                leaf(Form::Filter(mask, operand), bounds, 0)
            }
        })
    }

    fn turbulence(&mut self, node: Node, operand: Box<Algorithm>) -> Outcome<Algorithm> {
        let seed = self.seed(node);
        let amplitude =
            node.pair("Amplitude")?.filter(|&amplitude| amplitude != [0, 0]).unwrap_or([10, 10]);
        let tile = node.pair("Scale")?.unwrap_or_default().map(|side| or(side, 10));
        let rounds = Turbulence::rounds(amplitude, or(node.number("Iterations"), 2));
        self.count(rounds.into(), 10)?;
        let turbulence = Turbulence::new(seed, amplitude, tile, rounds);
        let bounds =
            turbulence.reach().map_or(Rect::EVERYWHERE, |reach| operand.bounds.grown(reach));
        Ok(leaf(
            Form::Moved(Transform::Turbulence(turbulence), operand),
            bounds,
            3 * u64::from(rounds),
        ))
    }

    /// A positive width lies inside the operand and a negative one outside. Without any, it is -1.
    fn border(&mut self, node: Node, operand: Algorithm) -> Outcome<Algorithm> {
        let (all, mut sides) = (node.pair("Wdt")?, [None; 4]);
        for (side, key) in sides.iter_mut().zip(["Left", "Top", "Right", "Bottom"]) {
            *side = node.pair(key)?.or(all);
        }
        let default = if sides == [None; 4] { [-1; 2] } else { [0; 2] };
        let widths = |sign: i32| {
            sides.map(|side| {
                side.unwrap_or(default)
                    .into_iter()
                    .rfind(|width| width.signum() == sign)
                    .map_or(0, i32::saturating_abs)
            })
        };
        // The outer border on the left consists of the cells that find the operand to their right.
        let [left, top, right, bottom] = widths(-1);
        let sight = [[right, bottom, left, top], widths(1)];
        let bounds = operand.bounds.moved([-left, -top], [right, bottom]);
        let looks = sight
            .map(|sight| sight.iter().map(|&far| far as u64).sum::<u64>())
            .into_iter()
            .max()
            .unwrap_or(0);

        let kept = self.target.1.grown([KEPT_MARGIN; 2]);
        let is_kept =
            operand.cost >= WORTH_KEEPING && !operand.reads_target && self.target.1.area() > 0;
        let mut cost = looks.saturating_mul(operand.cost);
        if is_kept {
            self.context.reserve(kept.area() / 2)?;
            // Only the cells of an outermost border are sure to lie where the answers are kept.
            if self.depth == 1 && looks <= KEPT_MARGIN as u64 {
                cost = looks;
            }
        }
        let known = is_kept.then(|| (kept, vec![None; kept.area() as usize]));
        Ok(leaf(Form::Border(Box::new(Border { operand, sight, known })), bounds, cost))
    }
}
