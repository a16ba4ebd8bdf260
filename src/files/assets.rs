//! The built-in tables and maps, and the files that replace them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::{Diagnostic, Diagnostics, Severity, Source};
use crate::battle::Battle;
use crate::content::{Campaign, Entries, Reward, Rules, Scenario, SetPiece, Tables};
use crate::data::{Fault, Segment, nearest, suggestion};
use crate::run::{Plan, Run, Stage};

static ASSETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets");
static MAPS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/maps");

/// A commented, playable map to start from.
pub const TEMPLATE: &str = include_str!("../../assets/template.ron");

/// The files that a folder of assets can replace.
pub const TABLE_FILES: [&str; 8] = [
    "terrain.ron",
    "statuses.ron",
    "traits.ron",
    "abilities.ron",
    "classes.ron",
    "rewards.ron",
    "campaign.ron",
    "setups.ron",
];

/// A map that has passed its checks.
#[derive(Clone, Debug)]
pub struct Map {
    /// What its file says.
    pub scenario: Scenario,
    /// The tables that it was checked against, without its own entries.
    pub tables: Tables,
    /// Its battle, before the first turn.
    pub battle: Battle,
}

impl Map {
    /// Checks a scenario that no file holds.
    pub fn new(scenario: Scenario, tables: Tables) -> Result<Self, Vec<crate::data::Fault>> {
        Ok(Self { battle: scenario.build(&tables)?, scenario, tables })
    }

    /// A map that was checked once, before it was stored or its heroes were put into it.
    pub(crate) fn unchecked(scenario: Scenario, tables: Tables) -> Result<Self, Vec<Fault>> {
        Ok(Self { battle: scenario.survey(&tables)?.0, scenario, tables })
    }
}

/// The tables in force, and the way to load maps against them.
///
/// ```
/// use hexmarch::files::Assets;
///
/// let assets = Assets::built_in()?;
/// let faults = assets.parse_map("typo.ron", r#"Map(grid: "[  ][&?]")"#).unwrap_err();
/// let position = faults.list[0].position.as_ref().unwrap();
/// assert_eq!((position.line, position.column), (1, 17));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Assets {
    folder: Option<PathBuf>,
    tables: Tables,
}

impl Assets {
    /// The tables that come with the program.
    pub fn built_in() -> Result<Self, Diagnostics> {
        Self::load(None)
    }

    /// The built-in tables, each replaced by the file of its name in `folder` if there is one.
    pub fn load(folder: Option<&Path>) -> Result<Self, Diagnostics> {
        if let Some(folder) = folder {
            check_folder(folder)?;
        }
        let mut assets = Self { folder: folder.map(Path::to_owned), tables: Tables::default() };
        assets.tables = assets.read_tables(None)?;
        Ok(assets)
    }

    /// Checks a file as the one of the [`TABLE_FILES`] with this name, against the other tables in force.
    pub fn check_table(&self, name: &str, source: &Source) -> Result<(), Diagnostics> {
        match name {
            "rewards.ron" => self.rewards(source).map(drop),
            "setups.ron" => self.try_setups(source),
            "campaign.ron" => self.campaign(source).map(drop),
            _ => self.read_tables(Some((name, source))).map(drop),
        }
    }

    /// Reads the five tables. With a `stand_in` for one of them, only its faults count.
    fn read_tables(&self, stand_in: Option<(&str, &Source)>) -> Result<Tables, Diagnostics> {
        let source = |name: &str| {
            stand_in.filter(|(own, _)| *own == name).map_or_else(|| self.source(name), |(_, source)| Ok(source.clone()))
        };
        // The tables name each other's entries, so each is checked against all of them as far as they can be read.
        let all = Entries {
            terrains: source("terrain.ron").and_then(|it| it.parse()).unwrap_or_default(),
            statuses: source("statuses.ron").and_then(|it| it.parse()).unwrap_or_default(),
            traits: source("traits.ron").and_then(|it| it.parse()).unwrap_or_default(),
            abilities: source("abilities.ron").and_then(|it| it.parse()).unwrap_or_default(),
            classes: source("classes.ron").and_then(|it| it.parse()).unwrap_or_default(),
        };
        let (tables, none) = (Tables::default().merged(&all), Entries::default);
        let mut faults = Diagnostics::default();
        for name in TABLE_FILES.into_iter().filter(|name| stand_in.is_none_or(|(own, _)| own == *name)) {
            let checked = source(name).and_then(|source| match name {
                "terrain.ron" => Self::terrains(&source).map(drop),
                "statuses.ron" => source.load(|statuses| tables.extended(&Entries { statuses, ..none() }).map(drop)),
                "traits.ron" => source.load(|traits| tables.extended(&Entries { traits, ..none() }).map(drop)),
                "abilities.ron" => source.load(|abilities| tables.extended(&Entries { abilities, ..none() }).map(drop)),
                "classes.ron" => {
                    Self::classes(&source, &Entries { classes: Vec::new(), ..all.clone() }.into()).map(drop)
                }
                _ => Ok(()),
            });
            if let Err(found) = checked {
                faults.list.extend(found.list);
                // Any other table that cannot be read would make faults of all that names its entries.
                if name != "terrain.ron" {
                    break;
                }
            }
        }
        if faults.list.is_empty() { Ok(tables) } else { Err(faults) }
    }

