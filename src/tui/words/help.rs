//! The help pages, written from the keys and the tables in force.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::grammar::counted;
use super::roles;
use crate::battle::{BLIND_BONUS, Board, COVER_PENALTY, CRASH, Role, Unit};
use crate::content::{Ability, Aim, Class, MoveType, Stats, Status, Tables, Team, Trait, WeaponRange};
use crate::hex::Direction;
use crate::tui::keys::Keymap;
use crate::tui::look::{Look, ink};
use crate::tui::map::unit_glyphs;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::{cells, clean, fitted, wrap};
use crate::tui::{Action, GlyphSet, words};

/// The most kinds of unit that are listed for one battle.
const MOST_KINDS: usize = 60;

struct Writer<'a> {
    width: u16,
    look: &'a Look,
}

impl Writer<'_> {
    /// A term with its meaning wrapped beside it.
    fn entry(&self, term: &str, indent: usize, meaning: &str) -> Vec<Line<'static>> {
        let mut lines = wrap(meaning, self.width.saturating_sub(cells(indent)), Style::new());
        for (place, line) in lines.iter_mut().enumerate() {
            line.spans.insert(0, Span::styled(fitted(if place == 0 { term } else { "" }, indent), self.look.accent()));
        }
        lines
    }

    fn entries(&self, indent: usize, entries: &[(&str, &str)]) -> Vec<Line<'static>> {
        entries.iter().flat_map(|(term, meaning)| self.entry(term, indent, meaning)).collect()
    }

    fn rules(&self) -> Vec<Line<'static>> {
        let blind = format!(
            "An attack that both begins its move and strikes from outside the target's cone, as it is drawn, always hits, deals +{BLIND_BONUS} and \
             draws no counter. A target turns to face its attacker: bait with one unit, then stab with another."
        );
        let attack = format!(
            "Damage is attack less defence and terrain, +1 from higher ground, at least 1. Terrain, and cover (-{COVER_PENALTY}%), \
             lower the chance to hit. A survivor strikes back if its weapon reaches."
        );
        self.entries(12, &[
            ("A turn", "Each unit may move, then attack or wait, and ends with a facing. To attack, select a unit and confirm on an enemy."),
            ("Blind side", &blind),
            ("Attacks", &attack),
            ("Height", "On the ground, each level up costs 1 more, and a step of over 2 levels is barred. Fliers ignore height and fences, and get no shelter from terrain."),
            ("Fog", "You know an enemy while a unit sees it, and to the end of that turn. Woods hide all but adjacent units. Near enemies are heard."),
            ("Undo", "Free until dice roll or you learn something. Once a battle you can also rewind the turn; the dice will fall the same way."),
            ("Winning", "Routing the enemy always wins. To seize or escape, finish a unit's turn on <>. An escape is lost if the last unit on the field falls."),
            ("Holding", "Where <> must be held, you lose if you end your turn with an enemy still on it."),
            ("Yielding", "In most battles the enemy gives up once it has lost two thirds of its units and every leader, is outnumbered two to one, and has no more coming."),
        ])
    }

    fn map(&self) -> Vec<Line<'static>> {
        let glyphs = self.look.glyphs;
        let unit = |team, facing| String::from_iter(unit_glyphs('F', team, facing, self.look));
        let facings = Direction::ALL.map(|facing| unit(Team::Player, facing)).join(" ");
        let cell = |inside: [char; 2]| format!("[{}]", String::from_iter(inside));
        self.entries(
            7,
            &[
                (
                    &format!("[{}]", unit(Team::Player, Direction::Right)),
                    &format!("Your unit: its class letter, and the way it faces: {facings}"),
                ),
                (&format!("[{}]", unit(Team::Enemy, Direction::Left)), "An enemy, in lower case"),
                (&format!("-{}-", unit(Team::Player, Direction::Right)), "A unit that has finished"),
                ("{  }", "The cursor"),
                ("(  )", "In reach"),
                (&format!("({} )", glyphs.path), "The path to the cursor"),
                ("*  *", "A target"),
                ("%  %", "A target that can be struck blind, or (% ) a cell to do that from"),
                ("(-7)", "The most that the selected unit could lose here next turn, facing the nearest enemy"),
                ("(!!)", &format!("It could die here. Larger cells show {} and the figure", glyphs.fatal)),
                ("(! )", "An enemy could strike here. In larger cells, a digit says how many"),
                ("!  !", "An enemy that could hurt the selected unit on the cursor's cell"),
                (
                    &format!("[{}p", unit(Team::Player, Direction::Right)),
                    "A unit with the initial of its status. & is several, and ! an announced attack",
                ),
                (">X <", "An announced attack will land here. Fell or move its maker, or get away"),
                ("[+ ]", "An enemy on watch strikes whoever steps here"),
                ("[, ]", "Your unit on watch does"),
                ("[' ]", "In your unit's cone (in colour, a pale wash)"),
                ("[\"r]", "In the cone of the enemy r, or with no letter of several"),
                ("[ 2]", "Height"),
                ("[  |", "A fence at the side"),
                ("\\  /", "Fences on the lower edges, or (__) in reach. L and J add the side"),
                ("[  :", "A trap of your own, which your units step over"),
                ("[<>]", "A cell to seize, to escape by or to hold"),
                (&cell(glyphs.visit), "A place to visit: finish a unit's turn on it"),
                ("\"  \"", "Two units that can talk: finish the turn of yours next to the other"),
                (&cell(glyphs.potion), "A potion"),
                (&cell(glyphs.spikes), "Spikes"),
                (".  .", "In fog"),
                (".f?.", "Where an enemy was last seen"),
                (".??.", "Something is heard"),
                ("Larger", "A unit's corners point the way that it faces, and a hexagon's rim is lit where it is on guard. Under its name are its letter, its HP, its status and the height"),
            ],
        )
    }

    /// The known units of a battle as they are now. Those that are alike are given once.
    fn units(&self, board: &Board) -> Vec<Line<'static>> {
        let (tables, mut kinds) = (&board.setup().tables, Vec::<&Unit>::new());
        for (_, unit) in board.units() {
            let is_alike = |other: &&Unit| {
                (other.class, other.team, &other.name, other.stats) == (unit.class, unit.team, &unit.name, unit.stats)
            };
            if kinds.len() < MOST_KINDS && !kinds.iter().any(is_alike) {
                kinds.push(unit);
            }
        }
        let unit = |unit: &Unit| {
            let name =
                Span::styled(fitted(&words::unit_name(board, unit), 14), ink(self.look.team_color(unit.team)).bold());
            let traits = Some(words::traits(tables, &unit.stats)).filter(|traits| !traits.is_empty());
            [Line::from(vec![name, Span::raw(words::stats(&unit.stats))])]
                .into_iter()
                .chain(traits.into_iter().flat_map(|it| self.entry("", 14, &it)))
        };
        let heading = |text| Line::styled(text, self.look.dim());
        [heading("In this battle")]
            .into_iter()
            .chain(kinds.into_iter().flat_map(unit))
            .chain([Line::default(), heading("As the tables give them")])
            .collect()
    }

    fn classes(&self, tables: &Tables) -> Vec<Line<'static>> {
        let class = |(class, stats): (&Class, &Stats)| {
            let name = format!("{} {}", class.letter(), clean(&class.name));
            let traits = Some(words::traits(tables, stats))
                .filter(|traits| !traits.is_empty())
                .map(|traits| format!(", {traits}"));
            let about = format!("{}{}. {}", stats.move_type, traits.unwrap_or_default(), class.about);
            let numbers = Line::from(vec![
                Span::styled(fitted(&name, 14), self.look.accent()),
                Span::styled(words::stats(stats), self.look.dim()),
            ]);
            [numbers].into_iter().chain(self.entry("", 14, &about))
        };
        tables.classes().iter().zip(tables.class_stats()).flat_map(class).collect()
    }

    fn abilities(&self, tables: &Tables, keymap: &Keymap) -> Vec<Line<'static>> {
        let usage = format!(
            "Select a unit that has one, press {}, and confirm on a target. It takes the place of an attack. A unit that is \
             driven into something loses {CRASH}, and so does a unit in its way.",
            keymap.listed(Action::Ability)
        );
        let ability = |one: &Ability| {
            let WeaponRange(near, far) = one.range;
            let distance =
                if near == far { format!("at distance {near}") } else { format!("at distance {near} to {far}") };
            let aim = match one.target {
                Aim::Enemy => format!("an enemy {distance}"),
                Aim::Ally => format!("an ally {distance}"),
                Aim::Unit => format!("any unit {distance}"),
                Aim::Cell => format!("a cell {distance}"),
                Aim::Itself => "its user".into(),
            };
            let rest = if one.cooldown > 0 {
                format!(", and then rests for {}", counted(one.cooldown as usize, "turn"))
            } else {
                String::new()
            };
            let delay = if one.announced { " It lands a turn later, unless its user is felled or moved." } else { "" };
            self.entry(&clean(&one.name), 13, &format!("{} It is used on {aim}{rest}.{delay}", one.about))
        };
        let status = |one: &Status| self.entry(&clean(&one.name), 13, &format!("A status. {}", one.about));
        let entries = tables.abilities().iter().flat_map(ability).chain(tables.statuses().iter().flat_map(status));
        self.entry("To use one", 13, &usage).into_iter().chain(entries).collect()
    }

    fn terrain(&self, tables: &Tables) -> Vec<Line<'static>> {
        let heading = Line::styled(format!("{:17}foot armor  cav  fly  def avoid heal", ""), self.look.dim());
        let row = |terrain: &crate::content::Terrain| {
            let key =
                terrain.kanji.as_ref().filter(|_| self.look.glyphs.set == GlyphSet::Kanji).unwrap_or(&terrain.key);
            let [foot, armor, cavalry, flying] =
                MoveType::ALL.map(|kind| terrain.cost.of(kind).map_or("-".into(), |cost| cost.to_string()));
            let note = if terrain.wall {
                "blocks sight"
            } else if terrain.conceals {
                "conceals in fog"
            } else {
                ""
            };
            let numbers = format!(
                "{foot:>4}{armor:>6}{cavalry:>5}{flying:>5}{:>5}{:>5}%{:>5}  {note}",
                terrain.defence, terrain.avoid, terrain.heal
            );
            let sample = Span::styled(format!("[{key}] "), ink(self.look.theme.terrain_color(terrain)));
            Line::from(vec![sample, Span::raw(fitted(&clean(&terrain.name), 12)), Span::raw(numbers)])
        };
        [heading].into_iter().chain(tables.terrains().iter().map(row)).collect()
    }
}

