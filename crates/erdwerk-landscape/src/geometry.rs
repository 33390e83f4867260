//! The shapes that tools and queries take.

/// A rectangle of cells. With a side of 0 or less it is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_structs, reason = "a corner and a size are all there is")]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl Rect {
    /// The rectangle with this top left cell and size.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// Whether it holds no cell.
    pub fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    /// The cells that lie in both rectangles.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = self.right().min(other.right()).saturating_sub(x);
        let height = self.bottom().min(other.bottom()).saturating_sub(y);
        Self::new(x, y, width.max(0), height.max(0))
    }

    /// The first column beyond it.
    pub(crate) fn right(self) -> i32 {
        self.x.saturating_add(self.width)
    }

    /// The first row beneath it.
    pub(crate) fn bottom(self) -> i32 {
        self.y.saturating_add(self.height)
    }

    pub(crate) fn spans(self) -> impl Iterator<Item = Span> {
        let rows = if self.is_empty() { 0..0 } else { self.y..self.bottom() };
        rows.map(move |y| Span { y, left: self.x, right: self.right() - 1 })
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = [i32; 2]> {
        self.spans().flat_map(Span::cells)
    }
}

/// A circle around a cell. With a negative radius it is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_structs, reason = "a centre and a radius are all there is")]
pub struct Circle {
    /// The column of the centre.
    pub x: i32,
    /// The row of the centre.
    pub y: i32,
    /// The radius in cells.
    pub radius: i32,
}

impl Circle {
    /// The circle with this centre and radius.
    pub const fn new(x: i32, y: i32, radius: i32) -> Self {
        Self { x, y, radius }
    }
}

/// A rectangle or a circle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Area {
    /// A rectangle.
    Rect(Rect),
    /// A circle.
    Circle(Circle),
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self::Rect(rect)
    }
}

impl From<Circle> for Area {
    fn from(circle: Circle) -> Self {
        Self::Circle(circle)
    }
}

impl Area {
    /// One span for each row of the area that lies in `bounds`, from the top.
    pub(crate) fn spans(self, bounds: Rect) -> Vec<Span> {
        match self {
            Self::Rect(rect) => rect.intersection(bounds).spans().collect(),
            Self::Circle(circle) => {
                let [x, y, radius] = [circle.x, circle.y, circle.radius].map(i64::from);
                let rows =
                    (y - radius).max(bounds.y.into())..(y + radius + 1).min(bounds.bottom().into());
                rows.filter_map(|row| {
                    let reach = (radius * radius - (row - y).pow(2)).isqrt();
                    Span::cut(row as i32, x - reach, x + reach, bounds)
                })
                .collect()
            }
        }
    }
}

/// The cells of one row from `left` to `right`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub y: i32,
    pub left: i32,
    pub right: i32,
}

impl Span {
    /// What is left of a span between the sides of `bounds`.
    pub(crate) fn cut(y: i32, left: i64, right: i64, bounds: Rect) -> Option<Self> {
        let (left, right) = (left.max(bounds.x.into()), right.min((bounds.right() - 1).into()));
        (left <= right).then_some(Self { y, left: left as i32, right: right as i32 })
    }

    pub(crate) fn cell(x: i32, y: i32) -> Self {
        Self { y, left: x, right: x }
    }

    /// The same columns, `rows` further down.
    pub(crate) fn shifted(self, rows: i32) -> Self {
        Self { y: self.y + rows, ..self }
    }

    pub(crate) fn covers(self, x: i32) -> bool {
        (self.left..=self.right).contains(&x)
    }

    pub(crate) fn cells(self) -> impl DoubleEndedIterator<Item = [i32; 2]> {
        (self.left..self.right + 1).map(move |x| [x, self.y])
    }

    /// The cells from the left if `side` is -1, and from the right if it is 1.
    pub(crate) fn cells_from(self, side: i32) -> impl DoubleEndedIterator<Item = [i32; 2]> {
        self.cells().map(move |[x, y]| [if side < 0 { x } else { self.left + self.right - x }, y])
    }
}
