//! The border between two adjacent cells.

use super::Hex;

/// The border between two adjacent cells. It is the same edge from either side.
///
/// ```
/// use hexmarch::hex::{Edge, Hex};
///
/// let (a, b) = (Hex::new(0, 0), Hex::new(1, 0));
/// assert_eq!(Edge::between(a, b), Edge::between(b, a));
/// assert_eq!(Edge::between(a, Hex::new(2, 0)), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge([Hex; 2]);

impl Edge {
    /// The edge that two cells share, if they are adjacent.
    pub fn between(a: Hex, b: Hex) -> Option<Self> {
        (a.distance(b) == 1).then(|| Self([a.min(b), a.max(b)]))
    }

    /// Its two cells, in reading order.
    pub const fn cells(self) -> [Hex; 2] {
        self.0
    }
}
