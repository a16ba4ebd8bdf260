//! Authored campaigns: what carries on, what is checked, and what is saved.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use hexmarch::battle::{Command, Event, Team};
use hexmarch::files::CampaignFolder;
use hexmarch::game::{Game, Origin};
use hexmarch::hex::Direction;
use hexmarch::run::{Choice, Run, Stage};
use hexmarch::tui::Start;
use tempfile::TempDir;

use crate::helpers::{assets, at, hexmarch, launch, shows};

const HEROES: &str = r#"name: "Saga", heroes: [(name: "Elin", class: "swordsman", must_live: true), (name: "Garrick", class: "knight"), (name: "Ro", class: "lancer")]"#;
const WIN: &str = r#"(when: Turn(2), then: [Win("Done.")])"#;

/// A chapter with an enemy far off, that is won as its second turn begins.
fn chapter(units: &str, triggers: &str, rest: &str) -> String {
    let deploy = if rest.contains("deploy") { "" } else { "deploy: [(0, 0), (0, 1), (0, 2), (0, 3)]," };
    format!(
        r#"Map(shapes: [Rectangle(corner: (0, 0), columns: 30, rows: 2), Hexagon(center: (0, 2), side: 3), Cells(at: [(1, 3)], terrain: "forest")],
        {deploy} units: [(class: "foot", team: Enemy, at: (28, 0), orders: Hold), {units}], triggers: [{triggers} {WIN}], {rest})"#
    )
}

