//! What a unit can do from a cell, and the one list of a side's legal commands.

use smallvec::SmallVec;

use super::{Board, Command, Deed, Intent, Progress, Refusal, Unit};
use crate::content::{Aim, Effect, WeaponRange};
use crate::hex::{Hex, Hexagon};
use crate::space::Exposure;

impl Board {
    /// The unit on `at`, if the side to move can still give it a command.
    pub fn active(&self, at: Hex) -> Result<&Unit, Refusal> {
        match self.unit(at) {
            _ if self.outcome.is_some() => Err(Refusal::Over),
            None => Err(Refusal::NoUnit(at)),
            Some(unit) if unit.team != self.to_move => Err(Refusal::NotYours),
            Some(unit) if unit.progress == Progress::Spent => Err(Refusal::Spent),
            Some(unit) => Ok(unit),
        }
    }

    /// Whether the side to move may give `command`.
    pub fn check(&self, command: Command) -> Result<(), Refusal> {
        self.admit(command).map(drop)
    }

    /// The check, with the cells of a move's route so that they need not be found again.
    pub(super) fn admit(&self, command: Command) -> Result<Vec<Hex>, Refusal> {
        let (from, deed) = match command {
            Command::Move { from, to } if self.active(from)?.progress == Progress::Ready => {
                return Ok(self.route(from, to)?.cells);
            }
            Command::Move { .. } => return Err(Refusal::AlreadyMoved),
            Command::EndTurn if self.outcome.is_some() => return Err(Refusal::Over),
            Command::EndTurn => return Ok(Vec::new()),
            Command::Attack { from, target, .. } => (from, Deed::Attack(target)),
            Command::Heal { from, target, .. } => (from, Deed::Heal(target)),
            Command::Use { from, ability, target, .. } => (from, Deed::Use { ability, target }),
            Command::Wait { at, .. } => (at, Deed::Wait),
        };
        self.active(from)?;
        self.allows(from, from, deed).map(|()| Vec::new())
    }

    /// Whether the unit on `actor` could do a deed from the cell `from`.
    pub fn allows(&self, actor: Hex, from: Hex, deed: Deed) -> Result<(), Refusal> {
        match deed {
            Deed::Wait => Ok(()),
            Deed::Attack(target) => self.engagement(actor, from, target).map(drop),
            Deed::Heal(target) => self.healing(actor, from, target).map(drop),
            Deed::Use { ability, target } => self.allows_ability(actor, from, ability, target),
        }
    }

    /// Whether the unit on `actor` could strike or heal `target` from the cell `from`.
    pub fn can_act_on(&self, actor: Hex, from: Hex, target: Hex) -> bool {
        [Deed::Attack(target), Deed::Heal(target)].into_iter().any(|deed| self.allows(actor, from, deed).is_ok())
    }

    /// The hit points that the unit on `healer` would restore to `patient` from the cell `from`.
    pub fn healing(&self, healer: Hex, from: Hex, patient: Hex) -> Result<u16, Refusal> {
        let unit = self.unit(healer).ok_or(Refusal::NoUnit(healer))?;
        let ally = self.unit(patient).filter(|ally| ally.team == unit.team && patient != healer);
        let ally = ally.ok_or(Refusal::NoTarget(patient))?;
        if unit.stats.heal == 0 {
            Err(Refusal::NotAHealer)
        } else if ally.wounds() == 0 {
            Err(Refusal::Unhurt)
        } else if from.distance(patient) > unit.stats.range.1.into() {
            Err(Refusal::OutOfRange)
        } else if self.ground().line(from, patient) == Exposure::Blocked {
            Err(Refusal::LineBlocked)
        } else {
            Ok(ally.wounds().min(unit.stats.heal.into()))
        }
    }

