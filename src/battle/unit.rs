//! A unit in play.

use std::sync::Arc;

use crate::content::{Gift, Knack, OrdersSpec, Place, Stats, Tables, Team, UnitSpec};
use crate::data::same_name;
use crate::hex::{Cone, Direction, Hex};

/// How much of its turn a unit has used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Progress {
    /// It can move and act.
    Ready,
    /// It can still act.
    Moved,
    /// It has finished.
    Spent,
}

/// What a unit is to do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Orders {
    /// Seek out the other side.
    #[default]
    Hunt,
    /// Stay, and keep looking the same way, until it is alerted.
    Guard,
    /// Walk a route, round and round, until it is alerted.
    Patrol {
        /// The cells to visit. The other side sees it empty.
        route: Arc<[Hex]>,
        /// Which of them is next.
        next: usize,
    },
    /// Never leave its cell, but turn and strike. It has no move points.
    Hold,
    /// Stay by the unit with this name. The other side sees the name empty until it knows of that unit.
    Protect(Arc<str>),
    /// Stay by this cell.
    Defend(Hex),
}

impl Orders {
    /// Whether they last only until the unit is alerted.
    pub const fn are_dormant(&self) -> bool {
        matches!(self, Self::Guard | Self::Patrol { .. })
    }
}

impl From<&OrdersSpec> for Orders {
    fn from(spec: &OrdersSpec) -> Self {
        match spec {
            OrdersSpec::Hunt => Self::Hunt,
            OrdersSpec::Guard => Self::Guard,
            OrdersSpec::Patrol(route) => {
                Self::Patrol { route: route.iter().filter_map(Place::cell).collect(), next: 0 }
            }
            OrdersSpec::Hold => Self::Hold,
            OrdersSpec::Protect(name) => Self::Protect(name.as_str().into()),
            OrdersSpec::Defend(post) => post.cell().map_or(Self::Hunt, Self::Defend),
        }
    }
}

/// Some entries of a table, by their places in it, each with a turn.
type Timers = Vec<(usize, u32)>;

/// An attack that has been announced, and will land as its unit's next turn begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Intent {
    /// The ability, by its place in the table.
    pub ability: usize,
    /// The cell that it is aimed at.
    pub target: Hex,
}

/// What only some units carry. Most have none of it, and stay cheap to copy.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Lasting {
    /// Its stats without its statuses and its orders.
    base: Stats,
    /// Each status, with the turn at whose end it wears off.
    statuses: Timers,
    /// Each ability that has been used, with the turn from which it can be used again.
    cooldowns: Timers,
    intent: Option<Intent>,
}

fn set_timer(timers: &mut Timers, entry: usize, turn: Option<u32>) {
    timers.retain(|&(other, _)| other != entry);
    timers.extend(turn.map(|turn| (entry, turn)));
    timers.sort_unstable();
}

/// A unit. The space keeps its position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    /// Its place in the table of classes.
    pub class: usize,
    /// Its own name, if it has one.
    pub name: Option<Arc<str>>,
    /// Its side.
    pub team: Team,
    /// Where it looks.
    pub facing: Direction,
    /// Hit points left.
    pub hp: u16,
    /// Its numbers, as its statuses leave them.
    pub stats: Stats,
    /// How much of this turn it has used.
    pub progress: Progress,
    /// Where it began this turn.
    pub start: Hex,
    /// What it is to do.
    pub orders: Orders,
    /// The name of the guards and patrols that it wakes with.
    pub group: Option<Arc<str>>,
    /// Whether the player loses the battle when it dies.
    pub must_live: bool,
    /// Whether the other side knows of it. Always true in a view.
    pub(super) known: bool,
    /// Whether it has been given this turn a second time.
    pub(super) readied: bool,
    pub(super) lasting: Option<Arc<Lasting>>,
}

impl Unit {
    /// The unit that a map describes, unless its class is not in the tables.
    pub(super) fn new(spec: &UnitSpec, at: Hex, tables: &Tables, fog: bool) -> Option<Self> {
        let stats = tables.stats_of(spec)?;
        let mut unit = Self {
            class: tables.class_named(&spec.class)?,
            name: spec.own_name().map(Arc::from),
            team: spec.team,
            facing: spec.facing.unwrap_or(if spec.team == Team::Player { Direction::Right } else { Direction::Left }),
            hp: spec.hp.unwrap_or(stats.max_hp),
            stats,
            progress: Progress::Ready,
            start: at,
            orders: Orders::Hunt,
            group: spec.group.as_deref().filter(|group| !group.trim().is_empty()).map(Arc::from),
            must_live: spec.must_live,
            known: !fog,
            readied: false,
            lasting: None,
        };
        unit.order((&spec.orders).into(), tables);
        Some(unit)
    }

    /// Its cone as it stands.
    #[inline]
    pub fn cone(&self) -> Cone {
        self.stats.cone(self.facing)
    }