fn folder(head: &str, chapters: &[String]) -> TempDir {
    let (folder, names) = (tempfile::tempdir().unwrap(), ["a.ron", "b.ron", "c.ron", "d.ron"]);
    fs::write(
        folder.path().join("campaign.ron"),
        format!("Campaign({head}, chapters: {:?})", &names[..chapters.len()]),
    )
    .unwrap();
    names.iter().zip(chapters).for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn begin(folder: &Path) -> Run {
    Run::mustering(1, Arc::new(assets().campaign_rules(&CampaignFolder::named(folder).unwrap()).unwrap()))
}

fn start(folder: &Path) -> Start {
    let folder = CampaignFolder::named(folder).unwrap();
    Start::Campaign(assets().campaign_rules(&folder).unwrap().into(), Origin::of_campaign(&folder))
}

fn fight(run: &mut Run, way: usize) -> Game {
    run.choose(&Choice::Way(way)).and_then(|()| run.choose(&Choice::Fight)).unwrap();
    let Stage::Battle(plan) = run.stage() else { panic!("no battle") };
    Game::planned(run, plan).unwrap()
}

fn finish(run: &mut Run, mut game: Game) {
    while game.to_move().is_some() {
        game.command_as(game.to_move().unwrap(), Command::EndTurn).unwrap();
    }
    game.report_to(run);
}

fn names(game: &Game) -> Vec<String> {
    game.view().units_of(Team::Player).filter_map(|(_, unit)| Some(unit.name.as_deref()?.to_owned())).collect()
}

fn checked(folder: &TempDir) -> (i32, String) {
    let ran = hexmarch(&["check", folder.path().to_str().unwrap()]);
    (ran.status, ran.err)
}

#[test]
fn gifts_recruits_deaths_and_flags_carry_on() {
    let cast = r#"(class: "archer", team: Enemy, name: "Tobin", at: (1, 0), attack: 7), (class: "mage", team: Enemy, name: "Una", at: (27, 0), orders: Hold),
        (class: "healer", team: Player, name: "Passer", guest: true, at: (2, 1))"#;
    let first = r#"(when: Talk("Elin", "Tobin"), then: [Join("Tobin"), Give((attack: 2)), Set("Key"), To(Named("Garrick"), [Hurt(99)])]),
        (when: Talk("Ro", "Una"), then: [Join("Una")]),"#;
    let says =
        ["Garrick", "Una", "Tobin", "A stranger"].map(|who| format!("Say(who: {who:?}, text: {who:?})")).join(",");
    let second = format!(
        r#"(when: Start, if: [Flag("key"), Flag("with Tobin"), Not(Flag("with Garrick"))], then: [{says}]), (when: Dies("Garrick"), then: []),"#
    );
    let placed = r#"(class: "foot", team: Player, name: "ro", at: (2, 1)), (class: "foot", team: Player, name: "Garrick", at: (3, 1))"#;
    let folder = folder(HEROES, &[chapter(cast, first, ""), chapter(placed, &second, "")]);
    assert_eq!(checked(&folder), (0, String::new()));
    let mut run = begin(folder.path());
    let mut game = fight(&mut run, 0);
    game.command(Command::Wait { at: at(0, 0), facing: Direction::Right }).unwrap();
    finish(&mut run, game);

    let game = fight(&mut run, 0);
    assert_eq!(names(&game), ["ro", "Elin", "Tobin"]);
    let (view, stats) = (game.view(), |cell| game.view().unit(cell).unwrap().stats);
    assert_eq!((stats(at(0, 0)).attack, stats(at(0, 1)).attack), (7, 7));
    assert_eq!(view.class(view.unit(at(2, 1)).unwrap()).name, "lancer");
    let said = game
        .log()
        .iter()
        .filter_map(|it| if let Event::Said { text, .. } = &it.event { Some(text.as_str()) } else { None });
    assert_eq!(said.collect::<Vec<_>>(), ["Tobin", "A stranger"]);
    finish(&mut run, game);
    assert_eq!(*run.stage(), Stage::Over { won: true });
}

#[test]
fn the_next_chapters_are_those_whose_flags_hold_and_a_lost_one_is_tried_again() {
    let next = r#"next: ["B", (to: "c.ron", if: [Flag("key")]), (to: "./d.ron", text: "The low road.", if: [Not(Flag("key"))])]"#;
    let doom =
        r#"(when: Start, then: [To(Named("Garrick"), [Hurt(99)]), Set("key")]), (when: Turn(2), then: [Lose("No.")]),"#;
    let folder = folder(
        HEROES,
        &[chapter("", "", next), chapter("", "", "next: []"), chapter("", "", ""), chapter("", doom, "")],
    );
    let mut run = begin(folder.path());
    let game = fight(&mut run, 0);
    finish(&mut run, game);
    assert_eq!(run.ways().len(), 2);
    let game = fight(&mut run, 1);
    finish(&mut run, game);
    assert_eq!((run.stage(), run.depth(), run.squad().count(), run.flags().len()), (&Stage::Route, 2, 3, 0));
    let game = fight(&mut run, 0);
    finish(&mut run, game);
    assert_eq!(*run.stage(), Stage::Over { won: true });
}

#[test]
fn heroes_are_placed_where_they_can_stand_and_reserves_can_be_swapped_in() {
    let folder = folder(HEROES, &[chapter("", "", "deploy: [(1, 3), (0, 0)]")]);
    let mut run = begin(folder.path());
    run.choose(&Choice::Way(0)).unwrap();
    assert!(run.choose(&Choice::Relieve(0)).is_err(), "Elin must live, so she goes");
    run.choose(&Choice::Relieve(1)).unwrap();
    let Stage::Deploy(plan) = run.stage() else { panic!("no placing") };
    assert_eq!(run.posts(plan).unwrap(), [at(1, 3), at(0, 0)]);
    assert!(run.choose(&Choice::Post(1, at(1, 3))).is_err(), "a lancer cannot stand in a forest");
    run.choose(&Choice::Fight).unwrap();
    let Stage::Battle(plan) = run.stage() else { panic!("no battle") };
    assert_eq!(names(&Game::planned(&run, plan).unwrap()), ["Elin", "Ro"]);
}

#[test]
fn levels_and_prizes_come_only_if_the_author_asks() {
    for (head, prize, stages) in [("", "", 0), (", levels: [1]", r#"prize: "javelins""#, 4)] {
        let folder = folder(&format!("{HEROES}{head}"), &[chapter("", "", prize), chapter("", "", "")]);
        let mut run = begin(folder.path());
        let game = fight(&mut run, 0);
        finish(&mut run, game);
        assert_eq!(std::iter::from_fn(|| run.choose(&Choice::Take(0, 0)).ok()).count(), stages);
        assert_eq!(fight(&mut run, 0).view().unit(at(0, 0)).unwrap().stats.range.1, if stages > 0 { 2 } else { 1 });
    }
}

#[test]
fn check_follows_names_and_flags_across_chapters() {
    let plain = || chapter("", "", "");
    let own_class = r#"classes: [(name: "troll", like: "foot", letter: "S")]"#;
    let troll = |team| format!(r#"(class: "troll", team: {team}, name: "Ug", at: (5, 0))"#);
    let later = chapter(
        r#"(class: "archer", team: Player, name: "Tobin", at: (2, 1))"#,
        r#"(when: Start, then: [Set("key")]),"#,
        "",
    );
    for (chapters, status, message) in [
        ([chapter("", "", "next: []"), plain()], 0, "cannot be reached from the first"),
        (
            [chapter("", r#"(when: Start, if: [Flag("key")], then: []),"#, ""), later.clone()],
            0,
            "the flag `key` is never set",
        ),
        ([chapter(&troll("Enemy"), "", own_class), plain()], 0, "troll and swordsman are both drawn as `S`"),
        ([chapter("", r#"(when: Dies("Tobin"), then: []),"#, ""), later], 1, "unknown unit name `Tobin`"),
        (
            [chapter(&troll("Player"), "", own_class), plain()],
            1,
            "Ug can join the heroes, but only this chapter has `troll`",
        ),
        ([plain(), chapter("", "", r#"next: ["a.ron"]"#)], 0, "can never be won"),
        (
            [chapter("", r#"(when: Start, then: [Say(who: "Garick", text: "Ho.")]),"#, ""), plain()],
            0,
            "did you mean `Garrick`?",
        ),
        ([chapter("", "", r#"next: ["e.ron"]"#), plain()], 1, "unknown chapter `e.ron`"),
        ([chapter("", "", r#"prize: "Javelin""#), plain()], 1, "did you mean `Javelins`?"),
        ([plain(), chapter("", "", "/* no deploy */")], 1, "this chapter could never end"),
        ([plain(), chapter("", "", "deploy: (28, 0)")], 1, "it is taken already"),
    ] {
        let (found, text) = checked(&folder(HEROES, &chapters));
        assert!(found == status && text.contains(message), "{message}: {found}\n{text}");
    }
}

#[test]
fn a_campaign_reads_no_file_outside_its_folder() {
    let outer = tempfile::tempdir().unwrap();
    let (inner, secret) = (outer.path().join("inner"), outer.path().join("secret.ron"));
    fs::create_dir(&inner).and_then(|()| fs::write(&secret, "hidden words")).unwrap();
    let mut names = vec!["../secret.ron".to_owned(), r"..\secret.ron".to_owned(), secret.display().to_string()];
    #[cfg(unix)]
    names.push(std::os::unix::fs::symlink(&secret, inner.join("link.ron")).map(|()| "link.ron".into()).unwrap());
    for name in names {
        fs::write(inner.join("campaign.ron"), format!("Campaign({HEROES}, chapters: [{name:?}])")).unwrap();
        let ran = hexmarch(&["sim", inner.to_str().unwrap()]);
        assert!(
            ran.status == 1 && ran.err.contains("no file outside its own folder") && !ran.err.contains("hidden"),
            "{}",
            ran.err
        );
    }
}

#[test]
fn a_save_outlives_kills_and_any_change_to_the_folder() {
    let chapters = [
        chapter("", "", r#"name: "First", next: [(to: "b.ron", text: "On to the ford."), "c.ron"]"#),
        chapter("", "", r#"name: "Second""#),
        chapter("", "", ""),
    ];
    let (home, folder, moved) = (tempfile::tempdir().unwrap(), folder(HEROES, &chapters), tempfile::tempdir().unwrap());
    let mut screens = launch(home.path(), start(folder.path())).play("snap enter").unwrap();
    shows(&mut launch(home.path(), Start::Title), "enter e e enter", "Done.");
    let moved = moved.path().join("elsewhere");
    fs::rename(folder.path(), &moved).unwrap();
    fs::write(moved.join("b.ron"), chapter("", "", r#"name: "Rewritten""#)).unwrap();
    screens += &launch(home.path(), start(&moved)).play("snap enter enter").unwrap();
    fs::remove_dir_all(&moved).unwrap();
    shows(&mut launch(home.path(), Start::Title), "enter enter e", "Second - Chapter 2");
    insta::assert_snapshot!(screens);
}

#[test]
fn the_menu_lists_the_players_own_maps_and_campaigns() {
    let home = tempfile::tempdir().unwrap();
    let own = |name: &str| home.path().join("maps").join(name).display().to_string();
    assert_eq!(hexmarch(&["new", &own("salt"), "--campaign"]).status + hexmarch(&["new", &own("mine.ron")]).status, 0);
    assert_eq!(hexmarch(&["new", &own("salt"), "--campaign"]).status, 1);
    let checked = hexmarch(&["check", &own(""), "witness"]);
    assert_eq!((checked.err.as_str(), checked.out.lines().count()), ("", 12));
    shows(&mut launch(home.path(), Start::Title), "down down enter up enter", "My First Battle - Turn 1");
    shows(&mut launch(home.path(), Start::Title), "down down down down enter down enter", "The Salt Road, chapter 1");
}

#[test]
fn a_chapter_is_played_alone_with_all_who_could_have_joined_and_sim_counts_by_chapter() {
    let tobin = r#"(class: "archer", team: Player, name: "Tobin", at: (2, 1))"#;
    let folder = folder(
        HEROES,
        &[chapter(tobin, r#"(when: Start, then: [To(Named("Ro"), [Hurt(99)])]),"#, ""), chapter("", "", "")],
    );
    assert_eq!(
        names(&Game::new(assets().map(folder.path().join("b.ron")).unwrap(), 0)),
        ["Elin", "Garrick", "Ro", "Tobin"]
    );
    let sim = |more: &[&str]| hexmarch(&[&["sim", folder.path().to_str().unwrap(), "--games", "1"], more].concat()).out;
    let chapters = r#"{"chapter":"a.ron","won":true,"turns":2,"deaths":["Ro"]},{"chapter":"b.ron","won":true,"turns":2,"deaths":[]}"#;
    assert_eq!(sim(&["--json"]), format!("{{\"seed\":0,\"won\":true,\"depth\":2,\"chapters\":[{chapters}]}}\n"));
    assert!(sim(&[]).contains("a.ron                        1  100%    2.0\n  Deaths: Ro 100%\n"));
}