    /// The abilities that a unit could use in this turn, by their places in the table.
    pub fn ready_abilities<'a>(&self, unit: &'a Unit) -> impl Iterator<Item = usize> + Clone + use<'a> {
        let turn = self.turn;
        unit.stats.abilities.iter().filter(move |&ability| unit.ready_from(ability) <= turn)
    }

    /// The abilities that a unit could use in its side's next move, or in this one if that is under way.
    pub(crate) fn abilities_by_next_move<'a>(&self, unit: &'a Unit) -> impl Iterator<Item = usize> + use<'a> {
        let turn = self.turns_begun(unit.team) + u32::from(self.to_move != unit.team);
        unit.stats.abilities.iter().filter(move |&ability| unit.ready_from(ability) <= turn)
    }

    /// The cells that an announced attack will land on.
    pub fn doomed_cells(&self, Intent { ability, target }: Intent) -> impl Iterator<Item = Hex> {
        let radius = |effect: &Effect| if let Effect::To(whom, _) = effect { whom.radius() } else { None };
        let widest = self.setup.tables.abilities()[ability].then.iter().filter_map(radius).max().unwrap_or(0);
        Hexagon::around(target, widest.into()).filter(|&cell| self.ground().contains(cell))
    }

    fn allows_ability(&self, actor: Hex, from: Hex, ability: usize, target: Hex) -> Result<(), Refusal> {
        let unit = self.unit(actor).ok_or(Refusal::NoUnit(actor))?;
        if !unit.stats.abilities.contains(ability) {
            return Err(Refusal::NoSuchAbility);
        }
        let entry = &self.setup.tables.abilities()[ability];
        if unit.ready_from(ability) > self.turn {
            return Err(Refusal::NotReady { ability: entry.name.clone(), turn: unit.ready_from(ability) });
        }
        let other = self.unit(target).filter(|_| target != actor);
        let is_fit = match entry.target {
            Aim::Itself if target == from => return Ok(()),
            Aim::Itself => false,
            Aim::Enemy => other.is_some_and(|other| other.team != unit.team),
            Aim::Ally => other.is_some_and(|other| other.team == unit.team),
            Aim::Unit => other.is_some(),
            Aim::Cell => self.ground().contains(target),
        };
        let WeaponRange(near, far) = entry.range;
        if !is_fit {
            Err(Refusal::NoTarget(target))
        } else if !(near.into()..=far.into()).contains(&from.distance(target)) {
            Err(Refusal::OutOfRange)
        } else if from.distance(target) > 1 && self.ground().line(from, target) == Exposure::Blocked {
            Err(Refusal::LineBlocked)
        } else {
            Ok(())
        }
    }

    fn cells_to_aim_at(&self, ability: usize, from: Hex) -> SmallVec<[Hex; 8]> {
        let entry = &self.setup.tables.abilities()[ability];
        match entry.target {
            Aim::Itself | Aim::Cell => Hexagon::around(from, entry.farthest()).collect(),
            Aim::Enemy | Aim::Ally | Aim::Unit => self.units_near(from, entry.farthest()).map(|(at, _)| at).collect(),
        }
    }

    /// Every use of an ability that the unit on `actor` could make from the cell `from`.
    pub fn ability_deeds(&self, actor: Hex, from: Hex) -> impl Iterator<Item = Deed> {
        let abilities = self.unit(actor).into_iter().flat_map(|unit| self.ready_abilities(unit));
        let uses = abilities.flat_map(move |ability| {
            self.cells_to_aim_at(ability, from).into_iter().map(move |target| Deed::Use { ability, target })
        });
        uses.filter(move |&deed| self.allows(actor, from, deed).is_ok())
    }

    /// Everything but waiting that the unit on `actor` could do from the cell `from`: attacks, healing, abilities.
    pub fn deeds(&self, actor: Hex, from: Hex) -> impl Iterator<Item = Deed> {
        let range = self.unit(actor).map_or(0, |unit| unit.stats.range.1.into());
        let near = self.units_near(from, range).map(|(at, _)| at);
        let plain = near.clone().map(Deed::Attack).chain(near.map(Deed::Heal));
        plain.filter(move |&deed| self.allows(actor, from, deed).is_ok()).chain(self.ability_deeds(actor, from))
    }

    /// The cells from which the unit on `at` can still act in this turn: cheapest first, and then in reading order.
    pub fn stands(&self, at: Hex) -> Vec<Hex> {
        if self.unit(at).is_none_or(|unit| unit.progress != Progress::Ready) {
            return vec![at];
        }
        let mut cells: Vec<_> = self.reach(at).iter().collect();
        cells.sort_unstable_by_key(|&(cell, cost)| (cost, cell));
        cells.into_iter().map(|(cell, _)| cell).collect()
    }

    /// Every legal command for the unit on `at`. It could finish facing any way, and each of these keeps its facing.
    pub fn commands_of(&self, at: Hex) -> Vec<Command> {
        let Ok(unit) = self.active(at) else { return Vec::new() };
        let moves = self.stands(at).into_iter().filter(|&to| to != at).map(|to| Command::Move { from: at, to });
        let deeds = self.deeds(at, at).map(|deed| deed.command(at, unit.facing));
        deeds.chain(moves).chain([Deed::Wait.command(at, unit.facing)]).collect()
    }

    /// Every legal command of the side to move, with facings as in [`commands_of`](Self::commands_of).
    pub fn commands(&self) -> Vec<Command> {
        let of_units = self.units_of(self.to_move).flat_map(|(at, _)| self.commands_of(at));
        of_units.chain(self.outcome.is_none().then_some(Command::EndTurn)).collect()
    }
}
