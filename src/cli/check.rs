//! `check`: errors and warnings for any file that the game reads.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::{Common, Failure, report};
use crate::files::{Assets, CampaignFolder, Diagnostic, Diagnostics, Source, TABLE_FILES, printable};
use crate::game::{Replay, Save};
use crate::tui::{Settings, Theme};

#[derive(Debug, Args)]
pub(super) struct Check {
    /// Files, folders, or names of built-in maps and campaigns
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

/// Something to check.
enum Subject {
    File(PathBuf),
    Campaign(CampaignFolder),
}

/// The campaign that a path stands for. The `campaign.ron` of a run is a file like any other.
fn authored(path: &Path) -> Option<CampaignFolder> {
    let folder = CampaignFolder::named(path)?;
    let names_chapters = || Source::read(&folder.shared_files()[0]).is_ok_and(|head| head.text().contains("chapters"));
    folder.head().map_or_else(|_| names_chapters(), |campaign| campaign.is_authored()).then_some(folder)
}

/// The campaigns and the `.ron` files in and under a folder, in order. Hidden entries and links to folders are left out.
fn gather(folder: &Path, files: &mut Vec<Subject>) -> Result<(), Diagnostics> {
    let entries = folder
        .read_dir()
        .map_err(|error| Diagnostic::about(folder.display(), format!("cannot read the folder: {error}")))?;
    let mut paths: Vec<PathBuf> = entries
        .flatten()
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    if let Some(campaign) = authored(folder) {
        files.push(Subject::Campaign(campaign));
        return Ok(());
    }
    for path in paths {
        if path.is_dir() && !path.is_symlink() {
            gather(&path, files)?;
        } else if path.is_file() && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron")) {
            files.push(Subject::File(path));
        }
    }
    Ok(())
}

/// Which table a list is: by its file's name, and else by a field that only that table has.
fn table_of(stem: &str, opening: &str) -> &'static str {
    let signs = [
        ("bands:", "setups.ron"),
        ("effect:", "rewards.ron"),
        ("move_type:", "classes.ron"),
        ("like:", "classes.ron"),
        ("cost:", "terrain.ron"),
        ("turns:", "statuses.ron"),
        ("knack:", "traits.ron"),
        ("terms:", "traits.ron"),
        ("splash:", "traits.ron"),
        ("triggers:", "traits.ron"),
        ("then:", "abilities.ron"),
    ];
    let by_name = TABLE_FILES.into_iter().find(|name| name.strip_suffix(".ron") == Some(stem) && stem != "campaign");
    by_name
        .or_else(|| signs.into_iter().find(|(sign, _)| opening.contains(sign)).map(|(_, name)| name))
        .unwrap_or("terrain.ron")
}

/// The warnings about a file, or its errors. Its kind is told by how it opens, and else by its name.
fn check(path: &Path, assets: &Assets) -> Result<Diagnostics, Diagnostics> {
    if let Some((campaign, chapter)) = CampaignFolder::of_chapter(path) {
        return assets.lint_chapter(&campaign, chapter);
    }
    let source: Source = Assets::map_source(path)?;
    let (opening, stem) = (source.opening(), path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase());
    let in_themes = path.parent().is_some_and(|folder| folder.ends_with("themes"));
    let checked = match opening.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default() {
        "Save" => Save::read(&source).map(drop),
        "Replay" => Replay::read(&source).map(drop),
        "Settings" => Settings::read(&source, assets).map(drop),
        "Campaign" => assets.campaign(&source).map(drop),
        "Theme" => source.parse::<Theme>().map(drop),
        "" if opening.starts_with('[') => assets.check_table(table_of(&stem, opening), &source),
        "" if stem == "settings" => Settings::read(&source, assets).map(drop),
        "" if stem == "campaign" => assets.campaign(&source).map(drop),
        "" if in_themes => source.parse::<Theme>().map(drop),
        _ => return assets.lint_map(&source),
    };
    checked.map(|()| Diagnostics::default())
}

impl Check {
    pub fn run(self, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
        let (assets, mut files) = (common.assets()?, Vec::new());
        for path in self.paths {
            let before = files.len();
            if path.is_dir() {
                gather(&path, &mut files)?;
            } else {
                files.push(authored(&path).map_or_else(|| Subject::File(path.clone()), Subject::Campaign));
            }
            if files.len() == before {
                return Err(Failure::File(Diagnostic::about(path.display(), "the folder holds no .ron file").into()));
            }
        }
        let results = files.into_iter().flat_map(|subject| match subject {
            Subject::File(path) => vec![(path.clone(), check(&path, &assets))],
            Subject::Campaign(folder) => assets.lint_campaign(&folder),
        });
        let (mut checked, mut faulty, mut written) = (0, 0, Ok(()));
        for (path, result) in results {
            checked += 1;
            let verdict = match &result {
                Ok(warnings) if warnings.list.is_empty() => "ok",
                Ok(_) => "ok, with warnings",
                Err(_) => "faulty",
            };
            faulty += usize::from(result.is_err());
            result.iter().chain(result.as_ref().err()).filter(|faults| !faults.list.is_empty()).for_each(report);
            written = written
                .and_then(|()| writeln!(out, "{}: {verdict}", printable(&path.display().to_string())))
                .and_then(|()| out.flush());
        }
        if faulty > 0 {
            Err(Failure::Request(format!("faults in {faulty} of {checked} checked")))
        } else {
            Ok(written?)
        }
    }
}
