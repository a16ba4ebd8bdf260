//! Keys that are unbound, typed in another layout, or used for paging.

use std::fs;

use hexmarch::tui::{Script, Start};

use crate::helpers::{assets, in_repo, launch, shows};

fn ford() -> Script {
    Script::on_map(assets().map("ford").unwrap(), assets()).unwrap().strict(true)
}

#[test]
fn an_unbound_key_says_so_and_does_not_stop_a_strict_script() {
    shows(&mut ford(), "x", "`x` is not bound: `?` lists the keys");
    shows(&mut ford(), "λ", "`λ` is not bound: try a Latin layout");
    assert_eq!(ford().play("x enter").unwrap(), ford().play("enter").unwrap());
    assert!(ford().play("x z").is_err());
}

#[test]
fn an_unbound_key_finishes_an_animation_without_complaint() {
    let moving = "enter right enter tick:10";
    assert_eq!(ford().play(&format!("{moving} x tick:0")).unwrap(), ford().play("enter right enter").unwrap());
    assert_ne!(ford().play(moving).unwrap(), ford().play("enter right enter").unwrap());
}

#[test]
fn caps_lock_and_cyrillic_letters_work_as_the_key_in_their_place() {
    for (typed, meant) in
        [("E Y", "e y"), ("E N", "e n"), ("у н", "e y"), ("У Т", "e n"), ("д в", "l d"), ("Д", "L"), ("і", "s")]
    {
        assert_eq!(ford().play(typed).unwrap(), ford().play(meant).unwrap(), "{typed}");
    }
}

#[test]
fn menus_pages_and_the_camp_take_the_paging_keys() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("replays")).unwrap();
    for number in 9_960..10_010 {
        fs::write(home.path().join(format!("replays/{number}-battle.ron")), "").unwrap();
    }
    let mut script = launch(home.path(), Start::Title);
    shows(&mut script, "end", "> Quit");
    shows(&mut script, "up up up up up up enter", "> 10009-battle");
    shows(&mut script, "pagedown", "> 9996-battle");
    shows(&mut script, "end pagedown", "> 9960-battle");
    shows(&mut script, "pageup", "> 9973-battle");
    shows(&mut script, "home pageup", "> 10009-battle");
    let top = script.play("esc ?").unwrap();
    assert_eq!(script.play("end").unwrap(), script.play(&"down ".repeat(99)).unwrap());
    assert_eq!(script.play("home").unwrap(), top);

    fs::copy(in_repo("tests/stored/format-1/saves/run-reward.ron"), home.path().join("run.ron")).unwrap();
    let camp = |keys| launch(home.path(), Start::Run(None)).play(keys).unwrap();
    assert_eq!(camp("end"), camp("down down"));
    assert_eq!(camp("down pageup"), camp(""));
}