    /// Reads a table of terrains.
    pub fn terrains(source: &Source) -> Result<Tables, Diagnostics> {
        let tables = source.load(|terrains| Tables::default().extended(&Entries { terrains, ..Entries::default() }))?;
        let empty = || Diagnostic::about(source.name(), "the table has no terrain").into();
        if tables.terrains().is_empty() { Err(empty()) } else { Ok(tables) }
    }

    /// Reads a table of classes into `tables`.
    pub fn classes(source: &Source, tables: &Tables) -> Result<Tables, Diagnostics> {
        source.load(|classes| tables.extended(&Entries { classes, ..Entries::default() }))
    }

    /// Reads a table of rewards.
    pub fn rewards(&self, source: &Source) -> Result<Vec<Reward>, Diagnostics> {
        source.load(|rewards: Vec<Reward>| Reward::check(&rewards, &self.tables).map(|()| rewards))
    }

    /// Reads a campaign.
    pub fn campaign(&self, source: &Source) -> Result<Campaign, Diagnostics> {
        source.load(|campaign: Campaign| campaign.check(&self.tables).map(|()| campaign))
    }

    /// The text of one file of assets.
    pub fn source(&self, name: &str) -> Result<Source, Diagnostics> {
        match self.folder.as_ref().map(|folder| folder.join(name)).filter(|path| path.exists()) {
            Some(path) => Source::read(&path),
            None => built_in(&ASSETS, name).ok_or_else(|| Diagnostic::about(name, "no such file is built in").into()),
        }
    }

    /// The folder that replaces built-in files, if any.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The terrains, classes, traits, statuses and abilities.
    pub const fn tables(&self) -> &Tables {
        &self.tables
    }

    /// Everything that a run is made from. Only runs need it, so it is read on demand.
    pub fn run_rules(&self) -> Result<Rules, Diagnostics> {
        let source = self.source("campaign.ron")?;
        let rules = self.rules_of(&source, Some(&self.source("rewards.ron")?))?;
        if rules.campaign.is_authored() {
            let help = "give its folder to `hexmarch play`, without `--assets`";
            return Err(Diagnostic::about(source.name(), "this campaign has chapters, so it is no run")
                .help(help)
                .into());
        }
        let assets = Self { tables: rules.tables.clone(), folder: None };
        Ok(Rules { setups: assets.setups(&self.source("setups.ron")?)?, ..rules })
    }

    /// A campaign and its rewards, with the tables that they add to.
    pub(super) fn rules_of(&self, campaign: &Source, rewards: Option<&Source>) -> Result<Rules, Diagnostics> {
        let mut assets = Self { tables: self.run_tables()?, folder: None };
        let campaign = assets.campaign(campaign)?;
        assets.tables = assets.tables.merged(&campaign.entries());
        let rewards = rewards.map(|source| assets.rewards(source)).transpose()?.unwrap_or_default();
        let with_traits = rewards.iter().filter(|reward| !reward.traits.is_empty());
        let tables = with_traits.fold(assets.tables, |tables, reward| tables.merged(&reward.entries()));
        Ok(Rules { tables, rewards, campaign, setups: Vec::new(), maps: Vec::new() })
    }

    /// A run's built-in files name built-in classes, so it has those that a replaced table lacks.
    fn run_tables(&self) -> Result<Tables, Diagnostics> {
        if !self.folder.as_ref().is_some_and(|folder| folder.join("classes.ron").exists()) {
            return Ok(self.tables.clone());
        }
        let mut classes = Self::built_in()?.tables.classes().to_vec();
        classes.retain(|class| self.tables.class_named(&class.name).is_none());
        Ok(self.tables.merged(&Entries { classes, ..Entries::default() }))
    }

