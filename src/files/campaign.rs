//! Reading an authored campaign from its folder, and nothing from outside that.

use std::path::{Component, Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::assets::built_in;
use super::{Assets, Diagnostic, Diagnostics, Map, Severity, Source};
use crate::content::{Campaign, Difficulty, Rules, Scenario};
use crate::data::{Fault, Segment, nth, suggestion};

static CAMPAIGNS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/campaigns");
static TEMPLATE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/campaign-template");

/// The file that makes a folder a campaign.
const HEAD: &str = "campaign.ron";
const REWARDS: &str = "rewards.ron";
/// A save holds every chapter, and must stay small enough to be read back.
const MOST_BYTES: usize = 8 << 20;
/// How many folders above a chapter its campaign is looked for in.
const DEEPEST: usize = 4;

/// The folder of an authored campaign.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CampaignFolder {
    /// One that comes with the program, by its name.
    BuiltIn(&'static str),
    /// One on the disk.
    At(PathBuf),
}

impl CampaignFolder {
    /// Those that come with the program.
    pub fn built_in() -> impl Iterator<Item = Self> {
        CAMPAIGNS.dirs().filter_map(|folder| folder.path().to_str()).map(Self::BuiltIn)
    }

    /// The name and the text of each file of a campaign to start from.
    pub fn template() -> impl Iterator<Item = (&'static Path, &'static [u8])> {
        TEMPLATE.files().map(|file| (file.path(), file.contents()))
    }

    /// The campaign that a folder, its `campaign.ron` or a built-in name stands for.
    pub fn named(name: &Path) -> Option<Self> {
        if name.join(HEAD).exists() {
            Some(Self::At(name.to_owned()))
        } else if Assets::is_map_file(name) {
            let is_a_map = || Source::read(name).is_ok_and(|source| source.parse::<Scenario>().is_ok());
            (name.ends_with(HEAD) && !is_a_map()).then(|| Self::At(super::disk::folder_of(name).to_owned()))
        } else {
            Self::built_in().find(|folder| folder.path().as_os_str().eq_ignore_ascii_case(name))
        }
    }

    /// The campaign that lists a file as a chapter, and the place of that chapter.
    pub fn of_chapter(file: &Path) -> Option<(Self, usize)> {
        let file = file.canonicalize().ok().filter(|file| file.is_file())?;
        file.ancestors().skip(1).take(DEEPEST).filter(|above| above.join(HEAD).exists()).find_map(|above| {
            let here = std::env::current_dir().unwrap_or_default();
            let folder = Self::At(above.strip_prefix(here).map_or(above, |near| near).to_owned());
            let name = file.strip_prefix(above).ok()?.to_str()?;
            let head = folder.read(HEAD).ok()?;
            // A fault in the campaign's file is to be shown, and not to make a lone map of its chapter.
            let listed = |campaign: Campaign| campaign.chapter_named(name);
            let place =
                head.parse().map_or_else(|_| head.text().contains(&format!("{name}\"")).then_some(0), listed)?;
            Some((folder, place))
        })
    }

    /// Its path, or its built-in name.
    pub fn path(&self) -> &Path {
        match self {
            Self::BuiltIn(name) => Path::new(name),
            Self::At(path) if path.as_os_str().is_empty() => Path::new("."),
            Self::At(path) => path,
        }
    }

    /// The files that all of its chapters depend on.
    pub fn shared_files(&self) -> [PathBuf; 2] {
        [HEAD, REWARDS].map(|name| self.path().join(name))
    }

    /// Its `campaign.ron` alone, unchecked.
    pub fn head(&self) -> Result<Campaign, Diagnostics> {
        self.read(HEAD)?.parse()
    }

    /// The names of its files, in order.
    fn files(&self) -> Vec<String> {
        let Self::At(_) = self else { return Vec::new() };
        let entries = self.path().read_dir().into_iter().flatten().flatten();
        let mut files: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        files.retain(|file| !file.starts_with('.') && file != HEAD && file != REWARDS);
        files.sort();
        files
    }

    /// A warning for each `.ron` file of the folder that nothing reads.
    fn strays(&self, campaign: &Campaign) -> Vec<Fault> {
        let is_ron =
            |file: &String| Path::new(file).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"));
        let unlisted = self.files().into_iter().filter(|file| is_ron(file) && campaign.chapter_named(file).is_none());
        let warning = |file| format!("`{file}` is in the folder but not among the chapters, so it cannot be reached");
        unlisted.map(|file| Fault::new(vec![Segment::Field("chapters")], warning(file))).collect()
    }

    fn read(&self, name: &str) -> Result<Source, Diagnostics> {
        self.find(name).map_err(|fault| Diagnostic::about(self.path().join(name).display(), fault.message))?
    }

    /// The text of one of its files, or why the name of that will not do.
    fn find(&self, name: &str) -> Result<Result<Source, Diagnostics>, Fault> {
        let name = name.trim().replace('\\', "/");
        let outside = || Fault::new(Vec::new(), "a campaign reads no file outside its own folder");
        if !Path::new(&name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(outside());
        }
        let missing = || {
            let help = suggestion(&name, self.files().iter().map(String::as_str));
            Fault::new(Vec::new(), format!("the folder has no file `{name}`")).help(help)
        };
        if let Self::BuiltIn(folder) = self {
            return built_in(&CAMPAIGNS, &format!("{folder}/{name}")).map(Ok).ok_or_else(missing);
        }
        let path = self.path().join(&name);
        match (path.canonicalize(), self.path().canonicalize()) {
            (Ok(file), Ok(folder)) if !file.starts_with(&folder) => Err(outside()),
            (Ok(file), Ok(_)) if file.is_file() => Ok(Source::read(&path)),
            _ => Err(missing()),
        }
    }
}

/// A campaign with the texts that its faults are in. A chapter that cannot be read has an empty map.
struct Manuscript {
    rules: Rules,
    head: Source,
    chapters: Vec<Result<Source, Diagnostics>>,
}

impl Manuscript {
    /// The chapters to check. One that cannot be read would make faults of all that the others take from it, so it comes alone.
    fn to_check(&self) -> Vec<usize> {
        let unread = || (0..self.chapters.len()).filter(|&chapter| self.rules.maps[chapter] == Scenario::default());
        if unread().next().is_some() { unread().collect() } else { (0..self.chapters.len()).collect() }
    }

    /// The faults of a chapter, or else its warnings if they are `wanted`.
    fn check(&self, chapter: usize, wanted: bool) -> Result<Diagnostics, Diagnostics> {
        let source = self.chapters.get(chapter).cloned().ok_or_else(Diagnostics::default)??;
        let warnings = source.load(|map: Scenario| {
            let mut rules = std::borrow::Cow::Borrowed(&self.rules);
            // With a fault of form, this is what could be read of it.
            if map != rules.maps[chapter] {
                rules.to_mut().maps[chapter] = map;
            }
            rules.check_chapter(chapter, wanted)
        })?;
        Ok(source.locate(warnings, Severity::Warning))
    }
}

impl Assets {
    fn manuscript(&self, folder: &CampaignFolder) -> Result<Manuscript, Diagnostics> {
        let head = folder.read(HEAD)?;
        let campaign = self.rules_of(&head, None)?.campaign;
        if !campaign.is_authored() {
            let help = "for a run's files, use `--assets` with their folder";
            return Err(Diagnostic::about(head.name(), "this campaign has no `chapters`").help(help).into());
        }
        let (mut chapters, mut faults, mut bytes) = (Vec::new(), Vec::new(), 0);
        for (index, file) in campaign.chapters.iter().enumerate() {
            match folder.find(file) {
                Ok(source) => {
                    bytes += source.as_ref().map_or(0, |source| source.text().len());
                    chapters.push(source);
                }
                Err(fault) => faults.push(Fault { place: nth(&[Segment::Field("chapters")], index), ..fault }),
            }
            if bytes > MOST_BYTES {
                return Err(Diagnostic::about(head.name(), "the chapters are past the limit of 8 MB in all").into());
            }
        }
        if !faults.is_empty() {
            return Err(head.locate(faults, Severity::Error));
        }
        let map_of =
            |source: &Result<Source, _>| source.as_ref().ok().and_then(|it| it.parse().ok()).unwrap_or_default();
        let maps: Vec<Scenario> = chapters.iter().map(map_of).collect();
        let has_own_rewards = folder.find(REWARDS).is_ok() || folder.path().join(REWARDS).is_symlink();
        let rewards = if has_own_rewards { folder.read(REWARDS)? } else { self.source(REWARDS)? };
        Ok(Manuscript { rules: Rules { maps, ..self.rules_of(&head, Some(&rewards))? }, head, chapters })
    }

    /// Everything that an authored campaign is made from, checked.
    pub fn campaign_rules(&self, folder: &CampaignFolder) -> Result<Rules, Diagnostics> {
        let manuscript = self.manuscript(folder)?;
        manuscript.to_check().into_iter().try_for_each(|chapter| manuscript.check(chapter, false).map(drop))?;
        Ok(manuscript.rules)
    }

    /// The warnings or the errors of each file of a campaign, by its name, with `campaign.ron` first.
    pub fn lint_campaign(&self, folder: &CampaignFolder) -> Vec<(PathBuf, Result<Diagnostics, Diagnostics>)> {
        let path = |name: &str| folder.path().join(name);
        match self.manuscript(folder) {
            Err(faults) => vec![(path(HEAD), Err(faults))],
            Ok(ref manuscript @ Manuscript { ref rules, ref head, .. }) => {
                let (chapters, files) = (manuscript.to_check(), &rules.campaign.chapters);
                let of_outline = if chapters.len() == files.len() { rules.lint_outline() } else { Vec::new() };
                let of_head = Ok(head.locate([of_outline, folder.strays(&rules.campaign)].concat(), Severity::Warning));
                let of_chapters = chapters.into_iter().map(|it| (path(&files[it]), manuscript.check(it, true)));
                [(path(HEAD), of_head)].into_iter().chain(of_chapters).collect()
            }
        }
    }

    /// The warnings about one chapter, or its errors.
    pub fn lint_chapter(&self, folder: &CampaignFolder, chapter: usize) -> Result<Diagnostics, Diagnostics> {
        self.manuscript(folder)?.check(chapter, true)
    }

    /// Loads the map at a path, or else the built-in map with that name. A chapter of a campaign comes with its heroes.
    pub fn map(&self, name: impl AsRef<Path>) -> Result<Map, Diagnostics> {
        self.map_at(name.as_ref(), Difficulty::Normal)
    }

    /// The same, with what its campaign gives each enemy at a difficulty.
    pub fn map_at(&self, name: &Path, difficulty: Difficulty) -> Result<Map, Diagnostics> {
        let Some((folder, chapter)) = CampaignFolder::of_chapter(name) else {
            if let Some(campaign) =
                CampaignFolder::named(name).and_then(|it| Some((it.head().ok()?.chapters.into_iter().next()?, it)))
            {
                let help =
                    format!("give one of its chapters, such as `{}`", campaign.1.path().join(campaign.0).display());
                return Err(Diagnostic::about(name.display(), "this is a campaign, not a map").help(help).into());
            }
            return self.read_map(&Self::map_source(name)?);
        };
        let manuscript = self.manuscript(&folder)?;
        manuscript.check(chapter, false)?;
        let Manuscript { rules, head, .. } = manuscript;
        let alone = rules.chapter_alone(chapter, &rules.campaign.handicap(difficulty));
        alone
            .map(|(scenario, battle)| Map { scenario, tables: rules.tables, battle })
            .map_err(|faults| head.locate(faults, Severity::Error))
    }
}
