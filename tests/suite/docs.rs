//! The manual is true: its examples load, and its tables are the program's.

use std::fs;

use hexmarch::content::Entries;
use hexmarch::files::Source;
use hexmarch::tui::{Script, Settings, Theme, key_table_markdown};

use crate::helpers::{assets, hexmarch, in_repo};

fn page(name: &str) -> String {
    fs::read_to_string(in_repo(name)).unwrap().replace("\r\n", "\n")
}

fn examples(name: &str) -> Vec<Source> {
    page(name).split("```ron\n").skip(1).map(|block| Source::new(name, block.split("```").next().unwrap())).collect()
}

#[test]
fn every_example_loads() {
    let maps = examples("docs/maps.md");
    assert_eq!(maps.len(), 3);
    for map in maps.into_iter().chain(examples("docs/triggers.md")).chain(examples("docs/abilities.md")) {
        assert_eq!(assets().lint_map(&map).unwrap().to_string(), "");
    }
    let all: Vec<Source> = ["docs/tables.md", "docs/runs.md"].into_iter().flat_map(examples).collect();
    let [terrains, classes, theme, campaign, rewards] = &all[..] else { panic!("an example is untested") };
    assets().check_table("terrain.ron", terrains).and(assets().check_table("classes.ron", classes)).unwrap();
    assets().rewards(rewards).and(assets().campaign(campaign)).and(theme.parse::<Theme>()).unwrap();
    let settings = Settings::read(&examples("docs/saves.md")[0], &assets()).unwrap();
    assert_eq!(Settings::read(&Source::new("written", &settings.text()), &assets()), Ok(settings));
}

#[test]
fn the_campaign_of_the_manual_is_sound_and_can_be_played_through() {
    let (folder, examples) = (tempfile::tempdir().unwrap(), examples("docs/campaigns.md"));
    assert_eq!(examples.len(), 3);
    for (name, example) in ["campaign.ron", "one.ron", "two.ron"].iter().zip(examples) {
        fs::write(folder.path().join(name), example.text()).unwrap();
    }
    let path = folder.path().to_str().unwrap();
    let checked = hexmarch(&["check", path]);
    assert_eq!((checked.status, checked.err.as_str(), checked.out.lines().count()), (0, "", 3));
    assert!(hexmarch(&["sim", path, "--games", "4", "--json"]).out.contains(r#""won":true,"depth":2"#));
}

#[test]
fn the_keys_traits_and_classes_in_the_manual_are_current() {
    assert!(
        page("docs/playing.md").contains(&key_table_markdown()),
        "docs/playing.md needs this table:\n{}",
        key_table_markdown()
    );
    let (pages, assets) = (page("docs/tables.md") + &page("docs/abilities.md"), assets());
    let Entries { classes, traits, statuses, abilities, .. } = assets.tables().entries();
    let names = (classes.iter().map(|it| &it.name)).chain(traits.iter().map(|it| &it.name));
    for name in names.chain(statuses.iter().map(|it| &it.name)).chain(abilities.iter().map(|it| &it.name)) {
        assert!(pages.contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn the_text_picture_in_the_readme_is_the_real_screen() {
    let screen = Script::on_map(assets().map("ford").unwrap(), assets()).unwrap().play("tab enter goto:2,5").unwrap();
    let top: Vec<&str> = screen.lines().take(11).collect();
    assert!(page("README.md").contains(&top.join("\n")), "README.md needs:\n{}", top.join("\n"));
}