    /// Reads a table of set pieces.
    pub fn setups(&self, source: &Source) -> Result<Vec<SetPiece>, Diagnostics> {
        source.load(|pieces: Vec<SetPiece>| SetPiece::check(&pieces, &self.tables).map(|()| pieces))
    }

    /// Checks a table of set pieces, and makes a battle of each.
    fn try_setups(&self, source: &Source) -> Result<(), Diagnostics> {
        let run = Run::rehearsed(0, 2, Arc::new(Rules { setups: self.setups(source)?, ..self.run_rules()? }));
        let Stage::Battle(plan) = run.stage() else { return Ok(()) };
        let fault = |(index, piece): (usize, &SetPiece)| {
            let error = run.scenario(&Plan { setup: piece.name.clone(), goal: piece.goal, ..plan.clone() }).err()?;
            Some(Fault::new(vec![Segment::Field("setups"), Segment::Index(index)], error.to_string()))
        };
        let faults: Vec<Fault> = run.rules().setups.iter().enumerate().filter_map(fault).collect();
        if faults.is_empty() { Ok(()) } else { Err(source.locate(faults, Severity::Error)) }
    }

    /// The names of the built-in maps.
    pub fn map_names() -> impl Iterator<Item = &'static str> {
        MAPS.files().filter_map(|file| file.path().file_stem()?.to_str())
    }

    /// The text of the built-in map with this name, in any letter case.
    pub fn built_in_map(name: &str) -> Option<Source> {
        built_in(&MAPS, &format!("{}.ron", name.to_lowercase()))
    }

    /// Whether a map's name is that of a file, which comes before a built-in map.
    pub(crate) fn is_map_file(name: &Path) -> bool {
        name.exists() && !name.is_dir()
    }

    /// The text of the map at a path, or else of the built-in map with that name.
    pub fn map_source(name: &Path) -> Result<Source, Diagnostics> {
        if Self::is_map_file(name) {
            return Source::read(name);
        }
        let word = name.to_string_lossy();
        Self::built_in_map(&word).ok_or_else(|| {
            let message =
                if name.is_dir() { "this is a folder, not a map" } else { "there is no such file or built-in map" };
            let with_ending = name.with_extension("ron");
            let help = if with_ending.is_file() {
                format!("did you mean `{}`?", with_ending.display())
            } else {
                format!("for a built-in map, {}", suggestion(&word, Self::map_names()))
            };
            Diagnostic::about(word, message).help(help).into()
        })
    }

    /// Loads a map from text.
    pub fn parse_map(&self, name: &str, text: &str) -> Result<Map, Diagnostics> {
        self.read_map(&Source::new(name, text))
    }

    /// Loads a map from its source.
    pub fn read_map(&self, source: &Source) -> Result<Map, Diagnostics> {
        source.load(|scenario| Map::new(scenario, self.tables.clone()))
    }

    /// The warnings about a map, or its errors.
    pub fn lint_map(&self, source: &Source) -> Result<Diagnostics, Diagnostics> {
        source
            .load(|scenario: Scenario| scenario.lint(&self.tables))
            .map(|warnings| source.locate(warnings, Severity::Warning))
    }
}

pub(super) fn built_in(folder: &Dir<'_>, name: &str) -> Option<Source> {
    folder.get_file(name)?.contents_utf8().map(|text| Source::new(format!("(built in) {name}"), text))
}

/// A folder that replaces nothing, or a table under a misspelt name, would be ignored in silence.
fn check_folder(folder: &Path) -> Result<(), Diagnostics> {
    let refuse = |message: String| Diagnostic::about(folder.display(), message);
    let entries = folder.read_dir().map_err(|error| refuse(format!("cannot read the folder of assets: {error}")))?;
    for name in entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()) {
        let stem = name.to_lowercase();
        let stem = stem.strip_suffix(".txt").unwrap_or(&stem).strip_suffix(".ron").unwrap_or_default();
        let meant = nearest(stem, TABLE_FILES.iter().map(|file| file.trim_end_matches(".ron")));
        if let Some(meant) = meant.filter(|meant| !folder.join(format!("{meant}.ron")).exists()) {
            return Err(refuse(format!("`{name}` would not be read"))
                .help(format!("did you mean to name it `{meant}.ron`?"))
                .into());
        }
    }
    if TABLE_FILES.iter().any(|name| folder.join(name).exists()) || folder.join("themes").is_dir() {
        return Ok(());
    }
    Err(refuse("the folder holds no table".into()).help(format!("tables are named {}", TABLE_FILES.join(", "))).into())
}