    /// A copy that looks another way.
    pub fn turned_to(&self, facing: Direction) -> Self {
        Self { facing, ..self.clone() }
    }

    /// Whether it has this name, in any letter case.
    pub fn is_named(&self, name: &str) -> bool {
        self.name.as_deref().is_some_and(|own| same_name(own, name))
    }

    /// Whether it stops enemies that step next to it inside its cone.
    pub(super) const fn holds_ground(&self) -> bool {
        self.stats.has(Knack::Control)
    }

    /// A copy that stops nobody.
    pub(super) fn letting_pass(&self) -> Self {
        let mut copy = self.clone();
        copy.stats.knacks.set(Knack::Control, false);
        copy
    }

    /// A copy whose cone is a whole circle.
    pub(super) fn all_round(&self) -> Self {
        Self { stats: Stats { angle: 6, ..self.stats }, ..self.clone() }
    }

    /// Whether its hits can hurt those next to their target.
    pub(super) const fn splashes(&self) -> bool {
        self.stats.knacks.splashes
    }

    /// Whether the allies next to it strike harder.
    pub(super) const fn backs_allies(&self) -> bool {
        self.stats.knacks.backs_allies
    }

    /// Whether it turns toward whoever strikes it.
    pub const fn turns_when_struck(&self) -> bool {
        !self.stats.has(Knack::Steadfast)
    }

    /// The hit points that it lacks.
    pub const fn wounds(&self) -> u16 {
        self.stats.max_hp.saturating_sub(self.hp)
    }

    /// Whether `hp` is half of its health or less.
    pub(crate) const fn is_wounded_at(&self, hp: u16) -> bool {
        hp <= self.stats.max_hp / 2
    }

    /// Its statuses, by their places in the table, each with the turn at whose end it wears off.
    pub fn statuses(&self) -> &[(usize, u32)] {
        self.lasting.as_ref().map_or(&[], |lasting| &lasting.statuses)
    }

    /// The turn from which it can use an ability.
    pub fn ready_from(&self, ability: usize) -> u32 {
        let mut cooldowns = self.lasting.iter().flat_map(|lasting| &lasting.cooldowns);
        cooldowns.find(|&&(used, _)| used == ability).map_or(0, |&(_, turn)| turn)
    }

    /// The attack that it has announced, if any.
    pub fn intent(&self) -> Option<Intent> {
        self.lasting.as_ref()?.intent
    }

    /// Whether it answers the steps of enemies that it sees.
    pub const fn keeps_watch(&self) -> bool {
        self.stats.knacks.keeps_watch
    }

    /// Changes what lasts, and works out the stats again.
    fn alter(&mut self, tables: &Tables, change: impl FnOnce(&mut Lasting)) {
        let fresh = Lasting { base: self.stats, statuses: Vec::new(), cooldowns: Vec::new(), intent: None };
        let mut lasting = self.lasting.take().map_or(fresh, Arc::unwrap_or_clone);
        change(&mut lasting);
        let statuses = lasting.statuses.iter().map(|&(status, _)| &tables.statuses()[status]);
        self.stats = statuses.clone().fold(lasting.base, |stats, status| tables.afflicted(stats, status));
        statuses.for_each(|status| self.stats.knacks.note_triggers(&status.triggers));
        if self.orders == Orders::Hold {
            self.stats.move_points = 0;
        }
        let is_needed = self.stats != lasting.base
            || !lasting.statuses.is_empty()
            || !lasting.cooldowns.is_empty()
            || lasting.intent.is_some();
        self.lasting = is_needed.then(|| Arc::new(lasting));
    }

    pub(super) fn order(&mut self, orders: Orders, tables: &Tables) {
        self.orders = orders;
        self.alter(tables, |_| {});
    }

    /// Gives it a status until the end of a turn, or with none takes the status away.
    pub(super) fn afflict(&mut self, status: usize, until: Option<u32>, tables: &Tables) {
        self.alter(tables, |lasting| set_timer(&mut lasting.statuses, status, until));
    }

    pub(super) fn rest_ability(&mut self, ability: usize, ready: u32, tables: &Tables) {
        self.alter(tables, |lasting| set_timer(&mut lasting.cooldowns, ability, Some(ready)));
    }

    pub(super) fn intend(&mut self, intent: Option<Intent>, tables: &Tables) {
        if self.intent() != intent {
            self.alter(tables, |lasting| lasting.intent = intent);
        }
    }

    /// Takes a gift for good. It keeps its wounds, but lives.
    pub(super) fn take(&mut self, gift: &Gift, tables: &Tables) {
        let wounds = self.wounds();
        self.alter(tables, |lasting| lasting.base = tables.gifted(lasting.base, gift));
        self.hp = self.stats.max_hp.saturating_sub(wounds).max(1);
    }
}