pub fn help(tables: &Tables, board: Option<&Board>, keymap: &Keymap, width: u16, look: &Look) -> Page {
    let writer = Writer { width, look };
    // The keys that a new player needs come before the many ways to move the cursor.
    let mut actions = Action::ALL;
    actions.sort_by_key(|action| (Action::West..=Action::FarDown).contains(action));
    let keys = actions.iter().flat_map(|&action| writer.entry(&keymap.listed(action), 14, action.help()));
    let mouse = writer.entry("mouse", 14, "Point, click to confirm, right-click to step back");
    let traits = tables.traits().iter().flat_map(|one: &Trait| writer.entry(&clean(&one.name), 13, &one.about));
    let roles = Role::ALL.into_iter().flat_map(|role| writer.entry(roles::name(role), 13, &roles::meaning(role)));
    Page::tabbed(
        "Help",
        vec![
            ("Keys", keys.chain(mouse).collect()),
            ("Rules", writer.rules()),
            ("Map", writer.map()),
            (
                "Classes",
                board.map(|board| writer.units(board)).into_iter().flatten().chain(writer.classes(tables)).collect(),
            ),
            ("Traits", traits.collect()),
            ("Terrain", writer.terrain(tables)),
            ("Abilities", writer.abilities(tables, keymap)),
            ("Roles", roles.collect()),
        ],
    )
}
